"""The instructor's own points come back from `manual.csv` as a spreadsheet saves it."""

import csv
import json
from pathlib import Path

import pytest

from pcatheory import PCAError
from pcatheory.course.grader import decisions
from pcatheory.course.platforms import Student
from tests.course.courses import course_of, run
from tests.course.grader.submissions import installed, lay_out

HEADER = "student,exercise,part,points\n"


@pytest.mark.parametrize(
    "content",
    [
        HEADER + "'=a,task,why,1.5\nbo,task,why,\n",
        "Marks\n\nPoints;Student;Exercise;Part\r\n1,5;=a;task;why\r\n;;;\r\n".encode("utf-16"),
    ],
)
def test_points_are_read_however_the_file_was_saved(tmp_path, content):
    [decision] = decisions.read(lay_out(tmp_path, {"m.csv": content}) / "m.csv")
    assert (decision.student, decision.exercise, decision.part, decision.points) == ("=a", "task", "why", 1.5)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ada,1\n", "lacks the header"),
        (HEADER + "ada,sample-covariance,mean,1/2", "line 2: the points should be a number"),
        (HEADER + "ada,sample-covariance,mean,-1", "should be a number"),
        (HEADER + "ada,sample-covariance,mean,0,5", "more cells"),
        (HEADER + "ada,sample-covariance,mean,2", "worth 1"),
        (HEADER + "ada,sample-covariance,mean,1\nada,sample-covariance,mean,0", "Keep one"),
        (HEADER + "bo,sample-covariance,mean,1", "no student 'bo'"),
        (HEADER + "ada,sample-covariance,median,1", "no part 'median'"),
        (HEADER + "ada,katrina,light,1", "no part 'light'"),
    ],
)
def test_a_line_that_fits_no_part_is_refused(tmp_path, text, words):
    file = lay_out(tmp_path, {"m.csv": text}) / "m.csv"
    with pytest.raises(PCAError, match=words):
        decisions.check(decisions.read(file), [Student("ada")], installed(["sample-covariance"]))


@pytest.mark.slow
def test_a_written_part_waits_for_the_instructor_and_then_counts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    course_of(Path("mine"), "answer = {'x': 1, 'why': ''}", "[parts.why]\ncompare = 'manual'\npoints = 2")
    lay_out(Path(), {"ada.py": "answer = {'x': 1, 'why': '=HYPERLINK(1)'}", "roster.txt": "ada\nbo\n"})
    words = ["grade", ".", "--course", "mine", "--roster", "roster.txt", "--json"]

    def totals(*more):
        students = json.loads(run(*words, *more).stdout)["students"]
        return {s["name"]: (s["exercises"][0]["status"], s["points"], s["possible"]) for s in students}

    assert totals() == {"ada": ("ungraded", 1, 3), "bo": ("not attempted", 0, 3)}
    text = Path("grades/manual.csv").read_text(encoding="utf-8")
    assert list(csv.reader(text.splitlines()))[1] == ["ada", "task", "why", "2", "", "", "'=HYPERLINK(1)"]
    Path("grades/manual.csv").write_text(text.replace('"2","",""', '"2","2","Good."'), encoding="utf-8")
    assert totals("--manual", "grades/manual.csv")["ada"] == ("passed", 3, 3)
    assert "Good." in Path("grades-2/feedback/ada.txt").read_text(encoding="utf-8")
    assert Path("grades-2/manual.csv").read_bytes() == Path("grades/manual.csv").read_bytes()
