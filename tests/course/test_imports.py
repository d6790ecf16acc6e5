"""An answer that uses a forbidden module fails, and one that only stands beside such a use does not."""

import pytest

from pcatheory import course, numeric
from pcatheory.course.assignment import Assignment
from pcatheory.course.catalog import Course
from pcatheory.course.grader.notebooks import check_notebook
from pcatheory.course.runner import check_file
from tests.course.courses import rubric_for
from tests.course.grader.submissions import InProcess, lay_out, notebook

SETTINGS = 'forbid = ["pcatheory", "statistics", "numpy.linalg.norm"]'


@pytest.fixture
def rubric(tmp_path):
    return rubric_for(tmp_path / "course", "import statistics\nanswer = statistics.mean([2.0, 3])", SETTINGS)


@pytest.mark.parametrize(
    ("source", "module"),
    [
        ("import statistics as s\nanswer = s.mean([2, 3])", "statistics"),
        ("def f():\n    from statistics import mean\n    return mean([2, 3])\nanswer = f()", "statistics"),
        ("answer = __import__('statistics').mean([2, 3])", "statistics"),
        (
            "import importlib\nm = importlib.import_module('stat' + 'istics')\nanswer = m.mean([2, 3])",
            "statistics",
        ),
        ("from mine import value as answer", "statistics"),
        ("import numpy as np\nanswer = np.linalg.norm([1.5, 2])", "numpy.linalg.norm"),
        ("from numpy import linalg as la\nanswer = la.norm([1.5, 2])", "numpy.linalg.norm"),
        ("from numpy.linalg import *\nanswer = norm([1.5, 2])", "numpy.linalg.norm"),
        ("from pcatheory import datasets, numeric\nanswer = 2.5", "pcatheory"),
        ("import numpy as np\nanswer = np.linalg.det([[2.5]])  # not np.linalg.norm", None),
        (
            "from pcatheory import course, datasets\nanswer = 2.5 + 0 * datasets.wind().values.size",
            None,
        ),
        ("answer = 2.5\nif __name__ == '__main__':\n    import statistics", None),
        ("statistics = [2, 3]\nanswer = sum(statistics) / 2\nnote = 'import statistics'", None),
    ],
)
def test_a_script_may_not_use_it_anywhere(tmp_path, rubric, source, module):
    lay_out(
        tmp_path, {"ada/a.py": source, "ada/mine.py": "import statistics\nvalue = statistics.mean([2, 3])"}
    )
    outcome = check_file(InProcess(), rubric, tmp_path / "ada/a.py")
    assert outcome.status == ("failed" if module else "passed"), outcome.feedback
    assert outcome.feedback.startswith(f"It uses {module}," if module else "")


@pytest.mark.parametrize(
    ("cells", "is_allowed"),
    [
        (["x = mean([2, 3])", "answer = x"], False),
        (["def f(): return g()", "def g(): return mean([2, 3])", "answer = f()"], False),
        (["found = []", "for k in [1]: found.append(mean([2, 3]))", "answer = found[0]"], False),
        (["found = {}", "found['x'] = mean([2, 3])", "answer = 0", "answer += found['x']"], False),
        (["answer = 2.5", "assert answer == mean([2, 3])", "other = mean([answer])"], True),
        (["for k in [1]: print(mean([k]))", "answer = [2.5 for k in [1] if k][0]"], True),
        (["x = mean([2, 3])", "for k in [1]:\n    x = 2.5\n    answer = x"], True),
        (["x = mean([2, 3])", "x = x + 0", "for k in [x]: answer = k"], False),
        (["x = mean([2, 3])", "x = 2.5", "answer = x"], True),
        (["x = mean([2, 3])", "def f(x): return x", "answer = f(2.5)"], True),
    ],
)
def test_in_a_notebook_only_what_went_into_the_answer_counts(tmp_path, rubric, cells, is_allowed):
    start = "from statistics import mean\nfrom pcatheory import course"
    file = (
        lay_out(tmp_path, {"ada/a.ipynb": notebook(start, *cells, "course.check('task', answer)")})
        / "ada/a.ipynb"
    )
    assignment = Assignment(Course(tmp_path / "course"), {"task": rubric}, 60)
    [outcome], errors = check_notebook(InProcess(), file, assignment)
    assert (bool(outcome), errors) == (is_allowed, []), outcome.feedback


def frame_of(rows):
    return numeric.pca(rows)


@pytest.mark.slow
def test_our_exercise_sees_that_a_function_only_calls_the_package():
    def pca(rows):
        return frame_of(rows).eigenvalues, frame_of(rows).axes

    assert course.check("pca-by-eigh", pca).feedback.startswith("It uses pcatheory,")
