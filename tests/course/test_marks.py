"""Under a `check.py`, each part gets a verdict of its own."""

import runpy

import pytest

from pcatheory import course
from pcatheory.course import catalog
from pcatheory.course.marks import mark
from pcatheory.course.process import student_worker
from pcatheory.course.runner import check_file
from tests.course.courses import rubric_for
from tests.course.grader.submissions import InProcess, lay_out

CHECK = """\
from pcatheory.course.judges import equal, judging, require

WANTED = float(open("wanted.txt", encoding="utf-8").read())

def check(a, b, c, d):
    equal(a, WANTED)
    with judging(b):
        require(b.floats() > 0, "b must be positive.")
    require(c.floats() < d.floats(), "c must be less than d.")
    return "Well done."
"""
P, F, N = "passed", "failed", "not attempted"


@pytest.mark.parametrize(
    ("values", "statuses", "words"),
    [
        ((1.5, 1, 1, 2, 7), [P, P, P, P, P], "Well done."),
        ((9, 1, 1, 2, 7), [F, P, P, P, P], "`a` is not right"),
        ((1.5, "x", 1, 2, 8), [P, F, P, P, F], "`b` holds text"),
        ((1.5, 1, 3, 2, 7), [P, P, F, F, P], "`b` is right.\nc must be less than d.\n`e`"),
        ((..., 1, 1, ..., 7), [N, P, F, N, P], "cannot be judged while `d` is still to do"),
    ],
)
def test_a_fault_costs_only_the_parts_that_it_is_about(tmp_path, values, statuses, words):
    solution = "answer = dict(a=1.5, b=1, c=1, d=2, e=7)"
    rubric = rubric_for(tmp_path, solution, "[parts.e]\npoints = 3", check_py=CHECK, wanted_txt="1.5")
    outcome = mark(rubric, dict(zip("abcde", values, strict=True)))
    assert [part.status for part in outcome.parts] == statuses
    assert words in outcome.feedback


@pytest.mark.slow
@pytest.mark.parametrize("exercise", catalog.installed().exercises.values(), ids=lambda each: each.name)
def test_in_our_course_a_part_that_is_spoiled_or_missing_fails_and_costs_no_other(exercise):
    """Only the parts of a counterexample stand or fall together."""
    solution = runpy.run_path(str(exercise.folder / "solution.py"))["answer"]
    if not isinstance(solution, dict):
        assert course.check(exercise.name, solution).points == 1
        return
    for key, spoiled in ((key, spoiled) for key in solution for spoiled in ("nonsense", ...)):
        parts = course.check(exercise.name, solution | {key: spoiled}).parts
        lost = [part.name for part in parts if not part]
        assert key in lost if "find a counterexample" in exercise.tags else lost == [key]


def test_a_file_that_stops_at_an_unwritten_function_is_told_so(tmp_path):
    source = "def f():\n    raise NotImplementedError\nanswer = {'a': 1, 'b': f()}"
    rubric = rubric_for(tmp_path, "answer = {'a': 1, 'b': 2}")
    outcome = check_file(InProcess(), rubric, lay_out(tmp_path, {"ada/a.py": source}) / "ada/a.py")
    assert outcome.status == "not attempted"
    assert "NotImplementedError (line 2 of a.py)" in outcome.feedback


def test_another_programs_course_json_does_not_hide_our_course(tmp_path, monkeypatch):
    monkeypatch.chdir(lay_out(tmp_path, {"course.json": '{"title": "Statistics"}'}))
    assert course.check("1.1", {"mean": [2, 3]}).points == 1


@pytest.mark.slow
def test_a_function_that_hangs_costs_only_its_own_part(tmp_path):
    settings = (
        "[parts.f]\ncompare = 'function'\ninputs = [[1]]\n[parts.g]\ncompare = 'function'\ninputs = [[1]]"
    )
    rubric = rubric_for(tmp_path, "answer = {'f': abs, 'x': 2, 'g': abs}", settings)
    source = "def f(x):\n    while True: pass\nanswer = {'f': f, 'x': 2, 'g': abs}\ninput('Press Enter')"
    with student_worker() as worker:
        outcome = check_file(worker, rubric, lay_out(tmp_path, {"ada/a.py": source}) / "ada/a.py", 3)
    assert [part.status for part in outcome.parts] == [F, P, P]
    assert outcome.feedback.startswith("`f`: It gave no answer in 3 seconds.")
