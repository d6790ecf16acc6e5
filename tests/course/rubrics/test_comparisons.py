"""Each value of `compare` takes what is right however it is written, and names the cause of what is not."""

import re

import numpy as np
import pytest

from pcatheory import PCAError
from pcatheory.course.marks import mark
from pcatheory.course.rubrics.rubric import Rubric
from tests.course.courses import PCA, marked, rubric_for

RIGHT = None
VALUES, AXES, SCORES = ("values", ""), ("axes[:, :2]", "axes"), ("centered @ axes[:, :2]", "scores")
SQUARE, PLANE = ("axes", "axes"), ("axes[:, :2]", "subspace")
SCALED = "(centered / rows.std(axis=0))"
RAW = "np.linalg.svd(rows, full_matrices=False).Vh[:2].T"


@pytest.fixture
def judged(tmp_path):
    """By the rubric as a hand-out stores it."""

    def judged(solution, settings, answer, **others):
        rubric = rubric_for(tmp_path, f"{PCA}\n{solution}", settings, **others)
        (rubric.exercise.folder / "rubric.json").write_bytes(rubric.to_json())
        stored = Rubric.from_json(rubric.exercise)
        return marked(stored, answer) if isinstance(answer, str) else mark(stored, answer)

    return judged


def expect(outcome, words):
    assert outcome.status == ("passed" if words is RIGHT else "failed"), outcome.feedback
    assert re.search(words or "", outcome.feedback), outcome.feedback


