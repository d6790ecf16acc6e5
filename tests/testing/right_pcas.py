"""PCAs that are right, in as many styles as possible. `RIGHT` gives each with the options of its audit."""

from functools import partial

import numpy as np
import pandas as pd
import scipy.linalg
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pcatheory import numeric
from pcatheory.sklearn import PCA as OurEstimator


def centered(rows):
    return rows - rows.mean(axis=0)


def covariance(rows):
    return centered(rows).T @ centered(rows).conj() / (len(rows) - 1)


def descending(values, axes):
    order = np.argsort(-values.real)
    return values[order], axes[:, order]


def by_eigh(rows):
    """Its zeros come out as tiny numbers of either sign."""
    return descending(*np.linalg.eigh(covariance(rows)))


def by_svd(rows):
    _, singular, axes = np.linalg.svd(centered(rows), full_matrices=False)
    return singular**2 / (len(rows) - 1), axes.T


def by_full_svd(rows):
    _, singular, axes = np.linalg.svd(centered(rows))
    return singular**2 / (len(rows) - 1), axes.T


def by_gram(rows):
    """It gives only as many axes as the rank."""
    y = centered(rows)
    squares, left = descending(*np.linalg.eigh(y.conj() @ y.T))
    kept = squares > 100 * np.finfo(squares.dtype).eps * squares[0]
    return squares[kept] / (len(rows) - 1), y.T @ left[:, kept] / np.sqrt(squares[kept])


def by_eig(rows):
    values, axes = descending(*scipy.linalg.eig(covariance(rows)))
    return values, np.linalg.qr(axes)[0]


def by_one_pass(rows):
    mean = rows.mean(axis=0)
    return descending(*np.linalg.eigh((rows.T @ rows - len(rows) * np.outer(mean, mean)) / (len(rows) - 1)))


def with_other_signs(rows):
    """They differ from call to call."""
    values, axes = by_svd(rows)
    phases = [1, -1, 1j] if np.iscomplexobj(rows) else [1, -1]
    return values, axes * np.random.default_rng().choice(phases, len(values))


def leading_two_as_lists(rows):
    values, axes = by_svd(rows)
    return values[:2].tolist(), axes[:, :2].tolist()


def first_axis_alone(rows):
    values, axes = by_eigh(rows)
    return values[0], axes[:, 0]


def as_data_frames(rows):
    values, axes = by_svd(rows)
    return pd.DataFrame({"eigenvalue": values}), pd.DataFrame(axes), "and more"


def axes_in_rows(rows):
    values, axes = by_eigh(rows)
    return values, axes.T


def axes_first(rows):
    return by_svd(rows)[::-1]


def diagonal_matrix(rows):
    values, axes = by_svd(rows)
    return np.diag(values), axes


def axes_scores_and_eigenvalues(rows):
    values, axes = by_svd(rows)
    return axes, centered(rows) @ axes, values


def returns_only_scores(rows):
    return centered(rows) @ by_svd(rows)[1]


def padded_with_zeros(rows):
    values, axes = by_gram(rows)
    missing = rows.shape[1] - len(values)
    return np.pad(values, (0, missing)), np.pad(axes, [(0, 0), (0, missing)])


def with_divisor_n(rows):
    values, axes = by_svd(rows)
    return values * (len(rows) - 1) / len(rows), axes


def standardized(rows):
    return by_svd(rows / rows.std(axis=0, ddof=1))


def by_cholesky(rows, form):
    root = np.linalg.cholesky(form)
    values, axes = by_svd(centered(rows) @ root.conj())
    return values, np.linalg.solve(root.conj().T, axes)


def by_pencil(rows, form):
    """Its axes have Euclidean length 1."""
    values, axes = descending(*scipy.linalg.eigh(form @ covariance(rows) @ form, form))
    return values, axes / np.linalg.norm(axes, axis=0)


