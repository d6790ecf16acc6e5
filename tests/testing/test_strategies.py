"""The strategies keep their promises, reach the hard cases often, and shrink to small integers."""

import numpy as np
import pytest
from hypothesis import Phase, find, given, settings

from pcatheory import PCAError, numeric
from pcatheory.testing import cases, covariances, forms, samples

few = settings(max_examples=12)


def drawn(strategy, count):
    found = []
    settings(max_examples=count, phases=[Phase.generate])(
        given(strategy)(lambda value: found.append(value))
    )()
    return found


def spreads(rows):
    return [size for size in abs(rows - rows.mean(axis=0)).max(axis=0) if size > 1e-12]


def is_skewed(rows):
    y = (rows - rows.mean(axis=0)).real
    return bool(((y**3).mean(axis=0) ** 2 > 0.1 * (y**2).mean(axis=0) ** 3 + 1e-60).any())


def has_tie(values):
    values = np.sort(values[abs(values) > 1e-9 * abs(values).max()])
    return np.isclose(values[1:], values[:-1], rtol=1e-9, atol=0).any()


OF_TABLES = {
    "ties": lambda rows: has_tie(np.linalg.svd(rows - rows.mean(axis=0))[1]),
    "deficient rank": lambda rows: np.linalg.matrix_rank(rows - rows[0]) < min(len(rows) - 1, rows.shape[1]),
    "wide": lambda rows: len(rows) < rows.shape[1],
    "one column": lambda rows: rows.shape[1] == 1,
    "repeated rows": lambda rows: len(np.unique(rows, axis=0)) < len(rows),
    "skewed": is_skewed,
    "complex": np.iscomplexobj,
    "mixed units": lambda rows: max(spreads(rows), default=0) > 100 * min(spreads(rows), default=1),
}
OF_MATRICES = {
    "ties": lambda matrix: has_tie(np.linalg.eigvalsh(matrix)),
    "deficient rank": lambda matrix: numeric.signature(matrix).kernel > 0,
    "one column": lambda matrix: len(matrix) == 1,
    "complex": np.iscomplexobj,
    "mixed units": lambda matrix: abs(matrix).max() > 1e4 * abs(matrix[matrix != 0]).min(initial=1e99),
}
MEASURED = {
    "samples": (samples(), OF_TABLES),
    "cases": (cases().map(lambda case: case.rows), OF_TABLES),
    "cases of any form": (
        cases("any").map(lambda case: case.rows),
        {k: v for k, v in OF_TABLES.items() if k != "ties"},
    ),
    "covariances": (covariances().map(np.asarray), OF_MATRICES),
    "forms": (forms().map(np.asarray), {k: v for k, v in OF_MATRICES.items() if k != "ties"}),
}


def frequencies(name, count):
    strategy, traits = MEASURED[name]
    examples = drawn(strategy, count)
    return {trait: np.mean([*map(has, examples)]) for trait, has in traits.items()}


@pytest.mark.parametrize(
    "name", ["samples", *(pytest.param(n, marks=pytest.mark.slow) for n in [*MEASURED][1:])]
)
def test_each_hard_case_is_at_least_one_example_in_twenty(name):
    found = frequencies(name, 200)
    assert min(found.values()) >= 0.05, found


@few
@given(forms((2, 1, 1)), forms("definite"), forms("indefinite", columns=3))
def test_a_form_has_its_signature(given_counts, definite, indefinite):
    assert numeric.signature(given_counts) == (2, 1, 1)
    assert numeric.signature(definite)[1:] == (0, 0)
    assert numeric.signature(indefinite) in [(2, 1, 0), (1, 2, 0)]


@few
@given(covariances(2), covariances(0, columns=2))
def test_a_covariance_has_its_rank(covariance, zero):
    assert numeric.signature(covariance.matrix)[:2] == (2, 0)
    assert zero.matrix.tolist() == [[0, 0], [0, 0]]


@few
@given(samples(3, 4, complex_entries=False, mixed_units=False))
def test_a_table_has_its_shape_and_whole_entries(rows):
    assert (rows.shape, rows.dtype) == ((3, 4), float)
    assert not (rows % 1).any()


@pytest.mark.parametrize("ddof", [0, 1])
def test_a_case_meets_the_definition_by_numpy_alone(ddof):
    for case in drawn(cases("any", ddof=ddof, mixed_units=False), 12):
        covariance = np.atleast_2d(np.cov(case.rows.T, ddof=ddof))
        np.testing.assert_allclose(
            covariance @ case.form @ case.axes, case.axes * case.eigenvalues, atol=1e-7
        )
        np.testing.assert_allclose(case.rows.mean(axis=0), case.mean, atol=1e-9)
        np.testing.assert_allclose(
            ((case.rows - case.mean) @ case.coaxes.T).var(0, ddof=ddof), case.variances
        )


@pytest.mark.slow
def test_examples_shrink_to_small_integers():
    quick = settings(phases=[Phase.generate, Phase.shrink])
    rows = find(samples(), lambda rows: np.linalg.matrix_rank(rows - rows[0]) > 1, settings=quick)
    # Hypothesis minimizes draws, not rows, and the four corners of a square take fewer than a triangle.
    assert rows.shape in [(3, 2), (4, 2)]
    assert set(rows.flat) <= {-1, 0, 1}
    case = find(cases(), lambda case: len(case.kinds) > 1, settings=quick)
    assert set(case.rows.flat) <= {-1, 0, 1}


@pytest.mark.parametrize(
    "build",
    [
        lambda: forms((0, 0)),
        lambda: forms("minkowski"),
        lambda: forms((1, 1), columns=3),
        lambda: forms("indefinite", columns=1),
        lambda: covariances(3, columns=2),
        lambda: covariances(-1),
        lambda: samples(1),
        lambda: cases(ddof=2),
    ],
)
def test_an_impossible_request_is_refused_at_once(build):
    with pytest.raises(PCAError):
        build()
