"""`lda`, `cca` and `correspondence`. R 4.2 printed the figures, with MASS and FactoMineR."""

import pickle

import numpy as np
import pandas as pd
import pytest
import scipy.linalg
import sympy
from sklearn.datasets import load_iris

from pcatheory import PCAError, PCAWarning, analysis, datasets, relatives
from tests.support.layers import assert_close, rounded
from tests.support.planted import floats

IRIS, SPECIES = load_iris(return_X_y=True)
# Eye color by hair color in Caithness, from Fisher, "The precision of discriminant functions" (1940).
CAITHNESS = np.array(
    [[326, 38, 241, 110, 3], [688, 116, 584, 188, 4], [343, 84, 909, 412, 26], [98, 48, 403, 681, 85]]
)
in_both_layers = pytest.mark.parametrize("exact", [False, True])


def assert_rows_close_up_to_sign(found, expected, tolerance=1e-9):
    assert_close(
        found * np.sign((found * np.array(expected)).sum(axis=1, keepdims=True)), expected, tolerance
    )


@in_both_layers
def test_lda_of_iris_is_that_of_mass(exact):
    frame = rounded(relatives.lda(IRIS, SPECIES, exact=exact))
    assert_close(np.sqrt(frame.eigenvalues * 147 / 2), [48.642643802, 4.579982711, 0, 0])
    coefficients = [
        [0.8293776423, 1.5344730677, -2.2012116556, -2.8104603088],
        [-0.02410214888, -2.16452123466, 0.93192121003, -2.83918785298],
    ]
    assert_rows_close_up_to_sign(frame.coaxes[:2], coefficients)
    assert_close(abs(frame.keep(2).scores(IRIS[0])), [8.061799783, 0.3004206214])


def test_lda_weighs_groups_by_their_sizes_and_ignores_units():
    penguins = datasets.penguins()
    table = pd.DataFrame(penguins.values, columns=penguins.columns)
    residuals = table - table.groupby(list(penguins.labels)).transform("mean")
    expected = scipy.linalg.eigvalsh(table.cov() - residuals.cov(), residuals.cov())[::-1]
    frame = relatives.lda(table * [1e-8, 1, 1e8, 1] + [0, 1e4, 0, 0], pd.Series(penguins.labels))
    assert_close(frame.eigenvalues, expected)
    assert "bill_depth_mm" in repr(frame)


def test_lda_is_exact_with_complex_rows_and_symbols():
    rows = np.array([[1, 2j], [3, 1 + 1j], [0, 4], [2j, 1], [5, 1j]])
    frame = relatives.lda(rows, [1, 1, 2, 2, 2], exact=True)
    assert frame.verify()
    assert_close(frame.eigenvalues, relatives.lda(rows, [1, 1, 2, 2, 2]).eigenvalues)
    d = sympy.Symbol("d", positive=True)
    assert relatives.lda([[-1], [1], [d - 1], [d + 1]], list("aabb"), exact=True).eigenvalues == (d**2 / 4,)


@in_both_layers
@pytest.mark.parametrize(
    ("rows", "groups", "reason"),
    [
        (IRIS, SPECIES[:10], "10 names of groups for 150 rows"),
        (IRIS, "species", "not str"),
        (IRIS, SPECIES[:, None], "shape"),
        (IRIS, [0] * 150, "one group"),
        (IRIS, range(150), "a group of its own"),
        (IRIS[:4], [1, 1, np.nan, 2], "row 2"),
        (IRIS[:4], pd.Series(["a", None, "b", "b"], dtype="string"), "row 1"),
        (IRIS[48:52], [0, 0, 1, 1], "at least 6 rows"),
        (np.column_stack([IRIS, SPECIES * 0.1 + 0.1]), SPECIES, "constant in each group"),
        (np.column_stack([IRIS, IRIS[:, 0]]), SPECIES, "depends on the others"),
        ([[1, None], [2, 3]], [1, 2], "missing"),
    ],
)
def test_lda_names_what_is_wrong(rows, groups, reason, exact):
    with pytest.raises(PCAError, match=reason):
        relatives.lda(rows, groups, exact=exact)


@in_both_layers
def test_cca_of_iris_is_that_of_cancor(exact):
    found = relatives.cca(IRIS[:, :2], IRIS[:, 2:], exact=exact)
    assert_close(found.correlations, [0.9409689970, 0.1239368812])
    coefficients = [
        [-1.0689812318, 0.8549914148, -0.8491248743, 0.6938022284],
        [0.5797394587, 2.1462749762, -1.918708385, 4.809531163],
    ]
    assert_rows_close_up_to_sign(np.hstack([rounded(found.x).coaxes, rounded(found.y).coaxes]), coefficients)
    assert not exact or (found.x.verify() and found.y.verify())


