"""Each layer finds the answer that a problem was built from."""

import numpy as np
import pytest
import sympy
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from pcatheory import Covariance, NoEigenbasisError, exact, numeric, testing
from pcatheory.testing.problems.tables import binary
from tests.support.layers import assert_close, given_to, projector, rounded
from tests.support.planted import SIGNS, floats, problems


def solve(layer, problem, from_rows, **options):
    rows, covariance, form, mean = (
        given_to(layer, m) for m in (problem.rows, problem.covariance, problem.form, problem.mean)
    )
    return layer.pca(rows if from_rows else Covariance(covariance, mean), form, ddof=0, **options)


def assert_finds(frame, problem, tolerance=1e-9):
    basis, dual, frame = floats(problem.basis), floats(problem.dual), rounded(frame)
    assert frame.kinds == problem.kinds
    assert frame.signature == tuple(map(problem.kinds.count, SIGNS))
    assert frame.ties == tuple(g for g in problem.groups if len(g) > 1 and problem.kinds[g[0]] != "kernel")
    assert frame.split_is_unique == (not (problem.constant_axes("space") and problem.constant_axes("time")))
    assert_close(frame.eigenvalues, problem.eigenvalues, tolerance)
    assert [value == 0 for value in frame.eigenvalues] == [value == 0 for value in problem.eigenvalues]
    # Judged in the planted basis, so that no coordinate hides behind a small unit.
    assert_close(dual @ floats(frame.mean), (dual @ floats(problem.mean))[:, 0], tolerance)
    for group in problem.groups:
        if problem.eigenvalues[group[0]]:
            expected = np.diag(np.isin(range(len(basis)), group) * 1.0)
            assert_close(dual @ projector(frame, group) @ basis, expected, tolerance)


@given(problems(), st.booleans())
def test_the_planted_answer_is_found(layer, problem, from_rows):
    assert_finds(solve(layer, problem, from_rows), problem)


@given(problems(), st.booleans())
def test_the_exact_answer_is_exact_and_verifies(problem, from_rows):
    frame = solve(exact, problem, from_rows)
    assert list(frame.eigenvalues) == problem.eigenvalues
    assert frame.covariance == Covariance(problem.covariance, problem.mean)
    assert frame.verify()


@given(problems(), st.booleans())
def test_mpmath_finds_it_to_all_its_digits(problem, from_rows):
    data = problem.rows if from_rows else Covariance(problem.covariance, problem.mean)
    frame = numeric.pca(data, problem.form, ddof=0, digits=40)
    assert_finds(frame, problem, 1e-11)
    assert all(
        abs(a * b.q - b.p) < 1e-37 * b.q for a, b in zip(frame.eigenvalues, problem.eigenvalues, strict=True)
    )


@given(testing.cases() | testing.cases("any"))
def test_the_public_cases_are_solved(layer, case):
    # The exact layer would read a float as the decimal that it prints as.
    rows, form = (binary(matrix) if layer is exact else matrix for matrix in (case.rows, case.form))
    frame = layer.pca(rows, form)
    assert frame.kinds == case.kinds
    testing.assert_same_pca(case, frame)


@given(st.integers(0, 3), st.data())
def test_a_covariance_of_rank_r_has_r_axes_that_vary(layer, rank, data):
    covariance = data.draw(testing.covariances(rank, exact=layer is exact))
    form = data.draw(
        testing.forms("definite", columns=covariance.dimension, mixed_units=False, exact=layer is exact)
    )
    assert np.count_nonzero(rounded(layer.pca(covariance, form)).eigenvalues) == rank


@given(problems(light=True), st.booleans())
def test_a_light_like_span_is_refused_with_its_witness(layer, problem, from_rows):
    with pytest.raises(NoEigenbasisError) as caught:
        solve(layer, problem, from_rows)
    seen = np.array([kind != "kernel" for kind in problem.kinds])
    witness, ray = (floats(problem.dual) @ floats(v).ravel() for v in (caught.value.witness, problem.ray))
    scale = np.vdot(ray, witness) / 2
    assert_close((witness / scale)[seen], ray[seen], 1e-6)
    if layer is exact:
        span = problem.covariance
        assert (
            span.row_join(sympy.Matrix(caught.value.witness)).rank(simplify=sympy.expand)
            == problem.spreads.cols
        )


@pytest.mark.slow
@pytest.mark.parametrize(
    "feature",
    [
        lambda p: any(len(g) > 1 and p.eigenvalues[g[0]] for g in p.groups),
        lambda p: p.rows.rows < p.rows.cols and any(p.eigenvalues),
        lambda p: p.form.has(sympy.I) and p.covariance.has(sympy.I),
        lambda p: p.constant_axes("space") and p.constant_axes("time"),
        lambda p: set(p.kinds) == set(SIGNS) and not p.form.is_diagonal(),
    ],
    ids=["tie", "wide", "complex", "split", "dense degenerate"],
)
def test_the_strategy_reaches_the_hard_cases(feature):
    assert feature(find(problems(), feature, settings=settings(max_examples=300, phases=[Phase.generate])))
