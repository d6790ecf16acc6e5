"""`correlations`, `contributions` and `cos2`. The figures for iris were printed by FactoMineR 2.7."""

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
import sympy
from sklearn.datasets import load_iris

from pcatheory import Covariance, Form, PCAError, analysis, datasets, exact, numeric
from tests.support.layers import assert_close

IRIS = load_iris().data
FACTOMINER = {
    "standardized": {
        "cor": [
            [0.89016876, -0.46014271, 0.99155518, 0.96497896],
            [0.36082989, 0.88271627, 0.02341519, 0.06399985],
        ],
        "contrib": [[27.150969, 7.254804, 33.687936, 31.906291], [14.244406, 85.247487, 0.059984, 0.448123]],
        "cos2": [[0.95399751, 0.04286032], [0.49986180, 0.30665714], [0.75084619, 0.00048168]],
    },
    "euclidean": {
        "cor": [
            [0.89740176, -0.39874847, 0.99787394, 0.96654752],
            [0.39060441, 0.82522871, -0.0483806, -0.0487816],
        ],
        "contrib": [[13.060027, 0.714406, 73.388453, 12.837115], [43.110881, 53.313572, 3.005808, 0.569738]],
        "cos2": [[0.98593208, 0.01396059], [0.72216808, 0.20536880], [0.89132424, 0.03684849]],
    },
}
ROWS = np.array([[1, 2, 1], [3, 5, 2], [4, 4, 0], [0, 1, 3], [2, 7, 7], [5, 0, 1]])
COMPLEX_ROWS = ROWS + 1j * ROWS[::-1, ::-1]
DIAGONAL = ["euclidean", "standardized", Form.diagonal([2, 0, 3]), Form.diagonal([-1, -2, 0])]
DENSE = [[[2, 1, 0], [1, 2, 0], [0, 0, 1]], [[1, 1, 0], [1, 1, 0], [0, 0, 0]]]
INDEFINITE = ["minkowski", [[0, 1, 0], [1, 0, 0], [0, 0, 0]]]


@pytest.mark.parametrize("form", FACTOMINER)
@pytest.mark.parametrize(
    "fit",
    [
        numeric.pca,
        lambda *pair: numeric.pca(*pair, digits=30),
        lambda *pair: numeric.pca(*pair, keep=2),
        lambda *pair: exact.pca(*pair).evalf(),
    ],
)
def test_iris_has_the_figures_of_factominer(fit, form):
    kept, printed = fit(IRIS, form).keep(2), FACTOMINER[form]
    assert_close(analysis.correlations(kept).T, printed["cor"], 1e-8)
    assert_close(100 * analysis.contributions(kept).T, printed["contrib"], 1e-8)
    assert_close(analysis.cos2(kept, IRIS)[[0, 50, 149]], printed["cos2"], 1e-8)


@pytest.mark.parametrize("rows", [ROWS, COMPLEX_ROWS], ids=["real", "complex"])
@pytest.mark.parametrize("form", DIAGONAL + DENSE + INDEFINITE)
def test_correlations_are_those_of_the_columns_with_the_scores(rows, form):
    frame = numeric.pca(rows, form)
    expected = np.corrcoef(rows.T, frame.scores(rows).T)[:3, 3:]
    assert_close(analysis.correlations(frame), expected)
    assert_close(analysis.correlations(exact.pca(rows, form).evalf()), expected)


def test_correlations_follow_the_weights():
    weights = [1, 2, 3, 1, 0, 2]
    repeated = numeric.pca(ROWS.repeat(weights, axis=0))
    assert_close(analysis.correlations(numeric.pca(ROWS, weights=weights)), analysis.correlations(repeated))


@pytest.mark.parametrize("layer", [numeric, exact])
def test_what_is_constant_has_the_correlation_0(layer):
    rows = [[1, 5, 2], [2, 5, 4], [4, 5, 8]]
    assert_close(analysis.correlations(layer.pca(rows)), [[1, 0, 0], [0, 0, 0], [1, 0, 0]])
    line = [[0.1, 0.3], [0.2, 0.6], [0.7, 2.1]]  # in floats, the kernel's score is rounding
    assert_close(analysis.correlations(layer.pca(line, Form.diagonal([1, 0]))), [[1, 0], [1, 0]])


