"""A file with no telling name is known by its content, or else by nothing."""

import pytest

from pcatheory.course import catalog
from pcatheory.course.catalog import Course
from pcatheory.course.grader.filing import by_content, by_name, unnamed
from tests.course.grader.submissions import lay_out

COURSE = catalog.installed()


@pytest.mark.parametrize("name", COURSE.exercises)
def test_an_edited_starter_is_known_and_no_answer_is_taken_for_another_exercise(name):
    exercise = COURSE.exercises[name]
    assert by_content(exercise.read("exercise.py").replace("...", "0"), COURSE) in (name, None)
    for file in [*exercise.folder.glob("solution*.py"), *exercise.folder.glob("mistake*.py")]:
        assert by_content(exercise.read(file.name), COURSE) in (name, None), file.name


def test_a_function_that_several_chapters_ask_for_is_that_of_the_chapter_being_graded():
    source = "def pca(rows):\n    return 1\nanswer = pca"
    assert unnamed(source, COURSE, COURSE.exercises) is None
    assert unnamed(source, COURSE, [each.name for each in COURSE.chosen(["2"])]) == "pca-by-svd"


def test_a_name_that_canvas_may_have_changed_is_settled_by_the_content(tmp_path):
    starters = {
        "1-a/1-pca/exercise.py": "answer = {'x': ...}",
        "1-a/2-pca-2/exercise.py": "answer = {'y': ...}",
    }
    course = Course(lay_out(tmp_path, starters))
    sources = ["answer = {'x': 1}", "answer = {'y': 1}", "answer = f()"]
    assert [by_name(("pca-2.py",), source, course) for source in sources] == ["pca", "pca-2", "pca-2"]
