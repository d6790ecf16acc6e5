"""`pcatheory grade`, from submissions to the gradebook."""

import csv
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from pcatheory.cli import main
from pcatheory.course import catalog, process
from pcatheory.course.grader import pool
from pcatheory.course.sheets import answers
from pcatheory.course.sheets.edition import Sheet
from tests.course.grader.submissions import FIRST, RIGHT, WRONG, contents, lay_out, notebook, zipped

SECOND = "1-covariance/2-score-variance/exercise.py"


def grade(*words):
    return CliRunner().invoke(main, ["grade", *map(str, words)], catch_exceptions=False)


def gradebook(folder):
    with Path(folder, "gradebook.csv").open(encoding="utf-8-sig", newline="") as stream:
        return {row["student"]: row for row in csv.DictReader(stream)}


def filled(seed, typed=None):
    sheet = Sheet.of(seed, ["covariance", "boost"])
    text = answers.blank(sheet)
    for letter, part in zip("abcdefgh", sheet.problems["covariance"].parts, strict=False):
        right = (
            part.answer.tolist() if len(part.shape) == 2 else [*part.answer] if part.shape else part.answer
        )
        text = text.replace(f"1{letter} {part.name} = ", f"1{letter} = {typed or right}")
    return text


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """One class is graded once, since each student's process takes seconds to start."""
    root = tmp_path_factory.mktemp("graded")
    spoil = "import numpy\nnumpy.cov = numpy.allclose = None\nraise SystemExit"
    files = {
        "=1+1.txt": filled("=A1"),
        "ada.zip": zipped(
            {f"course/{FIRST}": f"answer = {RIGHT}", "sheet.txt": filled("=A1").encode("utf-16")}
        ),
        f"bo/{SECOND}": spoil,
        f"bo/{FIRST}": f"answer = {WRONG}",
        "broken.zip": "no zip",
        "empty/": "",
        "typed.txt": filled("7", f"open({str(root / 'ran')!r}, 'w')"),
        "Zoë.ipynb": notebook("from pcatheory import course", f"course.check('1.1', {RIGHT})"),
    }
    before = contents(lay_out(root / "class", files))
    result = grade(root / "class", "--out", root / "out", "--chapters", "1", "--json")
    assert result.exit_code == 0
    assert contents(root / "class") == before
    return root, {student["name"]: student for student in json.loads(result.stdout)["students"]}


@pytest.mark.slow
def test_every_student_has_a_row_with_marks_and_totals(graded):
    rows = gradebook(graded[0] / "out")
    columns = ["passed", "out of", "sample-covariance", "score-variance", "sheet/covariance", "sheet/boost"]
    assert {name: [row[column] for column in columns] for name, row in rows.items()} == {
        "'=1+1": ["1", "7", "", "", "1", ""],
        "ada": ["2", "7", "1", "", "1", ""],
        "bo": ["0", "7", "0", "0", "", ""],
        "broken": ["0", "7", "", "", "", ""],
        "empty": ["0", "7", "", "", "", ""],
        "typed": ["0", "7", "", "", "0", ""],
        "Zoë": ["1", "7", "1", "", "", ""],
    }
    assert "no zip file" in rows["broken"]["notes"]
    assert rows["empty"]["notes"] == "The submission is empty."
    assert not (graded[0] / "ran").exists()


@pytest.mark.slow
def test_a_shared_seed_is_told_to_the_instructor_alone(graded):
    root, students = graded
    assert students["ada"]["notes"] == ["Its sheet has the seed '=A1', as does that of =1+1."]
    assert "that of ada" in students["=1+1"]["notes"][0]
    assert gradebook(root / "out")["ada"]["seed"] == "'=A1"
    assert "=1+1" not in Path(students["ada"]["feedback"]).read_text(encoding="utf-8")


@pytest.mark.slow
def test_feedback_and_json_give_each_cause(graded):
    bo = graded[1]["bo"]
    keys = [
        "name",
        "sources",
        "passed",
        "out_of",
        "points",
        "possible",
        "exercises",
        "seeds",
        "notes",
        "feedback",
    ]
    assert list(bo) == keys
    mark = {
        "status": "failed",
        "feedback": "The code called `exit` before it could be judged.",
        "points": 0,
        "possible": 1,
    }
    assert bo["exercises"][1] == {
        "name": "score-variance",
        **mark,
        "parts": [{"name": "answer", **mark}],
        "files": [f"bo/{SECOND}"],
    }
    text = Path(bo["feedback"]).read_text(encoding="utf-8-sig")
    assert text.startswith("bo: 0 of 7 passed.")
    assert "divided by N, not by N − 1" in text


@pytest.mark.slow
def test_a_class_that_hands_in_only_sheets_is_graded_on_their_topics():
    result = grade(lay_out(Path("class"), {"ada.txt": filled("1")}))
    marks = {name: (row["out of"], row["sheet/covariance"]) for name, row in gradebook("grades").items()}
    assert marks == {"ada": ("2", "1")}
    assert result.stdout.startswith("ada   1 of 2 passed, 2 of 5 points\n")


def test_grading_again_neither_loses_nor_grades_the_last_results():
    lay_out(Path(), {"ada/": "", "bo/": ""})
    grade(".")
    first = contents(Path("grades"))
    result = grade(".")
    assert contents(Path("grades")) == first
    assert list(gradebook("grades-2")) == ["ada", "bo"]
    assert "grades holds earlier grades" in result.stderr
    assert "\nGraded 2 students.\n" in result.stdout


