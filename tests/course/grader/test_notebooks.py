"""Notebooks, run in IPython's shell."""

import json
import subprocess
import sys

import pytest

from pcatheory import PCAError
from pcatheory.course.assignment import Assignment
from pcatheory.course.catalog import Course
from pcatheory.course.grader import notebooks
from pcatheory.course.grader.cells import read_cells
from pcatheory.course.grader.notebooks import check_notebook
from pcatheory.course.process import student_worker
from tests.course.courses import rubric_for
from tests.course.grader.submissions import RIGHT, WRONG, InProcess, contents, installed, lay_out, notebook

START = "from pcatheory import course"
CHECK = 'course.check("sample-covariance", answer)'


@pytest.fixture
def run(tmp_path):
    def run(*cells, worker=None, assigned=None, seconds=60):
        file = lay_out(tmp_path, {"hw.ipynb": notebook(START, *cells)}) / "hw.ipynb"
        outcomes, errors = check_notebook(worker or InProcess(), file, installed(assigned, seconds))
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


FEATURES = {
    "imports": ["from IPython.display import display, Markdown\ndisplay(Markdown('# a'), 1)"],
    "the shell": ["import IPython\nassert IPython.get_ipython() is get_ipython()"],
    "history": [
        "6 * 7",
        "",
        "%%time\n5",
        "8;",
        "assert (_, __, Out[2], _3, In[2]) == (5, 42, 42, 5, '6 * 7')",
    ],
    "await": [
        "import asyncio\ntask = asyncio.create_task(asyncio.sleep(0, 3))\nx = await task",
        "%%capture\ny = await asyncio.sleep(0, x)",
        "assert asyncio.run(asyncio.sleep(0, y)) == 3",
    ],
    "pickling": [
        "from __future__ import annotations\nimport dataclasses, pickle",
        "@dataclasses.dataclass\nclass A:\n    x: Unknown\ndef f(): pass",
        "assert pickle.loads(pickle.dumps([A(1), f])) == [A(1), f]",
    ],
    "source": ["def f(): pass", "import inspect\nassert inspect.getsource(f).strip() == 'def f(): pass'"],
    "input": ["from getpass import getpass\nassert input('Press Enter') == getpass() == ''"],
    "debuggers": [
        "import pdb\nfrom IPython.core.debugger import set_trace",
        "def f():\n    breakpoint()\n    pdb.set_trace()\n    set_trace()\n    return 1\nassert f()\n%debug",
    ],
    "settings": ["%matplotlib widget\n%load_ext autoreload\n%autoreload 2\n%no_such_magic\nlen?\n??len"],
    "automagic": ["pip install x", "ls", "# first\nconda install x\nx = 1", "assert x"],
    "names of magics": ["env: int = 1", "cat, dog = 2, 3", "assert env + cat == dog"],
    "prompts": ["In [1]: x = 1", ">>> assert x"],
    "timing": [
        "%timeit while True: pass",
        "%%timeit\nwhile True: pass",
        "def f(x):\n    %time y = x + 1\n    z = %time y + 1\n    return z\nassert f(1) == 3",
        "%%prun -q\nx = 1",
        "assert x",
    ],
    "capture": ["%%capture --no-stderr out\n%%time\nprint(1)", "print(2)\nassert out.stdout == '1\\n'"],
    "magics that run": ["import os\nhere = %pwd\nnames = %env\nassert here == os.getcwd() and names"],
    "progress": ["from tqdm.notebook import tqdm, trange\nassert sum(tqdm(range(3))) == sum(trange(3)) == 3"],
    "strings": ["x = '''\n... a\n  \n>>> b?\n%c'''", r"assert x == '\n... a\n  \n>>> b?\n%c'"],
}


@pytest.mark.parametrize("feature", FEATURES)
def test_what_jupyter_offers_costs_nothing(run, feature):
    outcomes, errors = run(*FEATURES[feature], f"answer = {RIGHT}\n{CHECK}")
    assert (outcomes["sample-covariance"].status, errors) == ("passed", [])


