import numpy as np
import pytest
from scipy.stats import ortho_group
from sklearn.datasets import load_iris

from pcatheory import Covariance, Form, PCAError, analysis, datasets, exact, numeric
from tests.support.layers import assert_close

IRIS = load_iris().data


def criterion(loadings):
    return (loadings**2 / (loadings**2).sum(axis=1, keepdims=True)).var(axis=0).sum()


@pytest.mark.parametrize("layer", [numeric, exact])
def test_iris_has_the_figures_of_r(layer):
    frame = layer.pca(IRIS, "standardized")
    two = analysis.varimax(frame.keep(2))
    assert_close(two.loadings[:, 0], [0.9593030170, -0.1445840966, 0.9442042138, 0.9324373262])
    assert_close(two.rotation, [[0.9444872180, -0.3285481623], [0.3285481623, 0.9444872180]])
    three = analysis.varimax(frame.keep(3)).loadings
    assert_close(abs(three[0]), [0.5475199862, 0.007609501788, 0.83591252389])
    assert_close(abs(three[3]), [0.8962699731, 0.197570252443, 0.38985519902])


@pytest.mark.parametrize("form", ["euclidean", "minkowski", Form.diagonal([1, 1, 1, 0]), np.eye(4) + 1])
def test_the_loadings_are_correlations_with_uncorrelated_factors(form):
    kept = numeric.pca(IRIS, form).keep(2)
    found = analysis.varimax(kept)
    factors = kept.scores(IRIS) / np.sqrt(kept.variances) @ found.rotation
    assert_close(np.cov(factors.T), np.eye(len(kept.variances)))
    assert_close(found.loadings, np.corrcoef(IRIS.T, factors.T)[:4, 4:])


@pytest.mark.parametrize(("width", "count"), [(2, 2), (3, 2), (3, 3), (8, 2), (8, 3)])
@pytest.mark.parametrize("form", ["euclidean", "standardized"])
def test_no_other_rotation_is_better(width, count, form):
    """R's own iteration stalls for two columns."""
    random = np.random.default_rng(0)
    for _ in range(5):
        rows = random.normal(size=(30, width)) @ random.normal(size=(width, width))
        found = analysis.varimax(numeric.pca(rows, form).keep(count)).loadings
        rivals = ortho_group.rvs(count, 200, random_state=random)
        assert max(criterion(found @ rival) for rival in rivals) < criterion(found) + 1e-3


def test_two_blocks_of_columns_get_a_factor_each():
    blocks = np.kron([[1, 0.3], [0.3, 1]], np.full((3, 3), 0.8)) + 0.2 * np.eye(6)
    loadings = abs(analysis.varimax(numeric.pca(Covariance(blocks)).keep(2)).loadings)
    assert sorted(loadings.argmax(axis=1)) == [0, 0, 0, 1, 1, 1]
    assert loadings.min(axis=1).max() < 0.15


def test_a_constant_column_changes_nothing():
    padded = analysis.varimax(numeric.pca(np.column_stack([IRIS, np.ones(150)])).keep(2))
    assert_close(padded.loadings, [*analysis.varimax(numeric.pca(IRIS).keep(2)).loadings, [0, 0]])


def test_one_axis_is_left_as_it_is():
    kept = numeric.pca(IRIS).keep(1)
    assert_close(analysis.varimax(kept).loadings, analysis.correlations(kept))


def test_what_cannot_be_rotated_gets_an_error():
    with pytest.raises(PCAError, match="these are complex"):
        analysis.varimax(numeric.pca(datasets.wind()).keep(2))
    with pytest.raises(PCAError, match="variance 0"):
        analysis.varimax(numeric.pca([[1, 2], [2, 4]]))