@pytest.mark.parametrize(
    ("task", "answer", "words"),
    [
        (VALUES, "np.linalg.svd(centered, compute_uv=False) ** 2 / 399", RIGHT),
        (VALUES, "[float(f'{value:.3g}') for value in values]", RIGHT),
        (VALUES, "values.astype('float32')", RIGHT),
        (VALUES, "values[:, None]", RIGHT),
        (VALUES, "values * 399 / 400", "divided by N, not by N − 1"),
        (VALUES, "values[::-1]", "order is reversed"),
        (VALUES, "values ** 0.5", "square root was taken"),
        (VALUES, "values / values.sum()", "divided by their total"),
        (VALUES, "values.cumsum()", "running totals"),
        (VALUES, "values * 399", "whole factor"),
        (VALUES, "np.linalg.svd(centered, compute_uv=False)", "as singular values do"),
        (VALUES, "np.linalg.eigvalsh(np.corrcoef(rows.T))[::-1]", "standardized, which was not asked for"),
        (VALUES, "np.linalg.eigvalsh(rows.T @ rows / 399)[::-1]", "mean was not subtracted"),
        (VALUES, "values[:3]", "a list of 4 numbers"),
        (VALUES, "values + [0, 0, 1, 0]", "first wrong entry is number 3"),
        (("values[0] / values.sum()", ""), "100 * values[0] / values.sum()", "percentage"),
        (("2 / 3", ""), "0.666", RIGHT),
        (("2 / 3", ""), "0.6667", RIGHT),
        (("2 / 3", ""), "0.7", "not right.$"),
        (("3.33", ""), "10 / 3", RIGHT),
        (("[[10 / 3, 2]]", ""), "[[2.5, 1.5]]", "divided by N, not"),
        (("7.25", ""), "7.0", "not right.$"),
        (("True", ""), "False", "not right.$"),
        (("[0.9246, 0.00795]", ""), "[0.9246, 0.0080]", RIGHT),
        (("[0.9246, 0.00795]", ""), "[0.9246, 0.0081]", "not right"),
        (("[[16.5, 0], [3.25, 1e-17]]", ""), "[[16.5, 2.5e-7], [3.25, 0]]", RIGHT),
        (("[16.5, 0]", ""), "[16.5, 0.001]", "not right"),
        (("[16.5, 1e-4]", ""), "np.float32([16.5, 1.02e-4])", RIGHT),
        (("pd.Series({'a': 1.5, 'b': 2.5})", ""), "pd.Series({'b': 2.5, 'a': 1.5})", RIGHT),
        (("pd.Series({'a': 1.5, 'b': 2.5})", ""), "pd.Series({'b': 1.5, 'a': 2.5})", "not right"),
        (("{'x': {'a': 1.5, 'b': 2.5}}", ""), "{'x': pd.Series({'b': 2.5, 'a': 1.5})}", RIGHT),
        (
            ("np.linalg.eigvalsh(np.corrcoef(rows.T))[::-1]", ""),
            f"np.linalg.eigvalsh(np.cov({SCALED}.T))[::-1]",
            "StandardScaler",
        ),
        (("[1, 2, 3]", "axes"), "[300, 500, 900]", "Scales and signs are free"),
        (("np.outer([1, 2, 0], [1, 1, 1, 1])", "subspace"), "[2, 4, 0]", RIGHT),
        (("axes[:, :2].T", "subspace"), "axes[:, :2]", RIGHT),
        (("False", "choice"), "'No'", RIGHT),
        (("1997", ""), "1998.0", "off by one"),
        (("[3e-7, 1e-8]", ""), "[3e-7, 1.05e-8]", "not right"),
        (("[1.5, 1e-31]", ""), "[1.5, 0]", RIGHT),
        (("{0: 1.5, 1: 0.25}", ""), "{1: 0.25, 0: 1.5}", RIGHT),
        (("{0: 1.5, 1: 0.25}", ""), "{0: 1.5, 1: 0.3}", r"\[1\] is not right"),
        (AXES, "axes[:, :2] * [-3, 0.001]", RIGHT),
        (AXES, "axes[:, :2].round(3).tolist()", RIGHT),
        (AXES, "axes[:, :2].T", "Rows and columns may be swapped"),
        (AXES, "axes[:, [1, 0]]", "reverse order"),
        (AXES, "axes[:, [3, 2]]", "at right angles"),
        (AXES, "axes[:, :2] @ [[1, 1], [1, -1]]", "span the right subspace"),
        (AXES, RAW, "mean was not subtracted"),
        (AXES, "axes[:, [0, 2]]", "first wrong column is number 2"),
        (AXES, "axes[:, :2] * [1, 0]", "a column is 0"),
        (AXES, "np.zeros((4, 2))", "a column is 0"),
        (AXES, "(axes * [1, -1, -1, 1])[:2].T", "cut the wrong way"),
        (("axes[:, 0]", "axes"), "np.linalg.svd(centered).Vh[:, 0]", "cut the wrong way"),
        (("[1, 2, 3]", "axes"), "[1, 3, 2]", "Scales and signs are free"),
        (("[0, 2, 3]", "axes"), "[0, 1, 5]", "Scales and signs are free"),
        (SQUARE, "(axes * [1, -1, 1, -1]).T", "axes are in rows"),
        (SQUARE, "axes[:, [0, 2, 1, 3]]", "another order"),
        (("axes[:, 0]", "axes"), "-2 * axes[:, :1]", RIGHT),
        (("np.array([1, 1j])", "axes"), "[2j, -2]", RIGHT),
        (("np.array([1, 1j])", "axes"), "[1, -1j]", "conjugates"),
        (SCORES, "centered @ axes[:, :2] * [1, -1]", RIGHT),
        (SCORES, "1j * centered @ axes[:, :2]", "not right"),
        (SCORES, "rows @ axes[:, :2]", "mean was not subtracted"),
        (SCORES, "centered @ axes[:, :2] / values[:2] ** 0.5", "Did you whiten"),
        (PLANE, "axes[:, :2] @ [[1, 5], [2, -1]]", RIGHT),
        (PLANE, "axes[:, :2].T", RIGHT),
        (PLANE, "axes[:, :2] @ axes[:, :2].T", RIGHT),
        (PLANE, "axes[:, :3]", "too many"),
        (PLANE, "axes[:, 0]", "too few"),
        (PLANE, "axes[:, 2:]", "at right angles"),
        (PLANE, "np.zeros((4, 2))", "spans nothing"),
        (PLANE, RAW, "mean was not subtracted"),
        (("'Petal length'", "choice"), "' petal  LENGTH'", RIGHT),
        (("'b'", "choice"), "['a', 'b']", "not right"),
        (("['a', 'c']", "choice"), "{'C', 'a'}", RIGHT),
        (("2", "choice"), "2.0", RIGHT),
        (("True", "choice"), "np.False_", "not right"),
    ],
)
def test_a_value_is_judged_as_mathematics(judged, task, answer, words):
    solution, compare = task
    expect(judged(f"answer = {solution}", f'compare = "{compare or "numbers"}"', answer), words)


