"""Which of a student's files count, and what is said of the rest."""

import pytest

from pcatheory.course.grader.contents import in_folder
from pcatheory.course.grader.submission import judge
from pcatheory.course.platforms import Student
from tests.course.grader.submissions import (
    FIRST,
    RIGHT,
    WRONG,
    InProcess,
    contents,
    installed,
    lay_out,
    notebook,
    zipped,
)

NAME = "sample-covariance"


@pytest.fixture
def judged(tmp_path):
    def judged(files):
        before = contents(lay_out(tmp_path, files))
        report = judge(Student("ada", ["ada"], in_folder(tmp_path)), installed(), InProcess())
        assert contents(tmp_path) == before
        return report

    return judged


@pytest.mark.parametrize(
    "path",
    [
        FIRST,
        pytest.param(f"a/b/{FIRST}.txt", marks=pytest.mark.slow),
        pytest.param("7-Sample_Covariance/Exercise.PY", marks=pytest.mark.slow),
        "sample_covariance.py",
        "sample_covariance-1.py",
        "sample_covariance (1).py",
        "sample_covariance(2)-1.py",
        "Sample covariance - Copy.py",
        "Copy of sample-covariance 2.py",
        FIRST.replace(".py", " (1).py"),
        "sample-covariance/src/exercise.py",
        pytest.param("1-sample-covariance.py", marks=pytest.mark.slow),
        pytest.param("Sample covariance.py", marks=pytest.mark.slow),
        pytest.param("1 sample covariance/exercise.py", marks=pytest.mark.slow),
    ],
)
def test_an_exercise_is_found_however_it_is_filed(judged, path):
    report = judged({path: f"answer = {RIGHT}", "README.md": "#", "course.json": "{}"})
    assert (report.mark(NAME).status, report.files(NAME), report.notes) == ("passed", [path], [])


@pytest.mark.parametrize("path", ["exercise.py", "exercise-2.py", "hw/exercise (1).py", "homework.py"])
def test_a_file_that_names_no_exercise_is_known_by_its_keys(judged, path):
    report = judged({path: f"answer = {RIGHT}"})
    assert report.mark(NAME).status == "passed"
    assert report.notes == [f"{path} is named for no exercise, and was taken for {NAME} by its content."]


def test_a_bare_file_that_could_answer_several_exercises_is_not_guessed_at(judged):
    report = judged({"exercise.py": "def pca(rows):\n    return 1\nanswer = pca"})
    assert (report.answers, report.notes[0][:10]) == ({}, "Not graded")


def test_a_module_that_canvas_has_renamed_is_still_imported(judged):
    report = judged({"sample_covariance-1.py": "from tools import x as answer", "tools-1.py": f"x = {RIGHT}"})
    assert report.mark(NAME).status == "passed"


def test_a_module_that_is_named_for_the_exercise_is_no_second_answer(judged):
    files = {
        "hw/exercise.py": "from whiten import x\nanswer = {'mean': x, 'covariance': ...}",
        "hw/whiten.py": "x = [2, 3]",
    }
    report = judged(files)
    assert (report.mark(NAME).points, report.mark("whiten").status) == (1, "not attempted")


def test_a_part_on_which_copies_agree_keeps_its_point(judged):
    report = judged({FIRST: f"answer = {RIGHT}", "sample_covariance (1).py": f"answer = {WRONG}"})
    assert [(part.status, part.points) for part in report.mark(NAME).parts] == [
        ("passed", 1),
        ("ambiguous", 0),
    ]


def test_a_zip_may_stand_for_the_exercises_folder(judged):
    assert judged({f"{NAME}.zip": zipped({"exercise.py": f"answer = {RIGHT}"})}).mark(NAME).status == "passed"


def test_code_imports_its_neighbors_and_writes_only_to_a_copy(judged):
    source = "from mine import answer\nimport pathlib\npathlib.Path(__file__).write_text('')"
    report = judged({FIRST: source, FIRST.replace("exercise", "mine"): f"answer = {RIGHT}"})
    assert report.mark(NAME).status == "passed"


def test_a_students_own_check_is_not_used(judged):
    report = judged(
        {FIRST: f"answer = {WRONG}", FIRST.replace("exercise", "check"): "def check(answer): pass"}
    )
    assert "divided by N" in report.mark(NAME).feedback
    assert "check.py" in report.notes[0]


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        pytest.param(RIGHT, "...", "passed", marks=pytest.mark.slow),
        pytest.param(RIGHT, RIGHT, "passed", marks=pytest.mark.slow),
        pytest.param(WRONG, WRONG.replace("2.5", "7"), "failed", marks=pytest.mark.slow),
        (RIGHT, WRONG, "ambiguous"),
    ],
)
def test_copies_count_only_if_they_agree(judged, first, second, status):
    cell = f"from pcatheory import course\ncourse.check('1.1', {second})"
    report = judged({FIRST: f"answer = {first}", "hw.ipynb": notebook(cell)})
    assert report.mark(NAME).status == status
    assert report.totals([NAME]) == (status == "passed", 1)
    notes = report.notes_for_student()
    assert len(notes) == (1 if status == "ambiguous" else 0)
    assert all("hw.ipynb" in note for note in notes)


@pytest.mark.slow
def test_copies_that_both_fail_may_still_disagree_on_a_part(judged):
    cell = "from pcatheory import course\ncourse.check('1.1', 0)"
    report = judged({FIRST: f"answer = {WRONG}", "hw.ipynb": notebook(cell)})
    mark = report.mark(NAME)
    assert (mark.status, mark.points) == ("failed", 0)
    assert {part.name: part.status for part in mark.parts} == {"mean": "ambiguous", "covariance": "failed"}
    assert report.notes_for_student() == [
        f"{NAME} is ambiguous in mean: one copy passes and another fails. They are in {FIRST}, hw.ipynb."
    ]


@pytest.mark.parametrize("path", ["work.rar", "scan.png", "README.md"])
def test_what_is_not_graded_is_named(judged, path):
    report = judged({path: f"answer = {RIGHT}"})
    assert report.mark(NAME).status == "not attempted"
    assert report.notes[0].startswith("Not graded")
    assert report.notes[0].endswith(f": {path}.")


def test_an_upload_that_came_out_empty_is_named(judged):
    assert judged({FIRST: "", "answers.txt": ""}).notes == [f"Empty: {FIRST}, answers.txt."]


def test_a_broken_file_costs_no_other(judged):
    sheet = "pcatheory answers, format 1\n"
    report = judged({FIRST: f"answer = {RIGHT}", "a.zip": "no", "b.ipynb": "no", "c.txt": sheet})
    assert report.mark(NAME).status == "passed"
    causes = ["no zip file: a.zip", "c.txt: the answer file lacks its line 'seed:'", "b.ipynb: It is damaged"]
    assert all(cause in note for cause, note in zip(causes, report.notes, strict=True))


def test_feedback_cannot_steer_a_terminal(judged):
    text = judged({FIRST: "print('\\x1b[2J\\ud800')\nanswer = 0"}).feedback([NAME])
    assert "\\x1b[2J\\ud800" in text
    assert "\x1b" not in text
