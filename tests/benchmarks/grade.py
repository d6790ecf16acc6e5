"""The time that `pcatheory grade` takes for thirty students' full courses. It also checks every mark.

Run `python tests/benchmarks/grade.py [STUDENTS]`. Two students in three hand in a zip of the course, and
the third a notebook. Each answer is the solution, or one time in four the typical mistake.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from pcatheory.course import catalog


def hand_in(folder, number):
    """The names of the exercises that should pass."""
    draw = random.Random(number).random
    files = {
        each: "solution.py" if draw() < 0.75 else "mistake.py"
        for each in catalog.installed().exercises.values()
    }
    if number % 3 == 1:
        sources = [f"{each.read(file)}\ncourse.check({each.name!r}, answer)" for each, file in files.items()]
        cells = [{"cell_type": "code", "source": text} for text in ["from pcatheory import course", *sources]]
        (folder / f"{number:03}.ipynb").write_text(json.dumps({"cells": cells}), encoding="utf-8")
    else:
        with zipfile.ZipFile(folder / f"{number:03}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for each, file in files.items():
                archive.write(each.folder / file, each.folder.relative_to(catalog.ROOT) / catalog.ANSWER_FILE)
    return {each.name for each, file in files.items() if file == "solution.py"}


def main():
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 30
    with tempfile.TemporaryDirectory() as root:
        Path(root, "class").mkdir()
        passing = [hand_in(Path(root, "class"), number) for number in range(count)]
        command = [sys.executable, "-m", "pcatheory", "grade", "class", "--json"]
        start = time.perf_counter()
        result = subprocess.run(command, cwd=root, stdout=subprocess.PIPE, check=True)
        seconds, times = time.perf_counter() - start, os.times()
    for student, right in zip(json.loads(result.stdout)["students"], passing, strict=True):
        assert not student["notes"], student["notes"]
        for mark in student["exercises"]:
            assert mark["status"] in ("passed" if mark["name"] in right else "failed", "skipped"), mark
    print(f"{count} students, {os.cpu_count()} cores: {seconds:.0f} s")
    print(f"Processor time (0 on Windows): {times.children_user + times.children_system:.0f} s")


if __name__ == "__main__":
    main()
