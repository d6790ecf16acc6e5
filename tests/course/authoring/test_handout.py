"""A hand-out has what students need, and nothing of a solution or of a part that is not public."""

import json
import re
from pathlib import Path

import nbformat
import pytest

from pcatheory import PCAError, course
from pcatheory.course.assignment import Assignment, open_course
from pcatheory.course.authoring.handout import handout, remarks
from pcatheory.course.authoring.notebook import notebooks
from pcatheory.course.grader.notebooks import check_notebook
from pcatheory.course.rubrics.solutions import rubric_of
from tests.course.courses import PLACE, course_of, run
from tests.course.grader.submissions import InProcess, installed, lay_out

STARTER = (
    "from pathlib import Path\nx = float((Path(__file__).parent / 'x.txt').read_text('utf-8'))\nanswer = ..."
)
SOLUTION = """\
open("written.txt", "wb").close()
inputs = [(4711,)]
answer = {"open": 2.5, "shut": [8.125, 1], "axis": [8.125, 1], "word": "zebra", "f": abs, "why": "giraffe"}
"""
SETTINGS = """\
withhold = ["expected*"]
[parts.open]
public = true
[parts.shut]
rtol = 0.0625
[parts.axis]
compare = "axes"
[parts.word]
compare = "choice"
[parts.f]
compare = "function"
[parts.why]
compare = "manual"
"""
SECRETS = "8.125|4711|zebra|giraffe|0.0625|walrus|7.375"


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def handed_out(root="out", *, with_notebooks=False):
    source = open_course(Path("mine"))
    rubrics = {name: rubric_of(each, InProcess(), 60) for name, each in source.exercises.items()}
    files = handout(source, rubrics, Path(root)) | (
        notebooks(source, rubrics, Path(root)) if with_notebooks else {}
    )
    lay_out(Path(), {str(path): content for path, content in files.items()})
    return {path.relative_to(root).as_posix(): content for path, content in files.items()}, Assignment(
        source, rubrics, 60
    )


@pytest.fixture
def mine():
    stays = [
        "solution.py~",
        "Copy of solution.py",
        "solution.pdf",
        "scratch.ipynb",
        "tools.py",
        "expected.csv",
    ]
    stays += ["SampleSolution.md", "hwsolutions.txt", "answer_key.csv", "answers.txt"]
    stays += ["exercise.toml.bak", "__pycache__/solution.pyc", "private/key.csv", ".ipynb_checkpoints/a.txt"]
    others = [
        "grades/gradebook.csv",
        "roster.csv",
        "1-week/notes.txt",
        *(f"{PLACE}/{name}" for name in stays),
    ]
    lesson = "# Week\n\n![A cloud](cloud.png)\n\n```python\n>>> 1 + 1\n2\n\n```\n"
    lay_out(
        Path("mine"),
        dict.fromkeys(others, "walrus") | {"1-week/README.md": lesson, "1-week/cloud.png": "png"},
    )
    mistake = "cause = 'walrus'\nanswer = {'open': 2.75, 'shut': [7.375, 1]}"
    course_of(
        Path("mine"), SOLUTION, SETTINGS, STARTER, x_txt="2.5", hints_md="1. Think.", mistake_py=mistake
    )


@pytest.mark.usefixtures("mine")
def test_nothing_secret_goes_out_and_the_instructor_is_told_what_does():
    files, assignment = handed_out(with_notebooks=True)
    own = [f"{PLACE}/{name}" for name in ("README.md", "exercise.py", "hints.md", "rubric.json", "x.txt")]
    chapter = [f"1-week/{name}" for name in ("README.md", "cloud.png", "week.ipynb", "x.txt")]
    assert sorted(files) == [*own, *chapter, "course.json"]
    assert re.findall(SECRETS.encode(), b"".join(files.values())) == []
    lessons, given, kept = remarks(assignment.course, assignment.rubrics)
    assert lessons == "With the lessons, students get 1-week/cloud.png."
    assert given == "task: Students also get x.txt."
    assert "expected.csv" in kept


@pytest.mark.usefixtures("mine")
def test_students_can_check_public_parts_and_only_the_shape_of_the_others(monkeypatch):
    handed_out()
    monkeypatch.chdir("out/1-week")
    right = {
        "open": 2.5,
        "shut": [8.125, 1],
        "axis": [8.125, 1],
        "word": "zebra",
        "f": lambda x: x,
        "why": "so",
    }
    wrong = right | {"shut": [7.375, 1], "axis": [0, 1], "word": "horse", "f": lambda x: 0}
    assert course.check("task", right) == course.check("task", wrong)
    assert (course.check("1.1", right).status, course.check("1.1", right).points) == ("ungraded", 1)
    misshapen = course.check("task", right | {"open": 3, "shut": [1], "axis": "x", "f": lambda: 0})
    assert [part.name for part in misshapen.parts if part.status == "failed"] == ["open", "shut", "axis", "f"]
    assert run("course", "hint", "task").stdout == "Hint 1 of 1. Think.\n"


