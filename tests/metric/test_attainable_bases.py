import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from pcatheory import Covariance, PCAError, datasets, exact, numeric
from pcatheory.metric import is_attainable
from tests.support import planted
from tests.support.planted import floats


@st.composite
def cases(draw):
    """A planted PCA basis, maybe shuffled, maybe with one column added to another."""
    problem = draw(planted.problems(kinds=("space",)))
    size = len(problem.kinds)
    basis = problem.basis[:, draw(st.just([*range(size)]) | st.permutations(range(size)))]
    i, j = draw(st.integers(0, size - 1)), draw(st.integers(0, size - 1))
    basis[:, i] += draw(st.sampled_from([0, 1, sympy.I])) * basis[:, j]
    return problem, basis.expand()


def assert_verdict(found, problem, basis):
    """Against the theorem itself: B⁻¹SB⁻ᴴ is diagonal, with its zeros last."""
    dual = basis.to_DM().to_field().inv().to_Matrix()
    scores = (dual * problem.covariance * dual.H).expand()
    zeros = [entry == 0 for entry in scores.diagonal()]
    assert bool(found) == (scores.is_diagonal() and zeros == sorted(zeros)) == (found.form is not None)
    assert (found.correlated is None) == scores.is_diagonal()
    assert found.correlated is None or scores[found.correlated] != 0
    rank = zeros.count(False)
    return [max(rank - place, 0) for place in range(len(zeros))]


@settings(max_examples=12)
@given(cases())
def test_the_exact_verdict_is_the_theorems_and_its_form_gives_the_basis(case):
    problem, basis = case
    found = is_attainable(Covariance(problem.covariance), basis)
    eigenvalues = assert_verdict(found, problem, basis)
    if found:
        gram = (basis.H * found.form.matrix * basis).expand()
        assert gram.is_diagonal()
        assert min(gram.diagonal()) > 0
        operator = (problem.covariance * found.form.matrix).expand()
        assert (operator * basis - basis * sympy.diag(*eigenvalues)).expand().is_zero_matrix


@settings(max_examples=20)
@given(cases(), st.booleans())
def test_floats_reach_the_same_verdict_in_any_units(case, from_rows):
    problem, basis = case
    data = floats(problem.rows).repeat(2, axis=0) if from_rows else Covariance(floats(problem.covariance))
    found = is_attainable(data, floats(basis))
    eigenvalues = assert_verdict(found, problem, basis)
    if found:
        frame = numeric.pca(data, found.form)
        assert frame.signature == (basis.rows, 0, 0)
        assert frame.eigenvalues == pytest.approx(eigenvalues)
        scores = abs(frame.coaxes @ floats(basis))
        rank = max(eigenvalues)
        assert (scores / scores.max(axis=0))[:rank] == pytest.approx(np.eye(basis.rows)[:rank], abs=1e-7)


@pytest.mark.parametrize("name", ["penguins", "wind", "katrina", "elnino"])
@pytest.mark.parametrize("rows", [3, None])
def test_the_axes_of_any_pca_are_attainable(name, rows):
    data = getattr(datasets, name)().values[:rows]
    for form in ("euclidean", "standardized"):
        assert is_attainable(data, numeric.pca(data, form).axes)


def test_axes_from_another_library_are_attainable_in_either_order_and_precision():
    data = datasets.penguins().values
    axes = np.linalg.eigh(np.cov(data.T))[1]
    assert is_attainable(data, axes)
    assert is_attainable(data, axes[:, ::-1].astype(np.float32))
    assert not is_attainable(data, axes.round(4))


@pytest.mark.parametrize("length", [1e-200, 1e200])
def test_the_lengths_of_the_columns_do_not_matter(length):
    covariance = Covariance([[4, 0], [0, 1]])
    assert is_attainable(covariance, length * np.array([[1, 4], [1, -1]]))
    assert is_attainable(covariance, length * np.array([[1, 1], [1, -1]])).correlated == (0, 1)


def test_irrational_exact_axes_are_attainable():
    covariance = Covariance([[2, 1], [1, 1]])
    assert is_attainable(covariance, exact.pca(covariance).directions)


def test_a_correlation_that_floats_cannot_see_counts_in_exact_input():
    tiny = sympy.Rational(1, 10**30)
    assert is_attainable(Covariance([[1, tiny], [tiny, 1]]), np.eye(2, dtype=int)).correlated == (0, 1)
    assert is_attainable(Covariance([[1, 1e-6], [1e-6, 1]]), np.eye(2)).correlated == (0, 1)


@pytest.mark.parametrize("kind", [int, float])
def test_the_pair_named_is_the_most_strongly_correlated(kind):
    found = is_attainable(Covariance([[10**4, 20, 0], [20, 2, 1], [0, 1, 2]]), np.eye(3, dtype=kind))
    assert found.correlated == (1, 2)
    assert "scores 1 and 2 (counting from 0) have covariance 1," in repr(found)


@pytest.mark.parametrize("kind", [int, float])
def test_a_constant_score_must_come_last(kind):
    found = is_attainable(Covariance([[0, 0], [0, 1]]), np.eye(2, dtype=kind))
    assert (bool(found), found.form, found.correlated) == (False, None, None)
    assert "score 0 (counting from 0) is constant" in found.summary


def test_with_symbols_the_verdict_is_for_all_but_special_values():
    a = sympy.Symbol("a", positive=True)
    covariance = Covariance(sympy.diag(a, 1))
    assert is_attainable(covariance, [[1, a], [1, -1]])
    found = is_attainable(covariance, [[1, 4], [1, -1]])
    assert found.correlated == (0, 1)
    assert "special values" in found.summary


def test_the_rows_of_a_named_basis_are_matched_to_the_columns():
    table = datasets.penguins()
    assert is_attainable(table, pd.DataFrame(numeric.pca(table).axes, index=table.columns)[::-1])


@pytest.mark.parametrize(
    ("basis", "message"),
    [
        ([[1], [1]], "2 vectors of 2 entries.*use steer"),
        ([[1, 2], [2, 4]], "singular"),
        ([[1, 2], [2, 4.0]], "singular"),
    ],
)
def test_what_is_not_a_basis_is_refused(basis, message):
    with pytest.raises(PCAError, match=message):
        is_attainable(Covariance([[4, 0], [0, 1]]), basis)


@pytest.mark.parametrize("entry", [1, 1e-17])
def test_nothing_is_small_in_a_constant_column(entry):
    found = is_attainable(Covariance(np.diag([1.0, 0])), [[1, 0], [entry, 1]])
    assert found.correlated == (0, 1)
    assert "moves a constant coordinate" in found.summary
