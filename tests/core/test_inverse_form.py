"""`Form.inverse_of`, the Mahalanobis form."""

import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy

from pcatheory import Covariance, Covector, Form, PCAError, Vector, exact, explain, metric, numeric
from tests.support.hard_tables import conditioned, worst_error
from tests.support.layers import assert_close, given_to, rounded

S = sympy.Matrix([[4, 1, 0], [1, 3, 1], [0, 1, 2]])
COMPLEX = sympy.Matrix([[2, sympy.I, 0], [-sympy.I, 2, 1], [0, 1, 3]])
ROWS = [[1, 2, 0], [4, -1, 2], [0, 3, 3], [-2, 1, 1], [5, 5, -1]]


@pytest.mark.parametrize("matrix", [S, COMPLEX, sympy.diag(4, 1, 9)], ids=["real", "complex", "diagonal"])
def test_it_acts_as_the_inverse_written_out(layer, matrix):
    form, written = Form.inverse_of(given_to(layer, matrix)), Form(given_to(layer, matrix.inv()))
    found, expected = (rounded(layer.pca(ROWS, each)) for each in (form, written))
    for member in ("eigenvalues", "axes", "coaxes"):
        assert_close(getattr(found, member), getattr(expected, member))
    assert_close(found.keep(1).loss(ROWS), expected.keep(1).loss(ROWS))
    assert layer.signature(form) == (3, 0, 0)
    u, v, basis = Vector([1, 2j, 3]), Vector([0, 1, 5]), [[1, 1, 0], [0, 2, 0], [1, 0, 1]]
    assert complex(form(u, v)) == pytest.approx(complex(written(u, v)))
    for use in (
        lambda g: g,
        lambda g: pickle.loads(pickle.dumps(Form(g))),
        lambda g: layer.lower_index(v, g),
        lambda g: layer.raise_index(Covector([1, 2, 3]), g),
        lambda g: layer.change_basis(g, basis),
        lambda g: layer.quotient(g).form,
    ):
        assert_close(use(form).matrix, use(written).matrix)


def test_whole_numbers_decimals_and_symbols_are_inverted_exactly():
    assert Form.inverse_of([[2, 1], [1, 1]]) == Form([[1, -1], [-1, 2]])
    assert Form.inverse_of([[2, 1], [1, 2]])(Vector([1, 0]), Vector([1, 0])) == Fraction(2, 3)
    decimals = Covariance([[0.3, 0.1], [0.1, 0.7]])
    assert exact.pca(decimals, Form.inverse_of(decimals)).eigenvalues == (1, 1)
    a, b = sympy.symbols("a b", positive=True)
    symbols = Covariance(sympy.Matrix([[a + b, b], [b, b]]))
    assert (Form.inverse_of(symbols).matrix * symbols.matrix).applyfunc(sympy.cancel) == sympy.eye(2)
    frame = exact.pca(symbols, Form.inverse_of(symbols))
    assert frame.eigenvalues == (1, 1)
    assert frame.verify()


@pytest.mark.parametrize("condition", [1e2, 1e4, 1e6])
@pytest.mark.parametrize("columns", [6, 40])
def test_its_own_covariance_is_whitened_to_the_root_of_the_condition_number(condition, columns):
    rows = conditioned(np.random.default_rng(0), columns, condition) * np.geomspace(1e-6, 1e6, columns)
    covariance = numeric.covariance(rows)
    frame = numeric.pca(covariance, Form.inverse_of(covariance))
    assert frame.ties == (tuple(range(columns)),)
    assert abs(frame.eigenvalues - 1).max() < 1e-14 * condition
    assert_close(frame.coaxes @ frame.axes, np.eye(columns), 1e-14 * condition)


def test_the_rows_themselves_tie_under_it():
    rows = conditioned(np.random.default_rng(0), 6, 1e4)
    assert numeric.pca(rows, Form.inverse_of(numeric.covariance(rows))).ties == (tuple(range(6)),)


def test_long_directions_keep_their_digits_beside_a_thin_one():
    covariance = np.array([[1, 1], [1, 1 + 2.0**-40]]) * 0.75
    form = Form.inverse_of(covariance)
    assert form(Vector([0.1, 0.1]), Vector([0.1, 0.1])) == pytest.approx(0.01 / 0.75, rel=1e-14)
    assert numeric.pca([[0.1, 0.1], [-0.1, -0.1]], form).eigenvalues[0] == pytest.approx(
        0.02 / 0.75, rel=1e-9
    )


@pytest.mark.parametrize("digits", [None, 30])
def test_columns_in_other_units_than_the_covariances(digits):
    rows, form = np.array(ROWS) * [2.0**30, 1, 2.0**-20], Form.inverse_of(np.array(S, float))
    found = numeric.pca(rows, form, digits=digits).eigenvalues.astype(float)
    assert worst_error(found, exact.pca(rows, form).evalf().eigenvalues) < 1e-12


@pytest.mark.parametrize(
    ("matrix", "reason"),
    [
        ([[1, 2], [2, 4]], "no inverse"),
        ([[0.1, 0.3], [0.3, 0.9]], "no inverse"),
        ([[1, 0], [0, 0]], "no inverse"),
        ([[1, 2], [2, 1]], "no inverse|not a covariance"),
        ([[2, 1], [0, 2]], "not symmetric"),
        ([[2.0, 1.0], [0.0, 2.0]], "not symmetric"),
        ([[np.nan, 0], [0, 1]], "NaN"),
    ],
)
def test_a_matrix_without_such_an_inverse_is_refused(layer, matrix, reason):
    form = Form.inverse_of(matrix)
    assert repr(form).startswith("Form.inverse_of([[")
    for use in (lambda: layer.pca([[1, 2], [3, 5]], form), lambda: form.matrix):
        with pytest.raises(PCAError, match=reason):
            use()


def test_sizes_names_and_indices_are_checked():
    table = pd.DataFrame(ROWS, columns=["a", "b", "c"])
    with pytest.raises(PCAError, match="orders the columns"):
        numeric.pca(table, Form.inverse_of(table[["c", "b", "a"]].cov()))
    with pytest.raises(PCAError, match="the form has size 2"):
        numeric.pca(table, Form.inverse_of(np.eye(2)))
    with pytest.raises(TypeError, match="indices differ"):
        Form.inverse_of(Form(np.eye(3)))


def test_the_tools_above_the_layers_take_it():
    form = Form.inverse_of(S)
    assert explain(ROWS, form).frame.eigenvalues == exact.pca(ROWS, S.inv()).eigenvalues
    found, expected = (metric.compare(ROWS, {"a": g, "b": "euclidean"}, 1).losses for g in (form, S.inv()))
    assert_close(found, expected)
