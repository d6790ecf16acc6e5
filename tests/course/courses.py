"""An instructor's courses, of one exercise each."""

import numpy as np
from click.testing import CliRunner

from pcatheory.cli import main
from pcatheory.course.catalog import Course
from pcatheory.course.marks import mark
from pcatheory.course.rubrics.solutions import rubric_of
from tests.course.grader.submissions import InProcess, lay_out

PLACE = "1-week/1-task"

# Run in a solution, it makes the same `rows`, `values` and `axes` as it does here.
PCA = """\
import numpy as np, pandas as pd
rows = np.random.RandomState(0).normal(size=(400, 4)) @ (np.diag([5, 3, 2, 1]) + 0.5) + [9, 1, -7, 4]
centered = rows - rows.mean(axis=0)
values, axes = np.linalg.eigh(np.cov(rows.T))
values, axes = values[::-1], axes[:, ::-1]
"""
NAMES = {"np": np}
exec(PCA, NAMES)


def course_of(folder, solution, settings="", starter="answer = ...", **others):
    """Other files are given by name, with `_` in place of the dot."""
    files = {
        "README.md": "# Task\n",
        "exercise.py": starter,
        "solution.py": solution,
        "exercise.toml": settings,
    }
    files |= {".".join(name.rsplit("_", 1)): text for name, text in others.items()}
    return Course(
        lay_out(folder, {f"{PLACE}/{name}": text for name, text in files.items() if text is not None})
    )


def rubric_for(folder, solution, settings="", **others):
    return rubric_of(course_of(folder, solution, settings, **others).exercises["task"], InProcess(), 60)


def marked(rubric, expression):
    return mark(rubric, eval(expression, NAMES))


def run(*words, code=0):
    result = CliRunner().invoke(main, [*map(str, words)], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result