@pytest.mark.parametrize(
    ("settings", "answer", "words"),
    [
        ("rtol = 0.05", "values * 1.04", RIGHT),
        ("rtol = 0.05", "values * 1.06", "not right"),
        ("rtol = 0.01", "values * 399 / 400", RIGHT),
        ("rtol = 1e-8", "values.round(5)", "too few digits are right"),
        ("atol = 0.5", "values.round()", RIGHT),
        ("atol = 0.5", "values + 0.6", "not right"),
    ],
)
def test_a_stated_tolerance_is_the_only_one(judged, settings, answer, words):
    expect(judged("answer = values", settings, answer), words)


def test_options_tell_a_slip_of_the_pen_from_a_wrong_choice(judged):
    settings = 'compare = "choice"\noptions = { bill = "Look again." }'
    expect(judged("answer = 'mass'", settings, "'mas'"), "one of 'bill', 'mass'")
    expect(judged("answer = 'mass'", settings, "'Bill'"), "Look again.")
    expect(judged("answer = ['a', 'c']", "compare = 'choice'\noptions = ['a', 'b', 'c']", "'c, a'"), RIGHT)


def test_an_instructors_mistake_gives_its_cause_to_the_parts_that_it_gets_wrong(judged):
    mistake = "cause = 'you used the median.'\nanswer = {'a': 1.5, 'b': 7.25}"
    outcome = judged("answer = {'a': 1.5, 'b': 3.5}", "", "{'a': 1.5, 'b': 7.25}", mistake_py=mistake)
    assert outcome.feedback == "`a` is right.\n`b` is not right. Likely cause: you used the median."


TOP = """\
def answer(table, k):
    _, s, vt = np.linalg.svd(table - table.mean(axis=0))
    return s[:k], vt[:k].T
"""
TOML_INPUTS = "inputs = [[[[1, 2], [3, 5], [4, 4]], 1], {k = 2, table = [[0, 1], [2, 2], [5, 0]]}]"


def by_eigh(table, k):
    table -= table.mean(axis=0)
    squares, vectors = np.linalg.eigh(table.T @ table)
    return squares[::-1][:k] ** 0.5, vectors[:, ::-1][:, :k]


@pytest.mark.parametrize("inputs", [(TOML_INPUTS, ""), ("", "inputs = [(rows[:5], 1), (rows, 3)]")])
@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (by_eigh, RIGHT),
        (lambda table, k: (by_eigh(table, k)[0] ** 2, by_eigh(table, k)[1]), r"(?s)root is missing.*k = 1"),
        (lambda table, k: by_eigh(table, k)[1], "should be a tuple"),
        (lambda table: 0, "raised TypeError"),
        (3, "the function itself"),
    ],
)
def test_a_function_gives_the_solutions_results(judged, inputs, answer, words):
    settings = f'compare = "function"\nreturns = ["numbers", "axes"]\n{inputs[0]}'
    expect(judged(TOP + inputs[1], settings, answer), words)


