"""PCA under any form, as a scikit-learn transformer. It needs the extra `sklearn`."""

import numbers
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import _check_sample_weight, check_array, check_is_fitted, validate_data

from pcatheory import numeric
from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory.core.frame import Frame, deviations

__all__ = ["PCA"]


class PCA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """`numeric.pca` with the conventions of `sklearn.decomposition.PCA`. `frame_` is the kept frame.

    `n_components` is a count, a fraction of the variance, or None for min(samples, features).

    >>> PCA(1).fit_transform([[0, 0], [3, 4], [6, 8]]).round(9).ravel().tolist()
    [-5.0, 0.0, 5.0]
    """

    def __init__(self, n_components: float | None = None, *, form: Any = "euclidean", whiten: bool = False):
        self.n_components = n_components
        self.form = form
        self.whiten = whiten

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """A row of weight 3 counts as three rows, unlike in `numeric.pca`, where weights are relative."""
        if not isinstance(self.whiten, bool | np.bool_):
            raise PCAError(f"whiten must be True or False, not {self.whiten!r}.")
        rows = self._read(X, reset=True)
        count, weights, ddof = rows.shape[0], None, 1.0
        if sample_weight is not None:
            weights = _check_sample_weight(sample_weight, rows, dtype=np.float64, ensure_non_negative=True)
            count = weights.sum()
        if count <= 1:
            raise PCAError(
                f"a variance needs more than 1 sample, and the samples' weights add up to {count:g}."
            )
        if weights is not None:
            ddof = 1 / (weights @ (weights / count))  # so that the divisor Σw − ddof·Σw²/Σw is Σw − 1
        whole = numeric.pca(rows, self.form, weights=weights, ddof=ddof)
        most = min(int(np.ceil(count)), rows.shape[1])
        self.frame_ = frame = _kept(whole, self.n_components, most)
        self.n_samples_, self.n_components_ = count, len(frame.kinds)
        self.components_, self.mean_ = frame.coaxes.copy(), frame.mean.copy()
        self.explained_variance_ = frame.variances.copy()
        self.explained_variance_ratio_ = frame.shares.copy()
        self.singular_values_ = np.sqrt(frame.variances) * np.sqrt(count - 1)
        # The mean variance of the axes left out, among those that could have been kept.
        left_out = min(most, sum(whole.signature[:2])) - self.n_components_
        self.noise_variance_ = np.delete(abs(whole.eigenvalues), frame._kept).sum() / max(1, left_out)
        self._deviations = _whitening_deviations(frame, rows)
        return self

    def transform(self, X: Any) -> Array:
        check_is_fitted(self)
        scores = self.frame_.scores(self._read(X, reset=False))
        return np.asarray(scores / self._deviations if self.whiten else scores)

    def inverse_transform(self, X: Any) -> Array:
        check_is_fitted(self)
        scores = check_array(X, ensure_min_features=0)
        if self.whiten and scores.shape[1] == self.n_components_:
            scores = scores * self._deviations
        return np.asarray(self.frame_.reconstruct(scores))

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


def _kept(whole: Frame, wanted: Any, most: int) -> Frame:
    """The axes of most variance, whatever their kind. A form's kernel is never kept."""
    if np.iscomplexobj(whole.form._given.values):
        raise PCAError("Complex data not supported, by scikit-learn's rules. Use numeric.pca for this form.")
    if isinstance(wanted, float | np.floating) and 0 < wanted < 1:
        return whole.keep(fraction=wanted)
    seen = sum(whole.signature[:2])
    most = min(most, seen)
    if wanted is not None and (not isinstance(wanted, numbers.Integral) or not 0 <= int(wanted) <= most):
        raise PCAError(f"n_components must be None, a fraction, or a count from 0 to {most}, not {wanted!r}.")
    chosen = np.argsort(-abs(whole.eigenvalues[:seen]), kind="stable")[: most if wanted is None else wanted]
    if wanted is None:  # it can cut only the tie at 0, and the user asked for no cut
        return whole._only(np.sort(chosen))
    space = int(np.count_nonzero(chosen < whole.signature.space))
    return whole.keep(space, len(chosen) - space)


def _whitening_deviations(frame: Frame, rows: Any) -> Array:
    """Each score's deviation, or 1 where that is no more than the rounding of the entries could cause."""
    types = rows.dtypes if hasattr(rows, "columns") else [rows.dtype]
    sizes = [*map(_epsilon, types)] * np.hypot(frame.mean, deviations(frame))
    spreads = np.sqrt(frame.variances)
    return np.where(spreads > np.linalg.norm(frame.coaxes * sizes, axis=1), spreads, 1)


def _epsilon(dtype: Any) -> float:
    """Of a column's type, be it numpy's, pandas' or polars'. Integers are not rounded."""
    name = str(dtype).lower()
    bits = next((bits for bits in (16, 32) if f"float{bits}" in name), 64)
    return 0.0 if "int" in name or "bool" in name else float(np.finfo(f"float{bits}").eps)