@pytest.mark.usefixtures("mine")
def test_a_notebook_has_the_lesson_and_runs_with_the_courses_data():
    _, assignment = handed_out(with_notebooks=True)
    book = nbformat.read("out/1-week/week.ipynb", 4)
    nbformat.validate(book)
    assert "](data:image/png;base64," in book.cells[0].source
    assert book.cells[1].source == "1 + 1"
    assert check_notebook(InProcess(), Path("out/1-week/week.ipynb"), assignment) == ([], [])
    book.cells[-2].source = book.cells[-2].source.replace("...", "{'open': x}")
    [outcome], errors = check_notebook(
        InProcess(), lay_out(Path(), {"ada/a.ipynb": json.dumps(book)}) / "ada/a.ipynb", assignment
    )
    assert (outcome.points, errors) == (1, [])


@pytest.mark.usefixtures("mine")
def test_a_hand_out_is_not_mixed_with_an_older_one():
    handed_out()
    lay_out(Path("mine"), {f"{PLACE}/exercise.toml": SETTINGS.replace("true", "false")})
    with pytest.raises(PCAError, match="handed out before task changed"):
        handed_out()


def test_of_a_shared_folder_only_the_named_files_go_out():
    lay_out(
        Path("mine"),
        {"data/iris.csv": "1", "data/exam.csv": "2", "1-week/README.md": "[Iris](../data/iris.csv)"},
    )
    course_of(Path("mine"), "answer = 2", resolution_csv="3")
    assert [name for name in sorted(handed_out()[0]) if name.endswith(".csv")] == [
        f"{PLACE}/resolution.csv",
        "data/iris.csv",
    ]


@pytest.mark.parametrize(
    ("block", "cells"),
    [
        (">>>x = 1", [">>>x = 1"]),
        ("x = 1\ny = 2", ["x = 1\ny = 2"]),
        (">>> figure = 1\n>>> figure.savefig('a.png')", ["%matplotlib inline\nfigure = 1\nfigure"]),
        (">>> figure.savefig('b.png')", ["figure.savefig('b.png')"]),
    ],
)
def test_any_block_of_python_becomes_cells(block, cells):
    course_of(
        lay_out(Path("mine"), {"1-week/README.md": f"```python\n{block}\n```\n![](a.png)"}), "answer = 2"
    )
    book = nbformat.reads(handed_out(with_notebooks=True)[0]["1-week/week.ipynb"].decode(), 4)
    assert [cell.source for cell in book.cells if cell.cell_type == "code"][:-3] == cells


@pytest.mark.parametrize(("public", "is_there"), [("true", True), ("false", False)])
def test_a_check_goes_out_only_if_it_is_public(public, is_there):
    check = (
        "from rule import X\nfrom pcatheory.course.judges import equal\ndef check(answer): equal(answer, X)"
    )
    course_of(
        Path("mine"),
        "answer = 2",
        f"public = {public}",
        check_py=check,
        rule_py="from two import X",
        two_py="X = 2",
    )
    files, _ = handed_out()
    assert (f"{PLACE}/check.py" in files, f"{PLACE}/two.py" in files) == (is_there, is_there)


@pytest.mark.parametrize(
    ("others", "words"),
    [
        ({"check_py": "import solution\ndef check(answer): pass"}, "is public and names solution.py"),
        ({"notes_txt": "answer = 2"}, "is a copy of a solution"),
        ({"starter": "answer = 2\n"}, "is a copy of a solution"),
        ({"starter": None}, "has no exercise.py"),
    ],
)
def test_what_would_give_the_solution_away_is_refused(others, words):
    course_of(Path("mine"), "answer = 2", "public = true", **others)
    with pytest.raises(PCAError, match=words):
        handed_out()


@pytest.mark.parametrize("out", ["mine", "mine/1-week/out", "ours"])
def test_a_hand_out_needs_a_folder_of_its_own(out):
    course_of(Path("mine"), "answer = 2")
    run("course", "init", "ours", "--exercises", "1.1")
    assert "Name a new folder" in run("course", "init", out, "--course", "mine", code=2).stderr


@pytest.mark.slow
@pytest.mark.parametrize("chapter", installed().course.chapters, ids=lambda each: each.name)
def test_our_notebooks_run_from_top_to_bottom_and_pass_with_the_solutions_in_place(chapter):
    run("course", "init", "pca", "--chapters", chapter.number, "--notebooks")
    file = Path("pca", chapter.folder.name, f"{chapter.name}.ipynb")
    book = nbformat.read(file, 4)
    solutions = {each.read("exercise.py").strip(): each.read("solution.py") for each in chapter.exercises}
    for cell in book.cells:
        cell.source = solutions.get(cell.source, cell.source)
    nbformat.write(book, file)
    outcomes, errors = check_notebook(InProcess(), file, installed(seconds=600))
    assert errors == []
    assert {each.name: each.status for each in outcomes} == {
        each.name: "passed" for each in chapter.exercises
    }