def test_shell_lines_and_magics_that_write_or_run_files_are_skipped(run, tmp_path):
    lay_out(tmp_path, {"kept.py": "open('made', 'x').close()"})
    lines = "!echo > a", "x = !echo > b", "%sx echo > c", "!!echo > d", "%rm kept.py", "%mkdir e", "mkdir f"
    calls = [f"get_ipython().{method}('echo > g')" for method in ("system", "system_raw", "getoutput")]
    cells = "%%bash\necho > h", "%%writefile i\n1", "%save j 1", "%store x > k", "%run kept.py", "%logstart"
    wrapped = "%time !echo > l", "%%capture\n!echo > m", "%%time\n%%file n\n1"
    assert run(*lines, *calls, *cells, *wrapped, "course.check('1.1', ...)")[1] == []
    assert sorted(path.name for path in tmp_path.iterdir()) == ["hw.ipynb", "kept.py"]


@pytest.mark.parametrize("first", ["%%time", "%%capture", "", "%ls"])
def test_an_error_under_a_magic_costs_only_its_statement(run, first):
    outcomes, [error] = run(f"{first}\n\n1 / 0\nanswer = {RIGHT}\n{CHECK}")
    assert outcomes["sample-covariance"].status == "passed"
    assert error.startswith("Cell 2, line 3: ")
    assert error.endswith("by zero (line 3 of cell 2).")


@pytest.mark.parametrize(
    "cells",
    [
        ["%time answer = 1 / 0"],
        ["if True:\n    answer = %time 1 / 0"],
        ["answer = await (1 / 0)"],
        ["answer", "1 / 0", "answer = _"],
    ],
)
def test_what_a_failed_statement_should_have_set_is_unset(run, cells):
    outcomes, errors = run(f"answer = {RIGHT}", *cells, CHECK)
    assert "`answer` was not set in cell" in outcomes["sample-covariance"].feedback
    assert "by zero (line " in errors[0]
    assert " of cell " in errors[0]


def test_a_notebook_sees_nothing_of_the_one_before(run):
    main = sys.modules["__main__"]
    run("secret = 1\nsecret")
    _, errors = run(
        "import __main__\nassert not (hasattr(__main__, 'secret') or _ or Out) and len(In) == 3",
        "course.check('1.1', ...)",
    )
    assert errors == []
    assert sys.modules["__main__"] is main


@pytest.mark.slow
def test_the_home_folder_is_neither_read_nor_written(run, tmp_path_factory, monkeypatch):
    files = ["startup/first.py", "ipython_config.py"]
    code = "import builtins; builtins.was_read = True"
    home = lay_out(tmp_path_factory.mktemp("home"), {f".ipython/profile_default/{f}": code for f in files})
    before = contents(home)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    with student_worker() as worker:
        _, [error] = run("x = 1\nx", "%store x", "was_read", "course.check('1.1', ...)", worker=worker)
        assert worker.is_running
    assert "'was_read' is not defined" in error
    assert contents(home) == before