def spectrum(rows, ddof=0):
    values, axes = np.linalg.eigh(np.atleast_2d(np.cov(rows.T, ddof=ddof)))
    return values[::-1], -axes[:, ::-1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda rows: spectrum(rows), RIGHT),
        (lambda rows: spectrum(rows, 1), "N − 1"),
        (lambda rows: (spectrum(rows)[0], spectrum(rows)[1].T), "axes in rows"),
        (lambda rows: spectrum(rows)[0], "should hold"),
        (lambda rows: (spectrum(rows)[0][:1], spectrum(rows)[1][:, :1]), "not all that are asked for"),
    ],
)
def test_a_pca_faces_the_audit_under_the_solutions_conventions(judged, answer, words):
    solution = (
        "def answer(rows):\n    values, axes = np.linalg.eigh(np.cov(rows.T, ddof=0))\n"
        "    return values[::-1], axes[:, ::-1]"
    )
    expect(judged(solution, 'compare = "pca"', answer), words)


GIVEN = "let S: covariance(n)\nlet u: unit(n)\nlet a: scalar\nassume S u = a u\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (r"$$u^\top S^2 u = a u^\top S u = a^2 u^\top u = a^2$$", RIGHT),
        ("u^T S S u = a^2 u^T u = a^2", "must pass through"),
        ("u^T S^2 u = a u^T S u = a = a^2", "is false"),
    ],
)
def test_a_derivation_passes_through_its_waypoints(judged, answer, words):
    solution = f"answer = {GIVEN + 'u^T S^2 u = a u^T S u = a^2 u^T u = a^2'!r}"
    expect(judged(solution, 'compare = "derivation"\nwaypoints = ["a u^T S u"]', repr(answer)), words)


def test_every_part_is_judged_and_earns_its_own_points(judged):
    solution = "answer = {'a': 1.5, 'b': 2.5, 'c': 3.5, 'd': 4.5, 'why': ''}"
    settings = "points = 2\n[parts.c]\npoints = 0.5\n[parts.why]\ncompare = 'manual'"
    outcome = judged(solution, settings, "{'a': 9, 'b': None, 'c': 3.5, 'd': 4.5, 'why': 'Well...'}")
    assert [part.status for part in outcome.parts] == [
        "failed",
        "not attempted",
        "passed",
        "passed",
        "ungraded",
    ]
    assert (outcome.status, outcome.points, outcome.possible) == ("failed", 2.5, 8.5)


def test_a_misspelled_key_costs_only_its_part(judged):
    outcome = judged("answer = {'a': 1.5, 'b': 2.5}", "", "{'a': 1.5, 'B': 2.5}")
    assert outcome.points == 1
    assert "has the key 'B'" in outcome.feedback


@pytest.mark.parametrize(
    ("solution", "settings", "words"),
    [
        ("x = 1", "", "does not define `answer`"),
        ("answer = 1 / 0", "", r"ZeroDivisionError.*line \d+ of solution.py"),
        ("answer = {'a': ...}", "", "`a` is still to do"),
        ("answer = 'mass'", "", 'Set compare = "choice"'),
        ("answer = len", "", 'Set compare = "function"'),
        ("answer = [1, np.nan]", "", "NaN"),
        ("answer = axes[:, :2].T", "compare = 'axes'", "Axes are columns"),
        ("answer = axes", "compare = 'subspace'", "the whole space"),
        ("answer = 'a'", "compare = 'choice'\noptions = ['b', 'c']", "not among its `options`"),
        ("answer = lambda x: x", "compare = 'function'", "no inputs"),
        ("answer = lambda x: x\ninputs = [(len,)]", "compare = 'function'", "need a check.py"),
        ("answer = [True, False]", "compare = 'choice'", "has no order"),
        ("answer = ['a', 'b', 'a']", "compare = 'choice'", "has no order"),
        (
            "def answer(x, *, k=1): return x * k",
            "compare = 'function'\ninputs = [{x = 2, k = 3}]",
            "only by its name",
        ),
        ("answer = {'a': 1}", "[parts.b]", "lacks the part 'b'"),
    ],
)
def test_a_solution_that_cannot_be_compared_with_is_refused(tmp_path, solution, settings, words):
    with pytest.raises(PCAError, match=words):
        rubric_for(tmp_path, f"{PCA}\n{solution}", settings)
