"""Submissions, built in memory."""

import io
import json
import warnings
import zipfile

from pcatheory.course import catalog
from pcatheory.course.assignment import Assignment
from pcatheory.course.rubrics.solutions import rubric_of

RIGHT = '{"mean": [2, 3], "covariance": [[10 / 3, 2], [2, 10 / 3]]}'
WRONG = '{"mean": [2, 3], "covariance": [[2.5, 1.5], [1.5, 2.5]]}'
FIRST = "1-covariance/1-sample-covariance/exercise.py"


def installed(names=None, seconds=60):
    """An assignment of the installed course, or of some of its exercises."""
    course = catalog.installed()
    return Assignment(
        course, {name: rubric_of(course.exercises[name]) for name in names or course.exercises}, seconds
    )


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """From a dict, or from pairs, whose names may repeat."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive, warnings.catch_warnings(action="ignore"):
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return stream.getvalue()


def notebook(*cells):
    """Every cell claims that it passed."""
    outputs = [{"output_type": "stream", "name": "stdout", "text": ["sample-covariance: passed"]}]
    code = [{"cell_type": "code", "source": cell.splitlines(True), "outputs": outputs} for cell in cells]
    return json.dumps({"nbformat": 4, "cells": code}, indent=1, ensure_ascii=False)


def lay_out(folder, files):
    """A name that ends in a slash is an empty folder."""
    for name, content in files.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


class InProcess:
    """Stands for a worker where a test's code is harmless, since a real one takes seconds to start."""

    def call(self, function, *arguments, seconds):
        return function(*arguments)

    def close(self):
        pass
