import pickle

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from pcatheory import Form, PCAError, numeric
from tests.numeric.test_leading import SHAPES, planted
from tests.numeric.test_sparse import table as sparse_table
from tests.support.layers import assert_close

pytest.importorskip("sklearn")
from sklearn import datasets, decomposition
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from pcatheory.sklearn import PCA

WINE, CLASSES = datasets.load_wine(return_X_y=True, as_frame=True)
ATTRIBUTES = [
    "components",
    "explained_variance",
    "explained_variance_ratio",
    "singular_values",
    "mean",
    "noise_variance",
]
COLLINEAR = np.array([[0, 0, 0], [1, 1, 2], [2, 4, 6], [3, 2, 5], [4, 2, 6], [0, 4, 4]])


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("estimator", [PCA(), PCA(1, whiten=True), PCA(0.8)], ids=repr)
def test_scikit_learns_own_checks_pass(estimator):
    assert {result["status"] for result in check_estimator(estimator)} <= {"passed", "skipped"}


@pytest.mark.parametrize("whiten", [False, True])
@pytest.mark.parametrize("count", [None, 0, 3, 0.9999])
def test_attributes_and_scores_are_scikit_learns_with_their_signs(count, whiten):
    ours, theirs = PCA(count, whiten=whiten), decomposition.PCA(count, whiten=whiten, svd_solver="full")
    assert_close(ours.fit_transform(WINE), theirs.fit(WINE).transform(WINE))
    for name in (*ATTRIBUTES, "n_components", "n_samples", "n_features_in"):
        np.testing.assert_allclose(getattr(ours, f"{name}_"), getattr(theirs, f"{name}_"), 1e-9, 1e-10)
    assert ours.get_feature_names_out().tolist() == theirs.get_feature_names_out().tolist()
    if count != 0:
        assert_close(
            ours.inverse_transform(ours.transform(WINE)), theirs.inverse_transform(theirs.transform(WINE))
        )


def test_wide_data_keep_as_many_axes_as_samples():
    rows = np.random.default_rng(0).normal(size=(8, 100_000))
    ours, theirs = PCA().fit(rows), decomposition.PCA(svd_solver="full").fit(rows)
    assert_close(ours.components_[:7], theirs.components_[:7])
    assert_close(ours.components_ @ ours.components_.T, np.eye(8))
    assert_close(PCA(3).fit(rows).noise_variance_, theirs.explained_variance_[3:].mean())


@pytest.mark.parametrize("output", ["pandas", "polars"])
def test_it_works_in_a_pipeline_and_pickles(output):
    pytest.importorskip(output)
    pipeline = make_pipeline(PCA(2, form="standardized"), LogisticRegression()).set_output(transform=output)
    pipeline = pickle.loads(pickle.dumps(pipeline.fit(WINE, CLASSES)))
    scores = pipeline[:1].transform(WINE)
    assert list(scores.columns) == ["pca0", "pca1"]
    assert pipeline.score(WINE, CLASSES) > 0.95
    usual = make_pipeline(StandardScaler(), decomposition.PCA(2)).fit_transform(WINE)
    assert_close(scores.to_numpy(), usual * np.sqrt(177 / 178))


def test_sample_weight_counts_repeats():
    counts = np.arange(len(WINE)) % 4
    weighted, repeated = PCA(5).fit(WINE, sample_weight=counts), PCA(5).fit(WINE.to_numpy().repeat(counts, 0))
    for name in ATTRIBUTES:
        assert_close(getattr(weighted, f"{name}_"), getattr(repeated, f"{name}_"))


@pytest.mark.parametrize("rows", [COLLINEAR, (COLLINEAR / 10).astype("f4"), COLLINEAR / 10 + [1e7, 0, 1e7]])
def test_whitening_never_divides_by_rounding_noise(rows):
    estimator = PCA(whiten=True).fit(rows)
    assert_close(estimator.transform(rows).std(axis=0, ddof=1), [1, 1, 0], 1e-6)
    point = rows[:1] + np.array([0, 0, 1])
    assert_close(abs(estimator.transform(point)[0, 2]), 3**-0.5, 1e-6)
    assert_close(estimator.inverse_transform(estimator.transform(point)), point)


def test_other_forms_keep_the_axes_of_most_variance():
    rows, form = np.random.default_rng(0).normal(size=(50, 4)) * [1, 5, 9, 3], Form.diagonal([1, 1, 0, -1])
    estimator = clone(PCA(2, form=form)).fit(rows)
    assert estimator.frame_.kinds == ("space", "time")
    assert_close(estimator.transform(rows), numeric.pca(rows, form).keep(1, 1).scores(rows))
    assert PCA(form=form).fit(rows).n_components_ == 3


@pytest.mark.parametrize(
    ("use", "reason"),
    [
        (lambda: PCA().fit(COLLINEAR * 1j), "Complex data not supported"),
        (lambda: PCA(form=[[2, 1j], [-1j, 2]]).fit(COLLINEAR[:, :2]), "Complex data not supported"),
        (lambda: PCA(4).fit(COLLINEAR), "from 0 to 3"),
        (lambda: PCA("mle").fit(COLLINEAR), "n_components must be"),
        (lambda: PCA(whiten="no").fit(COLLINEAR), "whiten must be"),
        (lambda: PCA().fit(COLLINEAR, sample_weight=[0.1] * 6), "more than 1 sample"),
        (lambda: PCA().fit(WINE.assign(ash=np.nan)), "column 'ash'"),
        (lambda: PCA().fit(np.ma.masked_equal(COLLINEAR, 5)), "masked"),
    ],
)
def test_bad_input_is_refused(use, reason):
    with pytest.raises(ValueError, match=reason) as caught:
        use()
    assert isinstance(caught.value, PCAError) or "Complex" in reason