def assert_paired(found, x, y):
    scores = np.hstack([rounded(found.x).scores(x), rounded(found.y).scores(y)])
    expected, width = np.eye(scores.shape[1]), x.shape[1]
    for k, correlation in enumerate(floats(found.correlations).real):
        expected[k, width + k] = expected[width + k, k] = correlation
    assert_close(np.cov(scores.T), expected)
    assert_close(scores.mean(axis=0), np.zeros(len(expected)))


@pytest.mark.parametrize("widths", [(1, 1), (1, 3), (3, 2), (3, 3)])
@pytest.mark.parametrize(("exact", "unit"), [(False, 0), (False, 1j), (True, 0)])
def test_each_variate_is_correlated_positively_with_its_partner_alone(widths, exact, unit):
    random = np.random.default_rng(0)
    for _ in range(3):
        x, y = (np.tensordot([1, unit], random.integers(-5, 6, size=(2, 12, width)), 1) for width in widths)
        found = relatives.cca(x, y, exact=exact)
        assert_paired(found, x, y)
        angles = scipy.linalg.subspace_angles(x - x.mean(axis=0), y - y.mean(axis=0))
        assert_close(found.correlations, np.cos(angles)[::-1])


def test_tied_correlations_are_paired_too():
    x = IRIS[:, :3]
    y = x @ [[1, 2, 0], [0, -1, 1], [3, 0, 1]] * [1e-6, 1, 1e6]
    found = pickle.loads(pickle.dumps(relatives.cca(x, y)))
    assert_paired(found, x, y)
    assert 1 - 1e-12 < found.correlations.min() <= found.correlations.max() <= 1
    with pytest.warns(PCAWarning, match="rotation within a tie"):
        relatives.cca(
            [[1, 0], [0, 1], [0, 0], [2, 1], [0, 3]], [[1, 1], [1, 0], [0, 0], [3, 2], [3, 0]], exact=True
        )


@in_both_layers
def test_uncorrelated_tables_have_the_correlation_0(exact):
    assert_close(relatives.cca([[1], [1], [-1], [-1]], [[1], [-1], [1], [-1]], exact=exact).correlations, [0])


def test_cca_warns_of_correlations_that_are_forced_or_imprecise():
    with pytest.warns(PCAWarning, match="1 correlation must be 1"):
        assert relatives.cca(IRIS[50:54, :2], IRIS[50:54, 2:]).correlations[0] == pytest.approx(1)
    with pytest.warns(PCAWarning, match="nearly a combination"):
        relatives.cca(np.column_stack([IRIS[:, 0], IRIS[:, 0] + 1e-6 * IRIS[:, 1]]), IRIS[:, 2:])


@in_both_layers
def test_cca_names_what_is_wrong(exact):
    with pytest.raises(PCAError, match="x has 150 rows and y has 9"):
        relatives.cca(IRIS, IRIS[:9], exact=exact)
    for y in (IRIS[:, [2, 2]], np.full((150, 1), 0.1)):
        with pytest.raises(PCAError, match="constant, or that depends"):
            relatives.cca(IRIS[:, :2], y, exact=exact)


@in_both_layers
def test_correspondence_of_caithness_is_that_of_factominer(exact):
    frame = rounded(relatives.correspondence(CAITHNESS, exact=exact))
    assert_close(frame.eigenvalues, [0.1992447520282, 0.0300867741004, 0.0008594813581, 0, 0], 1e-12)
    assert frame.eigenvalues.sum() * CAITHNESS.sum() == pytest.approx(1240.038957)  # chisq.test
    first, profiles = frame.keep(1), CAITHNESS / CAITHNESS.sum(axis=1, keepdims=True)
    rows = [[-0.40029984504, -0.44070764204, 0.03361433807, 0.70273880412]]
    assert_rows_close_up_to_sign(first.scores(profiles).T, rows)
    columns = [[1.2187137929, 0.5225750048, 0.0941467097, -1.3188848585, -2.4517601733]]
    assert_rows_close_up_to_sign(first.coaxes, columns)
    assert_close(analysis.contributions(first)[:2, 0], [0.40116170678, 0.0144982747])
    assert_close(analysis.cos2(first, profiles)[:2, 0], [0.83581532283, 0.95648914517])


def test_the_inertias_are_those_of_the_transposed_table():
    found = relatives.correspondence(CAITHNESS.T.astype(np.int16)).eigenvalues
    assert_close(found, relatives.correspondence(CAITHNESS).eigenvalues[:4], 1e-14)
    assert found[-1] == 0


@in_both_layers
@pytest.mark.parametrize(
    ("counts", "reason"),
    [
        ([[1, -2], [3, 4]], "row 0, column 1 .* is negative"),
        ([[1, 2], [0, 0]], "row 1 .* no profile"),
        ([[0, 2], [0, 1]], "column 0 .* no mass"),
        ([[1j, 2], [1, 1]], "not real"),
        ([1, 2], "must be a table"),
    ],
)
def test_correspondence_names_what_is_wrong(counts, reason, exact):
    with pytest.raises(PCAError, match=reason):
        relatives.correspondence(counts, exact=exact)
