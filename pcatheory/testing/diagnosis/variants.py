"""The known ways in which a PCA differs from the definition, each as something that can be computed.

A variant is a convention if it reports the right decomposition in another way, or makes another documented
choice, and otherwise it is a bug.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pcatheory._support.containers import Array


@dataclass(frozen=True)
class Variant:
    text: str
    compute: Callable[..., Any] = np.asarray
    is_convention: bool = False


@dataclass(frozen=True, eq=False)
class Data:
    """What the variants are computed from: the rows `x`, the form `g`, and the right divisor `d`."""

    x: Array
    g: Array
    d: int
    standardize: bool | str

    @cached_property
    def deviations(self) -> Array:
        ddof = 0 if self.standardize == "population" else len(self.x) - self.d
        return np.asarray(self.x.std(axis=0, ddof=ddof))

    @cached_property
    def y(self) -> Array:
        """The rows as they should be analyzed."""
        return self.about(self.x.mean(axis=0))

    def about(self, center: Any) -> Array:
        return np.asarray((self.x - center) / (self.deviations if self.standardize else 1))

    def moments(self, rows: Array) -> Array:
        return np.asarray(rows.T @ rows.conj() / self.d)

    @cached_property
    def s(self) -> Array:
        return self.moments(self.y)


def _lower_half(matrix: Array) -> Array:
    """The matrix that `eigh` sees."""
    return np.asarray(np.tril(matrix, -1) + np.tril(matrix, -1).conj().T + np.diag(matrix.diagonal().real))


STANDARDIZED = Variant(
    "It standardizes the columns without saying so: this is PCA of the correlation matrix. "
    "To audit that, pass standardize=True.",
    lambda t: t.moments(t.y / t.deviations) @ t.g,
    True,
)
NOT_STANDARDIZED = Variant(
    "It does not standardize the columns. To audit that, leave out standardize=True.",
    lambda t: t.moments(t.x - t.x.mean(axis=0)),
    True,
)
_NO_CONJUGATE = "A conjugate is missing: it uses XᵀX, which is not Hermitian, for the covariance."

# The matrix whose eigenvectors are found.
OPERATORS = (
    Variant("", lambda t: t.s @ t.g),
    Variant("The data are not centered: moments are taken about 0.", lambda t: t.moments(t.about(0)) @ t.g),
    STANDARDIZED,
    NOT_STANDARDIZED,
    Variant(
        "The data are not centered by column: one mean of all the entries is subtracted.",
        lambda t: t.moments(t.about(t.x.mean())) @ t.g,
    ),
    Variant(
        "The data are not centered by column: each row's own mean is subtracted.",
        lambda t: t.moments(t.about(t.x.mean(axis=1, keepdims=True))) @ t.g,
    ),
    Variant(
        "It takes rows for columns: each column is treated as a sample, as numpy.cov does by default.",
        lambda t: t.moments(t.x.T - t.x.mean(axis=1)) * t.d / max(1, t.x.shape[1] - 1),
    ),
)
COMPLEX_OPERATORS = (
    Variant(_NO_CONJUGATE, lambda t: t.y.T @ t.y / t.d @ t.g),
    Variant(_NO_CONJUGATE, lambda t: _lower_half(t.y.T @ t.y / t.d) @ t.g),
    Variant("The imaginary part of the data is dropped.", lambda t: t.moments(t.y.real) @ t.g),
    Variant("The imaginary part of the covariance is dropped.", lambda t: t.s.real @ t.g),
)
FORM_OPERATORS = (
    Variant(
        "It uses GS for SG. The eigenvalues are the same, but these are the coaxes Gv.", lambda t: t.g @ t.s
    ),
    Variant("The form is ignored: these are the eigenvectors of S, not of SG.", lambda t: t.s),
    Variant("It inverts the form: it uses SG⁻¹ for SG.", lambda t: t.s @ np.linalg.pinv(t.g)),
    Variant("It inverts the form: it solves Sv = λGv, not SGv = λv.", lambda t: np.linalg.pinv(t.g) @ t.s),
    Variant(
        "SG is not Hermitian, but is given to a solver that reads half of it.",
        lambda t: _lower_half(t.s @ t.g),
    ),
    Variant(
        "A conjugate is missing or misplaced: it uses conj(S)G, as from XᴴX with samples in rows.",
        lambda t: t.s.conj() @ t.g,
    ),
)

# What is reported for the eigenvalues `e`. A divisor means something else if columns are standardized.
DIVISORS = (
    Variant("", lambda e, t: e),
    Variant(
        "It divides by N, not by N − 1. To audit that, pass ddof=0.", lambda e, t: e * t.d / len(t.x), True
    ),
    Variant(
        "It divides by N − 1, not by N. To audit that, pass ddof=1.",
        lambda e, t: e * t.d / (len(t.x) - 1),
        True,
    ),
    Variant("The factor N/(N − 1) is applied once too often.", lambda e, t: e * len(t.x) / (len(t.x) - 1)),
)
STANDARDIZED_DIVISORS = (
    DIVISORS[0],
    Variant(
        "Its deviations divide by N and its covariance by N − 1, as with scikit-learn's StandardScaler. "
        'To audit both, pass standardize="population" and ddof=1 instead.',
        DIVISORS[3].compute,
        True,
    ),
    Variant(
        "Its deviations divide by N − 1 and its covariance by N, so the eigenvalues are (N − 1)/N of the "
        "correlation matrix's.",
        lambda e, t: e * (len(t.x) - 1) / len(t.x),
        True,
    ),
)
SPECTRA = (
    Variant("It returns sums of squares, which are not divided by N − 1 or N.", lambda e, t: e * t.d, True),
    Variant(
        "It returns singular values for eigenvalues. The eigenvalue is σ²/(N − 1).",
        lambda e, t: np.sqrt(abs(e) * t.d),
        True,
    ),
    Variant("It returns standard deviations √λ for eigenvalues.", lambda e, t: np.sqrt(abs(e)), True),
    Variant("It returns shares of the total for eigenvalues.", lambda e, t: e / e.sum(), True),
    Variant("It returns percentages of the total for eigenvalues.", lambda e, t: 100 * e / e.sum(), True),
    Variant(
        "It returns singular values over N − 1, without squaring them.", lambda e, t: np.sqrt(abs(e) / t.d)
    ),
    Variant("The eigenvalues are squared once too often.", lambda e, t: e**2),
    Variant("The eigenvalues have lost their signs. Those of time axes are negative.", lambda e, t: abs(e)),
    Variant("Negative eigenvalues are set to 0, but time axes have them.", lambda e, t: np.maximum(e, 0)),
)

# The way from the axes `a` as returned to eigenvectors in columns.
LAYOUTS = (
    Variant("", lambda a, t: a),
    Variant(
        "It takes rows for columns: the matrix of axes is transposed. A function returns them as columns, "
        "where scikit-learn's `components_` holds them as rows.",
        lambda a, t: a.T,
        True,
    ),
    Variant(
        "The axes are conjugated, as from XᴴX or from the V of an SVD. That suits scores = X @ axes; "
        "for scores = X @ axes.conj() a conjugate is missing.",
        lambda a, t: a.conj(),
        True,
    ),
    Variant(
        "The axes are in the data's own units. Divide by each column's deviation to get the loadings.",
        lambda a, t: a / t.deviations[:, None],
        True,
    ),
    Variant(
        "The axes are divided by each column's deviation, so they are coaxes and not loadings.",
        lambda a, t: a * t.deviations[:, None],
        True,
    ),
    Variant("The eigenvalues were reversed and the axes were not.", lambda a, t: a[:, ::-1]),
    Variant(
        "It takes rows for columns when it sorts: axes[order] should be axes[:, order].",
        lambda a, t: a[::-1, ::-1],
    ),
)

# The length of an axis of eigenvalue `e`, for a table of divisor `d`.
LENGTHS = (
    Variant("Each axis has length √λ, as some texts scale loadings.", lambda e, d: np.sqrt(abs(e)), True),
    Variant("Each axis has length 1/√λ, so that scores are whitened.", lambda e, d: abs(e) ** -0.5, True),
    Variant(
        "Each axis has its singular value for a length: Xᴴu was not divided by σ.",
        lambda e, d: np.sqrt(abs(e) * d),
    ),
    Variant(
        "Each axis has length √(N − 1): Xᴴu was divided by √λ, not by σ.", lambda e, d: np.sqrt(d) + 0 * e
    ),
)
