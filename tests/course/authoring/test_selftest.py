"""`course test` finds each way in which an exercise can be broken, and `course new` makes none."""

import json

import pytest

from pcatheory.course import catalog
from pcatheory.course.authoring import selftest
from tests.course.courses import course_of, run
from tests.course.grader.submissions import InProcess, lay_out

SOLUTION = "answer = {'a': 1.5, 'b': 2.5}"


def faults(folder, solution=SOLUTION, settings="", **others):
    exercise = course_of(folder, solution, settings, **others).exercises["task"]
    return [f"{file}: {fault}" for file, fault in selftest.tested(exercise, InProcess(), 60).faults]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"starter": "answer = {'a': 1.5, 'b': ...}"}, "exercise.py: It should run and answer nothing"),
        ({"starter": "answer = {"}, "SyntaxError"),
        ({"starter": None}, "exercise.py: It is missing"),
        ({"starter": "open('private.csv').close()\nanswer = ...", "private_csv": "1"}, "FileNotFoundError"),
        ({"starter": "import csv\nanswer = ...", "settings": "forbid = ['csv']"}, "every student would fail"),
        (
            {"starter": "import load\nanswer = ...", "load_py": "import csv", "settings": "forbid = ['csv']"},
            "load.py imports",
        ),
        ({"solution": None, "check_py": "1 / 0\ndef check(a): pass"}, "check.py: The code stopped"),
        ({"settings": None, "exercise.toml_txt": "points = 2"}, "only under the name exercise.toml"),
        ({"solution": None}, "has no solution.py"),
        ({"solution": "import random\nanswer = [random.random() for _ in range(9)]"}, "give them a seed"),
        ({"solution_other_py": "answer = {'a': 1.5, 'b': ...}"}, "solution_other.py: It does not pass"),
        ({"settings": "[parts.a]\npoints = 'two'"}, "should be a number"),
        ({"mistake_py": "answer = {'a': 1.5, 'b': 2.501}"}, "mistake.py: It should fail"),
        ({"mistake_py": "answer = {'a': 1.5}"}, "mistake.py: It should fail"),
        ({"mistake_py": "answer = x"}, "only because it does not run"),
        ({"mistake_py": "feedback = 'median'\nanswer = {'a': 7}"}, "should say 'median'"),
        (
            {"check_py": "def check(a, b):\n    pass", "mistake_py": "answer = {'a': 0, 'b': 0}"},
            "It should fail",
        ),
        ({"check_py": "def check(a, b):\n    a.nothing"}, "line 2 of check.py"),
    ],
)
def test_a_fault_is_found(tmp_path, changes, words):
    [fault] = faults(tmp_path, **changes)
    assert words in fault


@pytest.mark.parametrize(
    "changes",
    [
        {"starter": "answer = {'a': None, 'b': [..., ...]}"},
        {"mistake_py": "feedback = 'sign is reversed'\nanswer = {'a': -1.5, 'b': 2.5}"},
        {"solution": f"import csv\n{SOLUTION}", "settings": "forbid = ['csv']"},
        {"solution": "answer = {'a': 1, 'b': ...}", "settings": "[parts.b]\ncompare = 'manual'"},
        *(
            {"solution": "answer = abs", "settings": "compare = 'function'\ninputs = [1]", "starter": starter}
            for starter in (
                "def answer(x):\n    'Doc.'\n    pass",
                "def answer(x):\n    raise NotImplementedError",
            )
        ),
    ],
)
def test_what_is_sound_passes(tmp_path, changes):
    assert faults(tmp_path, **changes) == []


@pytest.mark.parametrize(
    ("answer", "words"), [("[[0.6, 0.8], [-0.8, 0.6]]", "looks like axes"), ("1e-12", "taken for 0")]
)
def test_a_likely_slip_is_remarked_on(tmp_path, answer, words):
    result = selftest.tested(course_of(tmp_path, f"answer = {answer}").exercises["task"], InProcess(), 60)
    assert (result.faults, len(result.remarks), words in result.remarks[0]) == ([], 1, True)


@pytest.mark.slow
def test_a_new_course_passes_with_its_example_and_with_copies_of_ours(tmp_path):
    run("course", "new", tmp_path)
    run("course", "new", tmp_path, "--from", "sample-covariance,9.1")
    results = json.loads(run("course", "test", tmp_path, "--json").stdout)["exercises"]
    assert [each["name"] for each in results] == ["first-axis", "sample-covariance", "explained-variance"]
    assert all({"exercise.py", "solution.py", "mistake.py"} <= {*each["files"]} for each in results)
    (tmp_path / "1-week-one/2-sample-covariance/solution.py").write_text("answer = 0", encoding="utf-8")
    assert "2 of 3 passed." in run("course", "test", tmp_path, code=1).stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "holds a course already"),
        (["--from", "1.1"], "has an exercise"),
        (["--from", "x"], "no exercise 'x'"),
    ],
)
def test_a_new_course_replaces_nothing(tmp_path, words, message):
    run("course", "new", tmp_path, "--from", "1.1")
    assert message in run("course", "new", tmp_path, *words, code=2).stderr


@pytest.mark.slow
@pytest.mark.parametrize("solution", [SOLUTION, None])
def test_a_broken_check_stops_the_grader_and_fails_no_student(tmp_path, solution):
    course_of(tmp_path / "mine", solution, check_py="1 / 0\ndef check(a, b): pass")
    lay_out(tmp_path, {"class/ada/task.py": SOLUTION})
    words = ["grade", tmp_path / "class", "--course", tmp_path / "mine", "--out", tmp_path / "out"]
    assert "ZeroDivisionError" in run(*words, code=2).stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_our_course_is_one_such_course(tmp_path, monkeypatch):
    run("course", "test", catalog.ROOT, "--exercises", "1.1,1.2")
    run("course", "init", tmp_path, "--course", catalog.ROOT, "--exercises", "1.1")
    monkeypatch.chdir(tmp_path)
    [file] = tmp_path.glob("*/*/exercise.py")
    file.write_text(catalog.installed().find("1.1").read("mistake.py"), encoding="utf-8")
    assert "you divided by N" in run("course", "check", code=1).stdout
