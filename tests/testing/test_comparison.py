"""`assert_same_pca` allows what PCA leaves free, and nothing else."""

import numpy as np
import pytest
from hypothesis import given, settings
from sklearn.decomposition import PCA

from pcatheory import Covariance, PCAError, datasets, exact, numeric
from pcatheory.sklearn import PCA as OurEstimator
from pcatheory.testing import assert_same_pca, cases
from tests.testing.right_pcas import as_data_frames, by_eigh, by_gram, by_svd, covariance, with_divisor_n

ROWS = np.random.default_rng(0).normal(size=(30, 3)) @ [[3, 1, 0], [0, 2, 1], [1, 0, 1]]
VALUES, AXES = by_svd(ROWS)


def rotated(angle, first=0, second=1):
    rotation = np.eye(3)
    rotation[np.ix_([first, second], [first, second])] = np.array([[1, -1], [1, 1]]) * [
        [np.cos(angle), np.sin(angle)],
        [np.sin(angle), np.cos(angle)],
    ]
    return AXES @ rotation


def differs(a, b, words, **options):
    with pytest.raises(AssertionError, match=words):
        assert_same_pca(a, b, **options)
    with pytest.raises(AssertionError):
        assert_same_pca(b, a, **options)


def test_every_kind_of_result_equals_every_other():
    results = [
        numeric.pca(ROWS),
        numeric.pca(ROWS, digits=20).keep(2),
        exact.pca(ROWS).keep(1),
        PCA(svd_solver="full").fit(ROWS),
        PCA(2, whiten=True).fit(ROWS.astype(np.float32)),
        OurEstimator(2).fit(ROWS),
        (VALUES.tolist(), (AXES * [-1, 1j, 1]).tolist()),
        (VALUES[0], AXES[:, 0]),
        by_eigh(ROWS.astype(np.float32)),
        as_data_frames(ROWS),
    ]
    for a in results:
        for b in results:
            assert_same_pca(a, b)


@settings(max_examples=25)
@given(cases())
def test_ties_and_zeros_may_come_in_any_basis(case):
    for solver in (by_svd, by_eigh):
        assert_same_pca(case, solver(case.rows))
        assert_same_pca(by_svd(case.rows), solver(case.rows), atol=1e-20)
    assert_same_pca(by_gram(case.rows), case)


def test_a_pca_of_scaled_columns_is_pointed_to_the_loadings(layer):
    frame, scaled = layer.pca(ROWS, "standardized"), by_svd(ROWS / ROWS.std(axis=0, ddof=1))
    differs(scaled, frame, r"They agree if the frame is given as \(frame.eigenvalues, frame.loadings\)")
    differs(frame, (VALUES, AXES), "is allowed.$")


def test_a_bare_matrix_is_not_read_as_a_pair():
    with pytest.raises(PCAError, match="not a pair"):
        assert_same_pca(np.ones((2, 1)), np.ones((2, 1)))


def test_the_tolerance_of_an_axis_follows_from_its_gap():
    assert_same_pca(([2, 2 - 1e-7, 1], AXES), ([2, 2 - 1e-7, 1], rotated(1e-3)))
    differs(
        ([2, 2 - 1e-7, 1], AXES), ([2, 2 - 1e-7, 1], rotated(1e-3, 1, 2)), "axis 1 of b leans toward axis 2"
    )
    differs((VALUES, AXES), (VALUES, rotated(1e-6)), "leans")
    assert_same_pca((VALUES, AXES), (VALUES, rotated(1e-6)), rtol=1e-5)
    assert_same_pca((VALUES, AXES), (VALUES.astype(np.float32), rotated(1e-6)))


def test_a_cut_may_pass_through_a_tie_that_one_side_knows():
    frame = numeric.pca(Covariance(AXES * [2, 2, 1] @ AXES.T))
    with pytest.warns(UserWarning, match="tie"):
        assert_same_pca(frame.keep(1), ([2], rotated(1)[:, :1]))
    assert_same_pca(([2, 2, 1], AXES), ([2], rotated(1)[:, :1]))
    differs(([2], AXES[:, :1]), ([2], rotated(1)[:, :1]), "compare more axes")
    differs(([2, 2], AXES[:, :2]), ([2, 2], rotated(1e-3, 1, 2)[:, :2]), "lies outside")


def test_small_eigenvalues_count_beside_large_ones():
    differs(([1e6, 1, 0], AXES), ([1e6, 1.0001, 0], AXES), "eigenvalue 1 is 1 in a and 1.0001 in b")
    differs(([1e-30, 0, 0], AXES), ([2e-30, 0, 0], AXES), "eigenvalue 0")


def test_forms_of_any_signature_and_units_are_compared():
    table, c = datasets.katrina(), 299_792_458
    form = np.diag([1, 1, -(c**2)])
    frame = numeric.pca(table, form)
    assert_same_pca(exact.pca(table, form), frame.keep(1, 1))
    differs(frame, numeric.pca(table, np.diag([1, 1, -4 * c**2])), "eigenvalue 2")
    frame = numeric.pca(ROWS, "minkowski")
    differs(frame, (frame.eigenvalues, frame.coaxes.T), "leans")


@pytest.mark.parametrize(
    ("other", "words"),
    [
        (with_divisor_n(ROWS), "All differ by the factor 0.966667"),
        ((VALUES, AXES.T), "if one is transposed"),
        (np.linalg.eigh(covariance(ROWS)), "of b are not in decreasing order"),
        ((VALUES[1:], AXES[:, 1:]), "eigenvalue 0"),
        ((VALUES, 2 * AXES), "axis 0 of b is 2 times as long"),
        ((VALUES, 0 * AXES), "0 times as long"),
        ((VALUES * np.nan, AXES), "b holds NaN"),
        ((VALUES[:2], AXES[:, :2].T), "Axes go in columns"),
        ((VALUES[:2], np.eye(2)), "those of b have 2"),
        ((VALUES[:0], AXES[:, :0]), "b has no axes"),
    ],
)
def test_the_message_says_what_differs(other, words):
    differs((VALUES, AXES), other, words)


def test_a_tie_must_be_orthogonal_and_a_null_axis_null():
    differs(([2, 2], np.eye(2)), ([2, 2], [[1, 0.6], [0, 0.8]]), "inner product 0.6")
    differs(([2, 0, 0], AXES), ([2, 0], AXES[:, [0, 0]]), "leans")


@pytest.mark.parametrize(
    ("other", "options"), [(PCA(), {}), (None, {}), ("ab", {}), ((VALUES, AXES), {"rtol": -1})]
)
def test_what_is_no_result_is_an_error_and_not_a_difference(other, options):
    with pytest.raises(PCAError):
        assert_same_pca((VALUES, AXES), other, **options)