def by_factor(rows, form):
    """Any form. It orders by |λ|, and leaves out the eigenvalue 0."""
    variances, directions = by_svd(rows)
    factor = directions * np.sqrt(variances)
    values, inner = np.linalg.eigh(factor.conj().T @ form @ factor)
    noise = 30 * np.finfo(values.dtype).eps * variances[0] * np.linalg.norm(form)
    kept = [k for k in np.argsort(-abs(values)) if abs(values[k]) > noise]
    return values[kept], factor @ inner[:, kept] / np.sqrt(abs(values[kept]))


class Estimator:
    """No base class, and `fit` returns nothing."""

    def __init__(self, n_components=None, whiten=False):
        self.n_components, self.whiten = n_components, whiten

    def fit(self, rows):
        values, axes = by_svd(rows)
        self.mean_, self.components_ = rows.mean(axis=0), axes.T[: self.n_components]
        self.explained_variance_ = values[: self.n_components]
        self.explained_variance_ratio_ = self.explained_variance_ / values.sum()

    def spreads(self):
        return np.sqrt(self.explained_variance_) if self.whiten else 1

    def transform(self, rows):
        return (rows - self.mean_) @ self.components_.conj().T / self.spreads()

    def inverse_transform(self, scores):
        return (scores * self.spreads()) @ self.components_ + self.mean_


COMPLEX, SINGLE = {"dtype": complex}, {"dtype": np.float32}
ACCURATE = {"accuracy": True}
PLAIN = [
    by_eigh,
    by_svd,
    by_full_svd,
    by_gram,
    by_eig,
    by_one_pass,
    with_other_signs,
    leading_two_as_lists,
    first_axis_alone,
    as_data_frames,
    padded_with_zeros,
    axes_in_rows,
    axes_first,
    diagonal_matrix,
    axes_scores_and_eigenvalues,
    returns_only_scores,
]

RIGHT = {function.__name__: (function, {}) for function in PLAIN} | {
    "ours": (numeric.pca, {}),
    "our estimator": (OurEstimator(whiten=True), {}),
    "scikit-learn": (PCA(svd_solver="full"), {}),
    "a class": (Estimator, {}),
    "scikit-learn, whitening 2": (PCA(2, whiten=True, svd_solver="full"), {}),
    "scikit-learn, 90%": (PCA(0.9, svd_solver="full"), {}),
    "divisor N": (with_divisor_n, {"ddof": 0}),
    "standardized": (standardized, {"standardize": True}),
    "ours, standardized": (lambda rows: numeric.pca(rows, "standardized"), {"standardize": True}),
    "a pipeline": (make_pipeline(StandardScaler(), PCA(svd_solver="full")), {"standardize": "population"}),
    "accurate svd": (by_svd, ACCURATE),
    "accurate ours": (numeric.pca, ACCURATE),
    "accurate scikit-learn": (PCA(svd_solver="full"), ACCURATE),
    "accurate whitening": (PCA(whiten=True, svd_solver="full"), ACCURATE),
    "accurate standardized": (standardized, ACCURATE | {"standardize": True}),
    "single eigh": (by_eigh, SINGLE),
    "single gram": (by_gram, SINGLE),
    "single scikit-learn": (PCA(whiten=True, svd_solver="full"), SINGLE),
    "single accurate": (lambda rows: by_svd(rows - rows[0]), SINGLE | ACCURATE),
    "complex eigh": (by_eigh, COMPLEX),
    "complex gram": (by_gram, COMPLEX),
    "complex phases": (with_other_signs, COMPLEX | ACCURATE),
    "complex estimator": (Estimator(2, whiten=True), {"dtype": np.complex64}),
    "definite cholesky": (by_cholesky, {"forms": "definite"} | ACCURATE),
    "definite pencil": (by_pencil, {"forms": "definite"}),
    "definite single": (by_pencil, {"forms": "definite"} | SINGLE),
    "indefinite": (by_factor, {"forms": "indefinite"}),
    "any, complex": (by_factor, {"forms": "any"} | COMPLEX),
    "ours, any": (numeric.pca, {"forms": "any"} | ACCURATE),
    "ours, definite": (numeric.pca, {"forms": "definite"}),
    "ours, indefinite": (partial(numeric.pca, ddof=0), {"forms": "indefinite", "ddof": 0}),
}
