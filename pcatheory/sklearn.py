"""PCA under any form, as a scikit-learn transformer. It needs the extra `sklearn`.

`PCA` here can stand in for `sklearn.decomposition.PCA` in a pipeline. It also takes a `form`, the rule for
lengths and angles, so `PCA(form="standardized")` needs no scaler before it.
"""

from __future__ import annotations  # so that `help` shows the short names of the types

import numbers
from typing import Any, Self, cast

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import _safe_indexing
from sklearn.utils.validation import _check_sample_weight, check_array, check_is_fitted, validate_data

from pcatheory._support.arguments import ArrayLike, FormLike, Real
from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory.core.frame import deviations
from pcatheory.numeric.fitting import fit
from pcatheory.numeric.forms import factor_of
from pcatheory.numeric.frame import NumericFrame
from pcatheory.numeric.leading.frame import LeadingFrame
from pcatheory.numeric.probabilistic import Gaussian

__all__ = ["PCA"]


class PCA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """`numeric.pca` with the conventions of `sklearn.decomposition.PCA`.

    It keeps the axes of most variance, whatever their kind, and never an axis in the form's kernel. By
    scikit-learn's rules it takes no complex numbers.

    Parameters
    ----------
    n_components
        How many axes to keep: a count, a fraction of the variance between 0 and 1, or None for
        min(samples, features). With a count, the other axes are not computed.
    form
        A `Form`, a matrix, "euclidean", "standardized" or "minkowski".
    whiten
        Whether to divide each score by its standard deviation. A score that varies only by the rounding of
        the entries is left as it is.

    Attributes
    ----------
    frame_
        The frame of the axes that were kept.
    components_
        The frame's coaxes, as rows: the scores are `(X - mean_) @ components_.T`. Under the Euclidean form
        they are the axes themselves.
    mean_
        The mean of the rows.
    explained_variance_
        The variance of each score.
    explained_variance_ratio_
        The frame's shares: each variance over the total of its own kind.
    singular_values_
        For each axis, the square root of the sum of its squared scores.
    noise_variance_
        The mean variance of the axes left out, among those that could have been kept.
    n_components_
        The number of axes that were kept.
    n_samples_
        The number of rows, or the sum of their weights.

    Examples
    --------
    >>> PCA(1).fit_transform([[0, 0], [3, 4], [6, 8]]).round(9).ravel().tolist()
    [-5.0, 0.0, 5.0]
    """

    frame_: NumericFrame
    components_: Array
    mean_: Array
    explained_variance_: Array
    explained_variance_ratio_: Array
    singular_values_: Array
    noise_variance_: float
    n_components_: int
    n_samples_: float

    def __init__(
        self, n_components: Real | None = None, *, form: FormLike = "euclidean", whiten: bool = False
    ) -> None:
        self.n_components = n_components
        self.form = form
        self.whiten = whiten

    def fit(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | Real | None = None) -> Self:
        """Find the principal axes of `X`.

        Parameters
        ----------
        X
            A table with one sample in each row.
        y
            It is ignored, and is here because a pipeline passes it.
        sample_weight
            How many times each row counts. A row of weight 3 counts as three rows, unlike in `numeric.pca`,
            where weights are relative.

        Returns
        -------
        PCA
            This estimator, fitted.
        """
        if not isinstance(self.whiten, bool | np.bool_):
            raise PCAError(f"whiten must be True or False, not {self.whiten!r}.")
        rows = self._read(X, reset=True)
        count, weights, ddof = _frequency_weights(rows, sample_weight)
        most = min(int(np.ceil(count)), rows.shape[1])
        is_count = isinstance(self.n_components, numbers.Integral) and 0 <= int(self.n_components) <= most
        least = int(cast(int, self.n_components)) if is_count else None
        found = fit(rows, self.form, weights, ddof, center=True, digits=None, least=least)
        frame = _kept(found, self.n_components, most)
        self.frame_ = frame
        self.n_samples_ = count
        self.n_components_ = len(frame.kinds)
        self.components_ = frame.coaxes.copy()
        self.mean_ = frame.mean.copy()
        self.explained_variance_ = frame.variances.copy()
        self.explained_variance_ratio_ = frame.shares.copy()
        self.singular_values_ = np.sqrt(frame.variances) * np.sqrt(count - 1)
        left_out = min(most, frame.signature.space + frame.signature.time) - self.n_components_
        self.noise_variance_ = _dropped_variance(frame, rows, weights, count) / max(1, left_out)
        self._deviations = _whitening_deviations(frame, rows)
        return self

    def transform(self, X: ArrayLike) -> Array:
        """The scores of `X` on the axes that were kept.

        Parameters
        ----------
        X
            A table with the columns that `fit` was given.

        Returns
        -------
        ndarray
            A row for each sample and a column for each axis. `set_output` can make it a data frame.
        """
        check_is_fitted(self)
        scores = self.frame_.scores(self._read(X, reset=False))
        return np.asarray(scores / self._deviations if self.whiten else scores)

    def inverse_transform(self, X: ArrayLike) -> Array:
        """The points that have these scores, in the subspace that was kept.

        Parameters
        ----------
        X
            A table of scores, as `transform` gives them.

        Returns
        -------
        ndarray
            One point in each row, in the data's own coordinates.
        """
        check_is_fitted(self)
        scores = check_array(X, ensure_min_features=0)
        if self.whiten and scores.shape[1] == self.n_components_:
            scores = scores * self._deviations
        return np.asarray(self.frame_.reconstruct(scores))

    def get_covariance(self) -> Array:
        """The covariance of the probabilistic PCA model. Like the next three methods, it needs a form G > 0.

        The model is the Gaussian with the data's mean, the data's variance along each kept axis, and
        `noise_variance_` along every other axis. It does not depend on `whiten`.

        Returns
        -------
        ndarray
            A matrix with a row and a column for each feature.
        """
        return self._model().covariance()

    def get_precision(self) -> Array:
        """The inverse of `get_covariance()`. It is an error if the model has no variance along some axis.

        Returns
        -------
        ndarray
            A matrix with a row and a column for each feature.
        """
        return self._model().precision()

    def score_samples(self, X: ArrayLike) -> Array:
        """The log-likelihood of each row under the model of `get_covariance`.

        Parameters
        ----------
        X
            A table with the columns that `fit` was given.

        Returns
        -------
        ndarray
            The logarithm of the model's density at each row.
        """
        return self._model().log_density(self._read(X, reset=False))

    def score(self, X: ArrayLike, y: object = None) -> float:
        """The mean of `score_samples`. On rows that were held out, it can choose `n_components`.

        Parameters
        ----------
        X
            A table with the columns that `fit` was given.
        y
            It is ignored, and is here because a pipeline passes it.

        Returns
        -------
        float
            The mean log-likelihood of a row.
        """
        return float(self.score_samples(X).mean())

    def _model(self) -> Gaussian:
        check_is_fitted(self)
        return Gaussian(self.frame_, self.noise_variance_)

    def _read(self, X: Any, *, reset: bool) -> Any:
        """NaN is left for the numeric layer, which finds it in a pass that it makes anyway, and names it."""
        if np.ma.is_masked(X):  # scikit-learn would drop the mask, and use what lies under it
            Entries.of(X, "the data").check_numbers()
        checked = validate_data(self, X, reset=reset, accept_sparse=("csr", "csc"), ensure_all_finite=False)
        return X if hasattr(X, "columns") else checked  # one array of floats would round large integers

    @property
    def _n_features_out(self) -> int:
        return self.n_components_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


