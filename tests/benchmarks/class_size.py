"""How the time of `pcatheory grade` grows from a class of 30 to a class of 300. It also checks every mark.

Run `python tests/benchmarks/class_size.py`. The assignment is the example of `course new`, handed in under
Canvas's names and exported with a roster. Of every ten students, one hands in a file that kills its process,
one a damaged notebook, three the mistake, and five the solution.
"""

import csv
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PCATHEORY = [sys.executable, "-m", "pcatheory"]


def seconds_for(count, root):
    [exercise] = root.glob("course/*/*/")
    right, wrong = ((exercise / name).read_text(encoding="utf-8") for name in ("solution.py", "mistake.py"))
    work = [("exercise.py", "import os; os._exit(1)", "0"), ("week.ipynb", "{", "0")]
    work += 3 * [("first_axis-1.py", wrong, "0")] + 5 * [("first_axis.py", right, "6")]
    folder, roster = root / f"class{count}", ["Student,ID,SIS User ID,SIS Login ID,Section"]
    folder.mkdir()
    for k in range(count):
        name, text, _ = work[k % 10]
        (folder / f"student{k}_{1000 + k}_{500000 + k}_{name}").write_text(text, encoding="utf-8")
        roster.append(f"Student {k},{1000 + k},{k},s{k},A")
    (root / "roster.csv").write_text("\n".join(roster), encoding="utf-8")
    flags = ["--course", "course", "--roster", "roster.csv", "--export", "canvas", "--out", f"out{count}"]
    start = time.perf_counter()
    subprocess.run([*PCATHEORY, "grade", folder, *flags], cwd=root, capture_output=True, check=True)
    seconds = time.perf_counter() - start
    _, _, *rows = csv.reader((root / f"out{count}/canvas.csv").read_text(encoding="utf-8").splitlines())
    assert {int(row[1]) - 1000: row[-1] for row in rows} == {k: work[k % 10][2] for k in range(count)}
    return seconds


def main():
    with tempfile.TemporaryDirectory() as root:
        subprocess.run([*PCATHEORY, "course", "new", "course"], cwd=root, capture_output=True, check=True)
        small, large = (seconds_for(count, Path(root)) for count in (30, 300))
    print(f"30 students: {small:.0f} s. 300 students: {large:.0f} s, a ratio of {large / small:.1f}.")


if __name__ == "__main__":
    main()