@pytest.mark.slow
def test_only_a_notebook_loads_ipython():
    code = (
        "import sys, pcatheory.course.grader.pool\npcatheory.course.process._prepare()\n"
        "assert not {'IPython', 'nbformat'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.slow
def test_nothing_waits_for_a_window_or_a_reply(run):
    cells = [
        "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()\nplt.gcf()",
        "while input() != 'yes': pass",
        f"%%time\nanswer = {RIGHT}\nimport os\nos._exit(1)\n{CHECK}",
    ]
    with student_worker() as worker:
        outcomes, [asking, crash] = run(*cells, worker=worker)
    assert outcomes["sample-covariance"].status == "passed"
    assert "EOFError" in asking
    assert crash.startswith("Cell 4, line 4: The process died")


CODE = {"cell_type": "code", "source": ["x = 1\r\n", "y = 2"]}
OLD_CELLS = [{"cell_type": "heading", "source": ["A"]}, {"cell_type": "code", "input": ["x = 1\n", "y = 2"]}]


@pytest.mark.parametrize(
    "content",
    [
        {"cells": [{"cell_type": "markdown"}, CODE]},
        {"nbformat": 4, "nbformat_minor": 5, "metadata": None, "cells": [{"cell_type": "raw"}, CODE]},
        {"nbformat": 4, "cells": [{"cell_type": "raw", "id": "a"}, CODE | {"id": "a", "outputs": [None]}]},
        {"nbformat": 3, "worksheets": [{"cells": OLD_CELLS}]},
    ],
)
def test_a_notebook_may_be_old_or_break_the_schema(tmp_path, content):
    text = "\ufeff" + json.dumps(content, indent=1).replace("\n", "\r\n")
    assert read_cells(lay_out(tmp_path, {"x.ipynb": text}) / "x.ipynb") == {2: "x = 1\ny = 2"}


@pytest.mark.parametrize(("first", "last", "status"), [(WRONG, RIGHT, "passed"), (RIGHT, WRONG, "failed")])
def test_the_last_call_counts_with_its_answer_as_it_was_then(run, first, last, status):
    last_call = f"from pcatheory.course import check as c\nanswer = {last}\nc(name='1.1', answer=answer)"
    outcomes, _ = run(f"answer = {first}\n{CHECK}", last_call, "answer.clear()")
    assert outcomes["sample-covariance"].status == status


def test_stored_outputs_and_comments_count_for_nothing(run):
    assert run(f"answer = {RIGHT}\n# {CHECK}") == (
        {},
        [
            "It never calls `course.check`, so it gives no answers.",
            "Its check of sample-covariance is in a comment, so it is not graded.",
        ],
    )


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("import no_such_module", "ModuleNotFoundError"),
        ("raise SystemExit", "called `exit`"),
        ("exit(0)", "called `exit`"),
        ("quit()", "called `exit`"),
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
        (f"answer = 1 / 0\n{CHECK}", "`answer` was not set in cell"),
        pytest.param("course.check('1.1', 1 / 0)", "ZeroDivisionError", marks=pytest.mark.slow),
        pytest.param(f"answer = (\n{CHECK}", "Python cannot read it", marks=pytest.mark.slow),
    ],
)
def test_a_last_call_that_breaks_leaves_no_earlier_answer_standing(run, cell, cause):
    outcome = run(f"answer = {RIGHT}\n{CHECK}", cell)[0]["sample-covariance"]
    assert outcome.status == "failed"
    assert cause in outcome.feedback


def test_a_shell_that_cannot_start_is_pointed_out(run, monkeypatch):
    monkeypatch.setattr("pcatheory.course.grader.shell.Shell.init_history", lambda _: 1 / 0)
    assert "shell failed, with ZeroDivisionError" in run(CHECK)[1][0]


def test_a_starter_is_not_attempted(run):
    outcomes, errors = run("def f(): raise NotImplementedError\ncourse.check('1.1', f())")
    assert (outcomes["sample-covariance"].status, errors) == ("not attempted", [])


def test_a_check_inside_a_magic_is_pointed_out(run):
    assert "A check inside a magic" in run(f"%timeit {CHECK}")[1][0]


def test_an_answer_that_waits_for_an_unwritten_function_is_not_attempted(run):
    outcomes, errors = run("def f(): raise NotImplementedError", "x = f()", "answer = {'mean': x}", CHECK)
    assert (outcomes["sample-covariance"].status, errors) == ("not attempted", [])


@pytest.mark.parametrize(
    ("cell", "cause"), [("answer = (4 +", "cannot read"), ("x = 1 / 0\nanswer = x", "ZeroDiv")]
)
def test_an_answer_that_was_never_set_is_told_the_first_error(run, cell, cause):
    outcomes, _ = run(f"answer = {RIGHT}", cell, CHECK)
    assert outcomes["sample-covariance"].status == "failed"
    assert cause in outcomes["sample-covariance"].feedback


def test_a_notebook_has_its_chapters_data_by_whatever_path(tmp_path):
    rubric = rubric_for(tmp_path / "mine", "answer = 7")
    lay_out(tmp_path / "mine/1-week/2-other", {"exercise.py": "", "x.txt": "7"})
    cell = "import numpy\ncourse.check('task', numpy.loadtxt('/content/drive/x.txt'))"
    file = lay_out(tmp_path, {"ada/a.ipynb": notebook(START, cell)}) / "ada/a.ipynb"
    [outcome], _ = check_notebook(
        InProcess(), file, Assignment(Course(tmp_path / "mine"), {"task": rubric}, 60)
    )
    assert outcome


def test_what_is_not_assigned_is_not_judged(run):
    assert run(f"answer = {RIGHT}\n{CHECK}", assigned=["score-variance"]) == ({}, [])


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
        check_notebook(InProcess(), lay_out(tmp_path, {"x.ipynb": text}) / "x.ipynb", installed())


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