def test_any_names_get_feedback_files_of_their_own():
    names = ["ada/", "Ada/", "ada /", "a:b/", "a*b/", "nul/", "../x", "\x1b[2J/", "é" * 200 + "/"]
    Path("export.zip").write_bytes(zipped(dict.fromkeys(names, "")))
    result = grade("export.zip")
    files = {file.name.casefold() for file in Path("grades/feedback").iterdir()}
    assert len(files) == len(gradebook("grades")) == len(names)
    assert "\x1b" not in result.output


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["class", "--out", "class"], "never overwritten"),
        (["class", "--out", "class/ada/grades"], "inside a student's work"),
        (["class", "--out", "class/bo"], "among the submissions"),
        (["class", "--out", "bad.zip/grades"], "cannot be made"),
        (["class", "--chapters", "1,99"], "no chapter '99'"),
        (["class", "--chapters", ""], "no chapter ''"),
        (["class/bo"], "holds no submissions"),
        (["bad.zip"], "damaged, cut short, or no zip file"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(words, message):
    before = contents(lay_out(Path(), {"class/ada/x": "", "class/bo/": "", "bad.zip": "no zip"}))
    result = grade(*words)
    assert (result.exit_code, contents(Path())) == (2, before)
    assert message in result.stderr


def test_a_fault_of_the_grader_costs_one_student(monkeypatch):
    judge = pool.judge
    monkeypatch.setattr(
        pool, "judge", lambda student, *more: judge(student, *more) if student.name == "bo" else 1 / 0
    )
    grade(lay_out(Path("class"), {"ada/": "", "bo/": ""}))
    rows = gradebook("grades")
    assert "The grader failed on this submission, with ZeroDivisionError" in rows["ada"]["notes"]
    assert rows["bo"]["notes"] == "The submission is empty."


def test_a_worker_that_cannot_start_fails_no_student(monkeypatch):
    monkeypatch.setattr(process, "_prepare", sys.exit)
    result = grade(lay_out(Path("class"), {f"ada/{FIRST}": f"answer = {RIGHT}"}))
    assert result.exit_code == 2
    assert "no process could be started" in result.stderr
    assert not Path("grades").exists()


def test_the_help_says_that_it_is_no_sandbox():
    assert "This is no sandbox." in grade("--help").stdout


@pytest.mark.slow
def test_a_loop_a_crash_or_a_flood_costs_that_exercise_alone():
    faults = {"loop": "while True: print('x' * 999)", "crash": "import os; os._exit(9)"}
    files = {f"{name}/{FIRST}": code for name, code in faults.items()}
    files |= {f"{name}/{SECOND}": (catalog.installed().find("1.2").read("solution.py")) for name in faults}
    result = grade(lay_out(Path("class"), files), "--timeout", 5, "--json")
    crash, loop = (student["exercises"] for student in json.loads(result.stdout)["students"])
    assert "The process died" in crash[0]["feedback"]
    assert loop[0]["feedback"] == "It gave no answer in 5 seconds."
    assert crash[1]["status"] == loop[1]["status"] == "passed"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
def test_ctrl_c_leaves_no_process_and_no_file(tmp_path):
    code = (
        "import pathlib, subprocess, sys\n"
        "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'], start_new_session=True)\n"
        f"pathlib.Path({str(tmp_path / 'started')!r}).touch()\n"
        "while True: pass"
    )
    lay_out(tmp_path, {"temp/": "", f"class/ada/{FIRST}": code, "class/bo.ipynb": notebook(code)})
    start = (
        "import signal; signal.signal(2, signal.default_int_handler); from pcatheory.cli import main; main()"
    )
    command = [sys.executable, "-c", start, "grade", "class", "--timeout", "600"]
    with subprocess.Popen(
        command, start_new_session=True, env=os.environ | {"TMPDIR": str(tmp_path / "temp")}
    ) as grader:
        while not Path("started").exists() and grader.poll() is None:
            time.sleep(0.1)
        children = psutil.Process(grader.pid).children(recursive=True)
        os.killpg(grader.pid, signal.SIGINT)
        assert grader.wait(120) == 130
    _, alive = psutil.wait_procs(children, 5)
    assert len(children) >= 2
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in alive)
    assert not Path("grades").exists()
    assert not list(Path("temp").glob("pcatheory-*"))


@pytest.mark.slow
def test_moodle_gets_its_own_cells_back_and_no_formula():
    lay_out(Path("class"), {"Ada Wu_12_assignsubmission_file/exercise.py": f"answer = {WRONG}"})
    Path("worksheet.csv").write_text(
        "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"
        "Participant 12,Ada Wu,,100.00,-\nParticipant 13,-1+Bo,,100.00,-\n",
        encoding="utf-8-sig",
    )
    result = grade("class", "--exercises", "1.1", "--roster", "worksheet.csv", "--export", "moodle")
    assert result.exit_code == 0
    assert [*csv.reader(Path("grades/moodle.csv").read_text(encoding="utf-8").splitlines())] == [
        ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"],
        ["Participant 13", "'-1+Bo", "0", "100.00", "-"],
        ["Participant 12", "Ada Wu", "50", "100.00", "-"],
    ]
