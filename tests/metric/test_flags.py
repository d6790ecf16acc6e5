from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pcatheory import Covariance, Form, PCAError, PCAWarning, Vector, datasets, exact, numeric
from pcatheory.metric import steer
from tests.support import planted
from tests.support.planted import floats

S = Covariance([[4, 0], [0, 1]])
FLAT = [[1, 2, 3], [2, 1, 3], [0, 0, 0], [5, 1, 6]]  # z = x + y


@st.composite
def flags(draw):
    """Data of any rank, real or complex, in mixed units, and independent directions in their span."""
    problem = draw(planted.problems(kinds=("space",)))
    assume(rank := problem.spreads.cols)
    mixing = draw(planted.bases(rank, draw(st.booleans())))[:, : draw(st.integers(1, rank))]
    return problem.rows, (problem.spreads * mixing).expand().T


def assert_leads(data, directions, tolerance=1e-9):
    """Direction j has no score on the axes after axis j."""
    frame = numeric.pca(data, steer(data, directions))
    count, size = np.shape(directions)
    assert frame.signature == (size, 0, 0)
    assert frame.eigenvalues[:count] == pytest.approx(np.arange(count + 1, 1, -1), rel=1e-6)
    scores = frame.coaxes @ np.transpose(directions)
    assert abs(np.tril(scores / np.linalg.norm(scores, axis=0), -1)).max() < tolerance


def test_the_worked_example_puts_the_diagonal_first():
    form = steer(S, [[1, 1]])
    assert form.matrix == sympy.Matrix([[3, 2], [2, 18]]) / 10
    assert exact.pca(S, form).directions.T.tolist() == [[1, 1], [4, -1]]


@settings(max_examples=10)
@given(flags())
def test_exact_input_gives_an_inner_product_with_exactly_that_flag(case):
    rows, directions = case
    form = steer(rows, directions)
    assert exact.signature(form) == (rows.cols, 0, 0)
    operator = exact.lower_index(exact.covariance(rows), form).matrix
    for j in reversed(range(directions.rows)):  # C is triangular on the flag, with these eigenvalues
        vector = directions[j, :].T
        for i in reversed(range(j + 1)):
            vector = (operator * vector - (directions.rows + 1 - i) * vector).expand()
        assert vector.is_zero_matrix


@settings(max_examples=15)
@given(flags())
def test_floats_give_that_flag_in_any_units(case):
    assert_leads(*map(floats, case))


def test_both_layers_give_the_same_form_at_deficient_rank():
    np.testing.assert_allclose(
        steer(np.array(FLAT, float), [[1, 0, 1]]).matrix, floats(steer(FLAT, [[1, 0, 1]]).matrix)
    )


def test_the_form_follows_a_change_of_units():
    data, direction, units = np.array(FLAT, float), np.array([1, 0, 1]), np.array([1e-9, 1, 1e9])
    changed = steer(data * units, direction * units).matrix
    np.testing.assert_allclose(changed * np.outer(units, units), steer(data, direction).matrix)


@pytest.mark.parametrize("length", [1e-200, 1e200])
def test_the_length_of_a_direction_does_not_matter(length):
    assert steer(S, [length, length]).matrix == pytest.approx(floats(steer(S, [1, 1]).matrix))


def test_wide_data_can_be_steered_along_differences_of_rows():
    data = np.random.default_rng(0).normal(1e4, 1, (8, 60))
    assert_leads(data, data[:3] - data[3:6])


@pytest.mark.parametrize(
    "direction", [[1, 1], Vector([1, 1]), [Vector([1, 1])], sympy.Matrix([1, 1]), iter([[Fraction(2), 2]])]
)
def test_one_direction_may_come_in_any_container(direction):
    assert steer(S, direction) == steer(S, [[1, 1]])


@pytest.mark.parametrize("direction", [[1.0, 1], [sympy.Float(1), 1], [Fraction(1), 1.0]])
def test_one_float_makes_the_form_a_float(direction):
    assert steer(S, direction).matrix == pytest.approx(np.array([[0.3, 0.2], [0.2, 1.8]]))


def test_symbols_and_surds_are_exact():
    a = sympy.Symbol("a", positive=True)
    covariance, direction = sympy.diag(a, 1), sympy.Matrix([1, sympy.sqrt(2)])
    image = covariance * steer(Covariance(covariance), direction).matrix * direction
    assert sympy.simplify(image - 2 * direction).is_zero_matrix


def test_named_directions_are_matched_to_named_columns():
    table = datasets.penguins()
    data = pd.DataFrame(table.values, columns=table.columns)
    direction = pd.Series([4.0, 3, 2, 1], table.columns[::-1])
    assert steer(data, direction) == steer(table.values, [1, 2, 3, 4]) == steer(data, direction.to_frame().T)


def test_moments_serve_as_data():
    moments = numeric.Moments()
    moments.update(FLAT)
    assert_leads(moments, [[1, 0, 1]])


@pytest.mark.parametrize("unit", [1, 1.0, 1e-12, 1e12])
@pytest.mark.parametrize(
    ("rows", "directions", "message"),
    [
        (FLAT, [[1, 0, 1], [1, 0, 2]], "direction 1 .* outside the data's span.* only 2 of 3 .* No form can"),
        ([[1, 2, 7], [2, 0, 7], [0, 1, 7]], [[1, 0, 1]], "moves column 2 .* constant"),
        ([[1, 1, 1], [1, 1, 1]], [[1, 0, 0]], "outside the data's span"),
        (FLAT, [[1, 0, 1], [3, 0, 3]], "direction 1 .* combination of those before"),
        (FLAT, [[1, 0, 1], [0, 1, 1], [1, 3, 4]], "direction 2 .* combination of those before"),
        (FLAT, [[1, 0, 1], [0, 0, 0]], "direction 1 .* is 0"),
    ],
)
def test_a_direction_that_cannot_lead_is_refused_in_any_units(rows, directions, message, unit):
    with pytest.raises(PCAError, match=message):
        steer(np.array(rows) * [1, 1, unit], np.array(directions) * [1, 1, unit])


@pytest.mark.parametrize(
    ("directions", "message"),
    [
        ([[1, 2, 3]], "width 3"),
        ([], "empty"),
        ([[1, np.nan]], "column 1 of the directions .* NaN"),
        ([["1", 2]], "the directions .* text"),
        (None, "the directions must be a list"),
    ],
)
def test_bad_directions_are_named(directions, message):
    with pytest.raises(PCAError, match=message):
        steer(S, directions)


def test_a_form_is_not_data():
    with pytest.raises(TypeError, match="must be a table or a Covariance"):
        steer(Form([[1, 0], [0, 1]]), [1, 1])


def test_nearly_dependent_columns_warn_and_then_are_refused():
    x, noise = np.random.default_rng(0).normal(size=(2, 50))
    with pytest.warns(PCAWarning, match="nearly dependent"):
        assert_leads(np.column_stack([x, x + 1e-5 * noise]), [[1, 0]], tolerance=1e-4)
    with pytest.raises(PCAError, match="within a few roundings"):
        steer(np.column_stack([x, x + 1e-10 * noise]), [[1, 0]])


@pytest.mark.parametrize("size", [41, 100])
def test_whole_numbers_past_the_exact_limits_are_steered_in_floats(size):
    data = np.random.default_rng(0).integers(0, 256, (4, size))
    with pytest.warns(PCAWarning, match="too large for exact arithmetic"):
        assert_leads(data, data[:1] - data[1:2])
