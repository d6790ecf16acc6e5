"""What holds for every exercise and every lesson."""

import doctest
import re
import runpy

import matplotlib.pyplot
import pytest

from pcatheory import course
from pcatheory.course import catalog
from pcatheory.course.rubrics.solutions import rubric_of

KINDS = {"compute by hand", "implement", "derive", "find a counterexample", "analyze real data"}
EXERCISES = list(catalog.installed().exercises.values())


def label(path):
    return path.relative_to(catalog.ROOT).as_posix()


def marks(path):
    """Every run judges one solution of each exercise, except the one whose images take long to analyze."""
    is_slow = "eigenfaces" in label(path) or path.name.startswith("solution_")
    return pytest.mark.slow if is_slow else ()


def each_file(pattern):
    files = sorted(catalog.ROOT.glob(f"*/*/{pattern}"))
    return pytest.mark.parametrize(
        "file", [pytest.param(file, marks=marks(file)) for file in files], ids=label
    )


each_exercise = pytest.mark.parametrize(
    "exercise", [pytest.param(each, id=label(each.folder), marks=marks(each.folder)) for each in EXERCISES]
)
each_chapter = pytest.mark.parametrize(
    "chapter", catalog.installed().chapters, ids=lambda each: label(each.folder)
)


def outcome_of(file):
    names = runpy.run_path(str(file))
    return course.check(file.parent.name, names["answer"]), names


@each_file("exercise.py")
def test_a_starter_is_not_attempted(file):
    assert outcome_of(file)[0].status == "not attempted"


@each_file("solution*.py")
def test_a_solution_passes(file):
    outcome, _ = outcome_of(file)
    assert outcome.status == "passed", outcome.feedback


@each_file("mistake*.py")
@pytest.mark.slow
def test_a_typical_mistake_gets_the_feedback_meant_for_it(file):
    outcome, names = outcome_of(file)
    assert outcome.status == "failed"
    assert len(names["feedback"]) > 8
    assert names["feedback"] in outcome.feedback


@each_exercise
def test_an_exercise_is_complete(exercise):
    files = {file.name for file in exercise.folder.iterdir()}
    assert files >= {"README.md", "exercise.py", "hints.md", "check.py", "solution.py", "mistake.py"}
    kind, level, *needs = exercise.tags
    assert kind in KINDS
    assert level in ("easy", "medium", "hard")
    rubric = rubric_of(exercise)
    assert (needs, rubric.needs) in (([], []), (["needs `images`"], ["scikit-image"]))
    assert all(each.public for each in rubric.criteria)
    assert rubric.forbid == (["pcatheory", "sklearn"] if kind == "implement" else [])
    assert len(exercise.hints) >= 3
    assert catalog.installed().find(exercise.number) == exercise


@pytest.mark.slow
@each_exercise
@pytest.mark.parametrize("nonsense", [None, "text", 0, [[0, 0], [0, 0]], [[1, 2], [3]], lambda *_: None])
def test_nonsense_fails_with_words_of_our_own(exercise, nonsense):
    starter = runpy.run_path(str(exercise.folder / "exercise.py"))["answer"]
    answer = dict.fromkeys(starter, nonsense) if isinstance(starter, dict) else nonsense
    outcome = course.check(exercise.name, answer)
    assert outcome.status == "failed"
    assert "could not be judged" not in outcome.feedback


@each_chapter
def test_a_chapter_starts_easy_and_has_a_hard_problem(chapter):
    levels = [exercise.tags[1] for exercise in chapter.exercises]
    assert levels[0] == "easy"
    assert "hard" in levels
    assert [exercise.position for exercise in chapter.exercises] == list(range(1, len(levels) + 1))


@each_chapter
@pytest.mark.slow
def test_a_lesson_runs_and_draws_its_picture(chapter, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    matplotlib.use("Agg")
    text = chapter.read("README.md")
    results = doctest.testfile(str(chapter.folder / "README.md"), module_relative=False, encoding="utf-8")
    matplotlib.pyplot.close("all")
    assert results.attempted
    assert not results.failed
    assert "**Goals.**" in text
    assert "**You need**" in text
    pictures = re.findall(r"!\[.+?\]\((.+?)\)", text, re.DOTALL)
    assert pictures
    assert all((tmp_path / name).is_file() and (chapter.folder / name).is_file() for name in pictures)
    assert all(f"({exercise.folder.name}/README.md)" in text for exercise in chapter.exercises)