@pytest.mark.parametrize("rows", [ROWS, COMPLEX_ROWS], ids=["real", "complex"])
@pytest.mark.parametrize("form", DIAGONAL)
def test_contributions_are_parts_of_1(rows, form):
    frame = numeric.pca(rows, form)
    parts = analysis.contributions(frame)
    assert parts.dtype == float
    assert_close(parts.sum(axis=0), [1, 1, 1])
    assert_close(analysis.contributions(frame.keep()), abs(frame.keep().loadings) ** 2)


@pytest.mark.parametrize("layer", [numeric, exact])
@pytest.mark.parametrize(("form", "reason"), [(DENSE[0], "not diagonal"), ("minkowski", "both signs")])
def test_a_length_that_has_no_parts_gets_an_error(layer, form, reason):
    with pytest.raises(PCAError, match=f"{reason}.*`correlations`"):
        analysis.contributions(layer.pca(ROWS, form))


@pytest.mark.parametrize("rows", [ROWS, COMPLEX_ROWS], ids=["real", "complex"])
@pytest.mark.parametrize("form", DIAGONAL + DENSE)
def test_cos2_is_the_squared_cosine_under_the_form(rows, form):
    frame = numeric.pca(rows, form)
    g, x, measured = frame.form.matrix, rows - frame.mean, frame.keep().axes
    expected = abs(x.conj() @ g @ measured) ** 2 / abs(((x.conj() @ g) * x).sum(axis=1))[:, None]
    found = analysis.cos2(frame, rows)
    assert_close(found.sum(axis=1), np.ones(6))
    assert_close(found[:, : measured.shape[1]], expected)
    assert_close(analysis.cos2(frame.keep(0, 0), rows), np.zeros((6, 0)))


@pytest.mark.parametrize("layer", [numeric, exact])
def test_a_row_at_the_mean_has_no_angle(layer):
    frame = layer.pca([[0, 0], [4, 0], [2, 1], [2, -1]])
    assert_close(analysis.cos2(frame, [[2, 0], [3, 1]]), [[0, 0], [0.5, 0.5]])


@pytest.mark.parametrize("layer", [numeric, exact])
def test_space_and_time_have_no_angles(layer):
    with pytest.raises(PCAError, match=r"signature \(2, 1, 0\).*no angle"):
        analysis.cos2(layer.pca(ROWS, "minkowski"), ROWS)


def test_cos2_takes_points_as_scores_does():
    penguins = datasets.penguins()
    table = pd.DataFrame(penguins.values, columns=penguins.columns)
    kept = numeric.pca(table, "standardized").keep(2)
    expected = analysis.cos2(kept, penguins.values)
    assert_close(analysis.cos2(kept, table[table.columns[::-1]]), expected)
    assert_close(analysis.cos2(kept, table.iloc[7]), expected[7])
    many = scipy.sparse.csr_array(np.tile(penguins.values, (200, 1)))
    assert_close(analysis.cos2(kept, many)[-342:], expected)


@pytest.mark.parametrize("rows", [ROWS[:, :2], ROWS], ids=["surds", "cubic"])
def test_an_exact_frame_gets_exact_answers(rows):
    kept, floats = exact.pca(rows).keep(1), numeric.pca(rows).keep(1)
    for question in (analysis.correlations, analysis.contributions, lambda f: analysis.cos2(f, rows[:2])):
        found = question(kept)
        assert not found.atoms(sympy.Float)
        assert_close(found.evalf(15), question(floats))


def test_symbols_are_answered_in_symbols():
    a, b = sympy.symbols("a b", positive=True)
    frame = exact.pca(Covariance([[a + b, b], [b, a + b]]))
    assert sympy.simplify(analysis.correlations(frame)[0, 1] ** 2 - a / (2 * (a + b))) == 0
    assert set(analysis.contributions(frame)) == {sympy.Rational(1, 2)}
    assert sympy.simplify(analysis.cos2(frame, [a, b])[0] - (a + b) ** 2 / (2 * (a**2 + b**2))) == 0


@pytest.mark.parametrize(
    "question",
    [
        analysis.correlations,
        analysis.contributions,
        analysis.varimax,
        lambda given: analysis.cos2(given, ROWS),
        lambda given: analysis.outliers(given, ROWS),
    ],
)
def test_a_table_is_not_taken_for_its_frame(question):
    with pytest.raises(PCAError, match="the Frame that pca returns, not from ndarray"):
        question(ROWS)