def test_each_column_of_a_data_frame_keeps_its_own_precision():
    times = WINE[:3].assign(t=17 * 10**17 + np.array([0, 10, 30]))[["t", "ash"]]
    assert_close(PCA().fit(times).explained_variance_.sum(), 700 / 3 + times["ash"].var())
    assert_close(PCA(whiten=True).fit_transform(times).std(axis=0, ddof=1), [1, 1])
    narrow = WINE[["ash", "hue"]].astype("float32")
    mixed = narrow.assign(both=narrow.sum(axis=1), wide=WINE["alcohol"])
    assert_close(PCA(whiten=True).fit_transform(mixed).std(axis=0, ddof=1), [1, 1, 1, 0], 1e-6)


@pytest.mark.parametrize("count", [None, 0, 1, 5, 0.9999])
def test_the_probabilistic_model_is_scikit_learns(count):
    rows = StandardScaler().fit_transform(WINE) + 3
    ours, theirs = PCA(count).fit(rows[::2]), decomposition.PCA(count, svd_solver="full").fit(rows[::2])
    for name in ("get_covariance", "get_precision"):
        assert_close(getattr(ours, name)(), getattr(theirs, name)(), 1e-12)
    assert_close(ours.score_samples(rows), theirs.score_samples(rows), 1e-12)
    assert ours.score(rows, CLASSES) == pytest.approx(theirs.score(rows), rel=1e-12)


def test_the_model_of_wide_data_is_scikit_learns():
    rows = np.random.default_rng(0).normal(size=(12, 30))
    ours, theirs = PCA(3).fit(rows), decomposition.PCA(3, svd_solver="full").fit(rows)
    assert_close(ours.get_precision(), theirs.get_precision())
    assert_close(ours.score_samples(rows), theirs.score_samples(rows))


@pytest.mark.parametrize("whiten", [False, True])
@pytest.mark.parametrize("count", [1, 4])
@pytest.mark.parametrize("form", ["euclidean", "standardized", np.eye(4) + 1, Form.inverse_of(np.eye(4) + 1)])
def test_the_model_is_a_gaussian_with_the_kept_variances_under_any_definite_form(form, count, whiten):
    rows = WINE.iloc[:, :4]
    estimator = PCA(count, form=form, whiten=whiten).fit(rows)
    covariance, whole = estimator.get_covariance(), numeric.pca(rows, form)
    variances = [*whole.eigenvalues[:count], *[estimator.noise_variance_] * (4 - count)]
    assert_close(whole.coaxes @ covariance @ whole.coaxes.T, np.diag(variances), 1e-12)
    assert_close(estimator.get_precision() @ covariance, np.eye(4), 1e-12)
    assert_close(estimator.score_samples(rows), multivariate_normal(rows.mean(), covariance).logpdf(rows))


def test_cross_validation_chooses_the_planted_rank():
    random = np.random.default_rng(0)
    rows = random.normal(size=(300, 3)) @ random.normal(size=(3, 12)) + 0.3 * random.normal(size=(300, 12))
    assert GridSearchCV(PCA(), {"n_components": range(7)}).fit(rows).best_params_ == {"n_components": 3}


@pytest.mark.parametrize(
    ("estimator", "reason"),
    [(PCA(), "no likelihood"), (PCA(2), "no likelihood"), (PCA(1, form="minkowski"), "positive definite")],
    ids=repr,
)
def test_a_model_without_a_density_says_why(estimator, reason):
    estimator.fit(COLLINEAR)
    for use in (estimator.get_precision, lambda: estimator.score(COLLINEAR)):
        with pytest.raises(PCAError, match=reason):
            use()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("noise", [0, 1e-10, 1e-5])
def test_a_count_computes_only_its_axes_and_still_knows_the_noise(shape, noise):
    rows, values, _ = planted(shape, lambda k: np.where(k < 4, 1 / (1 + k), noise * (1 + 1 / (1 + k))))
    estimator = PCA(4).fit(rows)
    assert "frame" not in vars(estimator.frame_._postponed)
    assert estimator.noise_variance_ == pytest.approx(values[4:].sum() / (min(rows.shape) - 4), 1e-10, 0)
    assert_close(estimator.explained_variance_ratio_, values[:4] / values.sum(), 1e-13)
    counts = np.arange(len(rows)) % 20 > 0
    weighted, repeated = (
        PCA(4).fit(rows, sample_weight=2 * counts),
        PCA(4).fit(rows.repeat(2 * counts, axis=0)),
    )
    assert weighted.noise_variance_ == pytest.approx(repeated.noise_variance_, 1e-9, 0)


def test_sparse_rows_are_fitted_transformed_and_scored():
    rows = sparse_table(600, 400)
    ours, theirs = PCA(3).fit(rows), decomposition.PCA(3, svd_solver="full").fit(rows.toarray())
    assert_close(ours.transform(rows), theirs.transform(rows.toarray()))
    assert_close(ours.score_samples(rows), theirs.score_samples(rows.toarray()))
