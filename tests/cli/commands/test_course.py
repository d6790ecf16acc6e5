"""`pcatheory course`, as a student uses it."""

import json
import shutil
from importlib.metadata import version
from pathlib import Path

import pytest
from click.testing import CliRunner

from pcatheory import PCAError, course
from pcatheory.cli import main
from pcatheory.course import catalog
from pcatheory.course.process import student_worker
from pcatheory.course.rubrics import rubric
from pcatheory.course.rubrics.solutions import rubric_of
from pcatheory.course.runner import check_file

FIRST = catalog.installed().find("sample-covariance")
STARTER = Path("1-covariance/1-sample-covariance/exercise.py")
SOLUTION = FIRST.read("solution.py")


def run(*words, code=0):
    result = CliRunner().invoke(main, ["course", *map(str, words)], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def statuses(*words, code=0):
    return {
        e["name"]: e["status"] for e in json.loads(run("check", *words, "--json", code=code))["exercises"]
    }


@pytest.fixture
def folder(tmp_path, monkeypatch):
    run("init", tmp_path / "my course")
    monkeypatch.chdir(tmp_path / "my course")
    return Path()


@pytest.fixture(scope="module")
def worker():
    with student_worker() as worker:
        yield worker


def test_a_new_folder_has_every_exercise_and_no_answer(folder):
    assert statuses() == dict.fromkeys(catalog.installed().exercises, "not attempted")
    names = {file.name for file in folder.rglob("*.*") if file.suffix != ".png"}
    assert names == {"README.md", "exercise.py", "course.json"}
    assert "Next: 1.1" in run("check")


def test_laying_out_again_restores_what_is_missing_and_keeps_the_rest(folder):
    STARTER.write_text("mine", encoding="utf-8")
    STARTER.with_name("README.md").unlink()
    assert json.loads(run("init", ".", "--json"))["written"] == [str(STARTER.with_name("README.md"))]
    assert STARTER.read_text(encoding="utf-8") == "mine"


@pytest.mark.parametrize("words", [["1,2"], ["1", "2"], ["1-2"], ["covariance", "--chapters", "02"]])
def test_chapters_are_chosen_as_people_type_them(tmp_path, words):
    run("init", tmp_path, "--chapters", *words)
    assert sorted(path.name for path in tmp_path.glob("*/")) == ["1-covariance", "2-best-subspaces"]


@pytest.mark.parametrize("word", ["0", "10", "3-1", "covarience"])
def test_an_unknown_chapter_is_refused_before_anything_is_written(tmp_path, word):
    assert "1-covariance" in run("init", tmp_path / "new", "--chapters", word, code=2)
    assert not (tmp_path / "new").exists()


@pytest.mark.slow
def test_progress_moves_on_and_a_wrong_answer_exits_with_1(folder):
    STARTER.write_text(SOLUTION, encoding="utf-8")
    assert "Next: 1.2" in run("check")
    STARTER.write_text(FIRST.read("mistake.py"), encoding="utf-8")
    assert "divided by N" in run("check", code=1)


@pytest.mark.parametrize("word", ["1.1", "sample-covariance", STARTER, STARTER.parent])
def test_one_exercise_is_checked_by_name_number_or_path(folder, word):
    assert statuses(word) == {"sample-covariance": "not attempted"}


@pytest.mark.slow
def test_a_folder_of_format_1_opens_whatever_its_numbers(tmp_path):
    file = tmp_path / "3-covariance" / "7-sample-covariance" / "exercise.py"
    file.parent.mkdir(parents=True)
    file.write_text('answer = {"mean": [2, 3], "covariance": [[10/3, 2], [2, 10/3]]}', encoding="utf-8")
    (tmp_path / "course.json").write_text(
        '{"format": 1, "hints": {"sample-covariance": 1}}', encoding="utf-8"
    )
    run("init", tmp_path, "--chapters", "1")
    assert statuses(tmp_path)["sample-covariance"] == "passed"
    assert "Hint 2 of" in run("hint", file.parent)


@pytest.mark.parametrize(
    ("record", "words"),
    [('{"format": 3}', "later pcatheory"), ("[1]", "not the record"), ("{", "not the record")],
)
def test_a_record_that_cannot_be_read_is_left_alone(folder, record, words):
    Path("course.json").write_text(record, encoding="utf-8")
    for command in (["check"], ["init", "."], ["hint", "1.1"]):
        assert words in run(*command, code=2)
    assert Path("course.json").read_text(encoding="utf-8") == record


def test_no_folder_and_two_copies_are_explained(folder):
    assert "course init" in run("check", "..", code=2)
    shutil.copytree(STARTER.parent, Path("backup", STARTER.parent.name))
    assert "is in both" in run("check", code=2)


def test_hints_come_one_at_a_time(folder, capsys):
    assert [run("hint", "1.1").count("Hint ") for _ in range(4)] == [1, 2, 3, 3]
    assert json.loads(run("hint", "1.1", "--count", "2", "--json"))["hints"] == FIRST.hints[:2]
    assert "Did you mean sample-covariance?" in run("hint", "sample-covarience", code=2)
    course.hint("1.2")
    course.hint("1.2")
    assert capsys.readouterr().out.count("Hint ") == 3


def test_a_notebook_is_told_of_a_wrong_name_or_key():
    with pytest.raises(PCAError, match="named by text"):
        course.check(1.1, {})
    assert "keys should be 'mean', 'covariance'" in course.check("1.1", {"means": [2, 3]}).feedback


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_however_an_editor_saved_it(worker, tmp_path, encoding):
    file = tmp_path / "exercise.py"
    file.write_text("# déjà vu\n" + SOLUTION.replace("−", "-"), encoding=encoding, newline="\r\n")
    assert check_file(worker, rubric_of(FIRST), file)
    file.write_text(FIRST.read("exercise.py"), encoding=encoding, newline="\r\n")
    assert check_file(worker, rubric_of(FIRST), file).status == "not attempted"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 1\n1 / 0", "ZeroDivisionError: division by zero (line 2 of exercise.py)"),
        ("answer = [1,\n", "SyntaxError"),
        ("result = 1", "does not define `answer`"),
        ("import sys; sys.exit(0)", "called `exit`"),
        ("input(); answer = 1", "should be a dict"),
        ("for _ in iter(input, 'yes'): pass", "EOFError"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("for _ in range(10**5): print('flood')\nanswer = 1", "It printed:\nflood"),
        ("import os; os.chdir('..'); import sys; sys.path.clear(); answer = 1", "should be a dict"),
        ("import numpy; numpy.cov = None; answer = 1", "should be a dict"),
        ("import os; os._exit(0)", "The process died"),
        ("while True: pass", "no answer in"),
    ],
)
@pytest.mark.slow
def test_bad_code_costs_its_own_exercise_alone(worker, tmp_path, source, words):
    file = tmp_path / "exercise.py"
    file.write_text(source, encoding="utf-8")
    outcome = check_file(worker, rubric_of(FIRST), file, seconds=0.5 if "while" in source else 60)
    assert outcome.status == "failed"
    assert words in outcome.feedback
    assert len(outcome.feedback) < 2000
    file.write_text(SOLUTION, encoding="utf-8")
    assert check_file(worker, rubric_of(FIRST), file)


def test_each_exercise_imports_its_own_modules(worker, tmp_path):
    for name, source in (("right", SOLUTION), ("wrong", FIRST.read("mistake.py"))):
        (tmp_path / name).mkdir()
        (tmp_path / name / "helper.py").write_text(source, encoding="utf-8")
        (tmp_path / name / "exercise.py").write_text("from helper import answer", encoding="utf-8")
        assert bool(check_file(worker, rubric_of(FIRST), tmp_path / name / "exercise.py")) == (
            name == "right"
        )


def test_without_its_extra_an_exercise_is_skipped_and_never_next(folder, monkeypatch):
    monkeypatch.setattr(rubric, "version", lambda name: version(f"{name}-is-not-installed"))
    report = json.loads(run("check", "eigenfaces", "--json"))
    assert (report["exercises"][0]["status"], report["next"]) == ("skipped", None)
    assert "scikit-image" in course.check("eigenfaces", ...).feedback
