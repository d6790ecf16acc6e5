"""A setting is understood or refused, and a value that is stored comes back the same."""

import json

import numpy as np
import pandas as pd
import pytest

from pcatheory import PCAError
from pcatheory.course.assignment import open_course
from pcatheory.course.rubrics.stored import restored, stored
from tests.course.courses import PLACE, course_of, rubric_for
from tests.course.grader.submissions import lay_out

SOLUTION = "answer = {'a': 1.5, 'b': [1, 2]}"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("[parts.a]\npoint = 2", "Did you mean `points`"),
        ("[a]\npoints = 2", r"starts with \[parts.a\]"),
        ("[parts.a]\npoints = -1", "0 or more"),
        ("[parts.a]\npoints = nan", "0 or more"),
        ("[parts.a]\npoints = true", "0 or more"),
        ("[parts.a]\npoints = 1,5", "not TOML.*line 2"),
        ("[parts.a]\ncompare = “axes”", "straight"),
        ("[parts.a]\ncompare = 'axis'", "one of numbers, axes"),
        ("[parts.a]\ncompare = ['axes']", "one of numbers, axes"),
        ("[parts.a]\npublic = 'false'", "without quotation marks"),
        ("[parts.a]\nforbid = ['sklearn']", "Move it above"),
        ("forbid = ['scikit-learn']", "as they are imported"),
        ("[parts.a]\ncompare = 'choice'\nrtol = 0.1", "does not go with"),
        ("[[parts]]\npoints = 2", "a table for each part"),
    ],
)
def test_a_setting_that_is_not_understood_is_refused(tmp_path, settings, words):
    with pytest.raises(PCAError, match=f"1-task/exercise.toml: .*{words}"):
        rubric_for(tmp_path, SOLUTION, settings)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_read_the_same_however_they_were_saved(tmp_path, encoding):
    settings = "# Größe\r\npublic = true\r\n[parts.b]\r\npoints = 2.5\r\n".encode(encoding)
    criteria = rubric_for(tmp_path, SOLUTION, settings).criteria
    assert [(each.name, each.points, each.public) for each in criteria] == [("a", 1, True), ("b", 2.5, True)]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"course.toml": "format = 2"}, "from a later pcatheory"),
        ({"course.toml": "fromat = 1"}, "Did you mean `format`"),
        ({"course.json": '{"format": 2, "hints": {}}'}, "is a hand-out"),
        ({"2-more/1-Task/exercise.py": ""}, "a name of its own"),
        ({"1-week/1-other/exercise.py": ""}, "the number 1.1"),
        ({"1-week/other/exercise.py": "", "1-week/other/solution.py": ""}, "not where an exercise belongs"),
        ({"2-flat/exercise.py": "", "2-flat/solution.py": ""}, "not where an exercise belongs"),
    ],
)
def test_a_course_that_is_laid_out_wrongly_is_refused(tmp_path, files, words):
    course_of(lay_out(tmp_path, files), SOLUTION)
    with pytest.raises(PCAError, match=words):
        open_course(tmp_path)


@pytest.mark.parametrize(
    "text", ["1. One\n   more.\n2. Two", "# Hints\n\n- One\n  more.\n- Two", "One\nmore.\n\nTwo\n"]
)
def test_hints_may_be_any_list(tmp_path, text):
    course = course_of(lay_out(tmp_path, {f"{PLACE}/hints.md": text}), SOLUTION)
    assert course.find("1.1").hints == ["One\nmore.", "Two"]


def test_a_stored_value_keeps_its_type_and_every_digit():
    plain = {1: (0.1, None, "x", [True, 2j]), "dict": {"tuple": []}}
    arrays = [np.array([[1 / 3, 1j]]), np.arange(3, dtype="int8"), np.array(2.5), np.empty((0, 2))]
    table = pd.DataFrame({"x": [0.1, 2], "kind": ["a", "b"]}, index=[7, 9])
    back_plain, back_arrays, back_table = restored(json.loads(json.dumps(stored([plain, arrays, table]))))
    assert back_plain == plain
    pd.testing.assert_frame_equal(back_table, table)
    for back, array in zip(back_arrays, arrays, strict=True):
        np.testing.assert_array_equal(back, array, strict=True)