def _frequency_weights(rows: Any, sample_weight: Any) -> tuple[float, Array | None, float]:
    """The number of samples, and the `weights` and `ddof` with which `numeric.pca` counts that many."""
    if sample_weight is None:
        count, weights = rows.shape[0], None
    else:
        weights = _check_sample_weight(sample_weight, rows, dtype=np.float64, ensure_non_negative=True)
        count = weights.sum()
    if count <= 1:
        raise PCAError(f"a variance needs more than 1 sample, and the samples' weights add up to {count:g}.")
    if weights is None:
        return count, None, 1.0
    ddof = 1 / (weights @ (weights / count))  # so that the divisor Σw − ddof·Σw²/Σw is Σw − 1
    return count, weights, ddof


def _kept(whole: NumericFrame, wanted: Any, most: int) -> NumericFrame:
    """The axes of most variance, whatever their kind. A form's kernel is never kept."""
    if np.iscomplexobj(whole.form._given.values):
        raise PCAError("Complex data not supported, by scikit-learn's rules. Use numeric.pca for this form.")
    if isinstance(wanted, float | np.floating) and 0 < wanted < 1:
        return whole.keep(fraction=wanted)
    outside_kernel = whole.signature.space + whole.signature.time
    most = min(most, outside_kernel)
    by_variance = np.argsort(-abs(whole.eigenvalues[:outside_kernel]), kind="stable")
    if wanted is None:  # it can cut only the tie at 0, and the user asked for no cut
        return whole._only(np.sort(by_variance[:most]))
    if not isinstance(wanted, numbers.Integral) or not 0 <= int(wanted) <= most:
        raise PCAError(f"n_components must be None, a fraction, or a count from 0 to {most}, not {wanted!r}.")
    chosen = by_variance[: int(wanted)]
    space = int(np.count_nonzero(chosen < whole.signature.space))
    return whole.keep(space, len(chosen) - space)


def _dropped_variance(frame: NumericFrame, rows: Any, weights: Array | None, count: float) -> float:
    """Of the space and time axes that were left out. If they were not computed, the rows' losses give it."""
    if not isinstance(frame, LeadingFrame) or frame._knows_dropped_variance:
        return float(np.delete(frame._solution.sizes, frame._kept).sum())
    if weights is not None and not weights.all():  # such a row may hold anything
        rows, weights = _safe_indexing(rows, np.flatnonzero(weights)), weights[weights > 0]
    variance = np.average(frame._losses(rows), weights=weights) * count / (count - 1)
    noise = factor_of(frame._solution.form).scale * frame._postponed.covariance.errors.noise
    return float(variance) if variance > (noise**2).sum() else 0.0


def _whitening_deviations(frame: NumericFrame, rows: Any) -> Array:
    """Each score's deviation, or 1 where that is no more than the rounding of the entries could cause."""
    types = rows.dtypes if hasattr(rows, "columns") else [rows.dtype]
    epsilons = np.array([_epsilon(dtype) for dtype in types])
    entry_errors = epsilons * np.hypot(frame.mean, deviations(frame))
    score_errors = np.linalg.norm(frame.coaxes * entry_errors, axis=1)
    score_deviations = np.sqrt(frame.variances)
    return np.where(score_deviations > score_errors, score_deviations, 1)


def _epsilon(dtype: Any) -> float:
    """Of a column's type, be it numpy's, pandas' or polars'. Integers are not rounded."""
    name = str(dtype).lower()
    if "int" in name or "bool" in name:
        return 0.0
    for narrow in ("float16", "float32"):
        if narrow in name:
            return float(np.finfo(narrow).eps)
    return float(np.finfo("float64").eps)
