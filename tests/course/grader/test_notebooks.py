"""Notebooks, run without Jupyter."""

import json

import pytest

from pcatheory import PCAError
from pcatheory.course import catalog
from pcatheory.course.grader import notebooks
from pcatheory.course.grader.notebooks import check_notebook
from pcatheory.course.runner import student_worker
from tests.course.grader.submissions import RIGHT, WRONG, InProcess, lay_out, notebook

START = "from pcatheory import course"
CHECK = 'course.check("sample-covariance", answer)'


@pytest.fixture
def run(tmp_path):
    def run(*cells, worker=None, assigned=None, seconds=60):
        file = lay_out(tmp_path, {"hw.ipynb": notebook(START, *cells)}) / "hw.ipynb"
        outcomes, errors = check_notebook(
            worker or InProcess(), file, assigned or catalog.exercises(), seconds
        )
        return {outcome.name: outcome for outcome in outcomes}, errors

    return run


@pytest.mark.parametrize(
    "cell",
    [
        f"answer = {RIGHT}",
        f"%matplotlib inline\n!pip install 'x\nanswer = {RIGHT}",
        f"!pip install a \\\n  b\nif True:\n    !ls (\n    answer = {RIGHT}",
        f"pip install pcatheory\nfiles = !ls\ncourse.check?\nanswer = {RIGHT}\ndisplay(answer)",
        f"%%time\nanswer = {RIGHT}",
        f"%time answer = {RIGHT}",
        f"  answer = {RIGHT}\r\n  answer\r\n",
        f">>> if True:\n...     answer = {RIGHT}",
        f'text = """\n% one\n! two"""\n%ls\nanswer = {RIGHT} if text == "\\n% one\\n! two" else 0',
        f"from __future__ import annotations\ndef f(x: Unknown): return {RIGHT}\nanswer = f(0)",
        f"for _ in range(10**4): print('x' * 1000)\nanswer = {RIGHT}",
        f"total = {' + '.join(['1'] * 400)}\nanswer = {RIGHT}",
    ],
    ids=lambda cell: cell[:16],
)
@pytest.mark.slow
def test_a_cell_runs_as_in_jupyter(run, cell):
    outcomes, errors = run("%%bash\nexit 1", cell, f"assert {CHECK}")
    assert outcomes["sample-covariance"].status == "passed"
    assert not errors


@pytest.mark.parametrize(("first", "last", "status"), [(WRONG, RIGHT, "passed"), (RIGHT, WRONG, "failed")])
def test_the_last_call_counts_with_its_answer_as_it_was_then(run, first, last, status):
    last_call = f"from pcatheory.course import check as c\nanswer = {last}\nc(name='1.1', answer=answer)"
    outcomes, _ = run(f"answer = {first}\n{CHECK}", last_call, "answer.clear()")
    assert outcomes["sample-covariance"].status == status


def test_stored_outputs_and_comments_count_for_nothing(run):
    assert run(f"answer = {RIGHT}\n# {CHECK}") == (
        {},
        ["It never calls `course.check`, so it gives no answers."],
    )


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("import no_such_module", "ModuleNotFoundError"),
        ("raise SystemExit", "called `exit`"),
        pytest.param("raise KeyboardInterrupt", "KeyboardInterrupt", marks=pytest.mark.slow),
        pytest.param("return 1", "'return' outside function", marks=pytest.mark.slow),
        pytest.param(
            "course.check('sample-covarianc', 1)", "Did you mean sample-covariance?", marks=pytest.mark.slow
        ),
    ],
)
def test_an_error_costs_only_its_statement(run, statement, cause):
    outcomes, [error] = run(f"answer = {RIGHT}\n{statement}\n{CHECK}")
    assert outcomes["sample-covariance"].status == "passed"
    assert error.startswith("Cell 2, line 2: ")
    assert cause in error


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (f"answer = 1 / 0\n{CHECK}", "'answer' is not defined"),
        pytest.param("course.check('1.1', 1 / 0)", "ZeroDivisionError", marks=pytest.mark.slow),
        pytest.param(f"answer = (\n{CHECK}", "Python cannot read it", marks=pytest.mark.slow),
    ],
)
def test_a_last_call_that_breaks_leaves_no_earlier_answer_standing(run, cell, cause):
    outcome = run(f"answer = {RIGHT}\n{CHECK}", cell)[0]["sample-covariance"]
    assert outcome.status == "failed"
    assert cause in outcome.feedback


def test_a_starter_is_not_attempted(run):
    outcomes, errors = run("def f(): raise NotImplementedError\ncourse.check('1.1', f())")
    assert (outcomes["sample-covariance"].status, errors) == ("not attempted", [])


def test_a_check_inside_a_magic_is_pointed_out(run):
    assert "A check inside a magic" in run(f"%timeit {CHECK}")[1][0]


def test_what_is_not_assigned_is_not_judged(run):
    assert run(f"answer = {RIGHT}\n{CHECK}", assigned=["another"]) == ({}, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "is empty"),
        (notebook("x")[:-9], "its JSON fails on line"),
        ("[" * 10**5, "not a notebook"),
        (notebook("x").replace('"code"', '"Code"'), "format 4"),
        (json.dumps({"worksheets": []}), "format 4"),
        (json.dumps({"cells": [{"cell_type": "code", "source": [1]}]}), "format 4"),
        (notebook("#" * (10**6 + 1)), "more code than the limit"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_no_notebook_is_refused(tmp_path, text, cause):
    with pytest.raises(PCAError, match=cause):
        check_notebook(InProcess(), lay_out(tmp_path, {"x.ipynb": text}) / "x.ipynb", (), 1)


@pytest.mark.slow
def test_a_loop_or_a_crash_costs_only_what_depends_on_it(run):
    cells = [
        f"import os\nanswer = {RIGHT}",
        "while True: print('x' * 1000)",
        "course.check('score-variance', os._exit(3))",
        "def hang(rows):\n    while True: pass",
        "for name, given in [('pca-by-eigh', hang), ('1.1', answer)]: course.check(name, given)",
        "while True: course.check('nothing-new', ...)",
    ]
    with student_worker() as worker:
        outcomes, errors = run(*cells, worker=worker, seconds=5)
    assert outcomes["sample-covariance"].status == "passed"
    assert "Cell 4, line 1: The process died" in outcomes["score-variance"].feedback
    assert outcomes["pca-by-eigh"].feedback == "It gave no answer in 5 seconds."
    assert [error[:6] for error in errors] == ["Cell 3", "Cell 4", "Cell 7"]


@pytest.mark.slow
def test_a_notebook_that_keeps_crashing_is_given_up(run, monkeypatch):
    monkeypatch.setattr(notebooks, "MOST_LOSSES", 2)
    with student_worker() as worker:
        outcomes, errors = run(f"import os\nanswer = {RIGHT}\n{CHECK}", *["os._exit(1)"] * 9, worker=worker)
    assert outcomes["sample-covariance"].status == "passed"
    assert errors[-1] == "It hung or crashed 2 times, and was run no further than cell 4."
