"""Each form's PCA, judged by every form."""

from __future__ import annotations  # so that `help` shows the short names of the types

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set, ValuesView
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import scipy.linalg

from pcatheory import numeric
from pcatheory._support.arguments import ArrayLike, Count, FormLike, SupportsArray
from pcatheory._support.containers import Array, read_only
from pcatheory._support.errors import PCAError, warn
from pcatheory.core.frame import Frame
from pcatheory.core.inputs.covariance import Data
from pcatheory.core.inputs.forms import read_form
from pcatheory.metric.comparison import Comparison
from pcatheory.metric.inputs import MeasuredData, read_rank, require_semidefinite
from pcatheory.numeric.forms import FormFactor, factor_of
from pcatheory.numeric.layer import FLOATS

# Not `Iterable`: a dictionary is one too, and mypy could then not tell which of the two a literal means.
Forms: TypeAlias = (
    Sequence[FormLike] | Set[FormLike] | ValuesView[FormLike] | Iterator[FormLike] | SupportsArray
)


def compare(
    data: Data,
    forms: Forms | Mapping[Any, FormLike],
    k: Count,
    *,
    weights: ArrayLike | None = None,
    center: bool = True,
) -> Comparison:
    """Keep `k` axes under each of the `forms`, and let every form measure what each choice loses.

    Everything uses `ddof=0`, because only then is a mean loss a sum of eigenvalues. It warns if `k` cuts a
    tie, since that form's subspace is then one of many.

    Parameters
    ----------
    data
        A table with one sample in each row, a `Covariance`, or `Moments`.
    forms
        A list of two or more forms, or a dictionary from your names for them. Each is a `Form`, a matrix,
        "euclidean" or "standardized".
    k
        The number of axes to keep.
    weights
        A relative weight for each row.
    center
        Whether to subtract the mean.

    Returns
    -------
    Comparison
        The losses, the angles between the subspaces, and a sentence on whether the choice matters.

    Raises
    ------
    PCAError
        If a form has a time axis, and so measures no distance, or if it has fewer than `k` space axes.

    Examples
    --------
    >>> from pcatheory import Covariance, Form
    >>> compare(Covariance([[4, 0], [0, 1]]), ["euclidean", Form.diagonal([1, 16])], 1).losses
    array([[ 1., 16.],
           [ 4.,  4.]])
    """
    named = _named(forms)
    measured = MeasuredData.of(data, weights, center)
    k = read_rank(k, len(measured.covariance.mean))
    candidates = [_Candidate.of(name, form, measured, k) for name, form in named]
    ties = [each.tie_remark for each in candidates if each.cuts_tie]
    for remark in ties:
        warn(remark)
    losses = [[judge.loss_of(chooser) for judge in candidates] for chooser in candidates]
    angles = [[judge.angle_to(chooser) for judge in candidates] for chooser in candidates]
    return Comparison(
        names=tuple(each.name for each in candidates),
        k=k,
        losses=read_only(np.array(losses)),
        totals=read_only(np.array([judge.frame.eigenvalues.sum() for judge in candidates])),
        angles=read_only(np.array(angles)),
        bounds=read_only(np.array([judge.bounds for judge in candidates])),
        remarks=(*ties, *(each.kernel_remark for each in candidates if each.is_degenerate)),
    )


def _named(forms: Any) -> list[tuple[str, Any]]:
    if isinstance(forms, Mapping):
        named = [(str(name), form) for name, form in forms.items()]
    else:
        listed = forms if isinstance(forms, Iterable) and not isinstance(forms, str) else [forms]
        named = [(form if isinstance(form, str) else f"form {j + 1}", form) for j, form in enumerate(listed)]
    if len(named) < 2:
        raise PCAError("give at least two forms to compare, such as ['euclidean', 'standardized'].")
    return named


@dataclass(frozen=True, eq=False)
class _Candidate:
    """One form G = WᴴW, which both chooses a subspace and judges the others' choices.

    `root` is W, and `factor` is an L with S = LLᴴ.
    """

    name: str
    frame: Frame
    root: FormFactor
    factor: Array
    k: int

    @classmethod
    def of(cls, name: str, form: Any, data: MeasuredData, k: int) -> _Candidate:
        try:
            held = read_form(form, FLOATS, len(data.covariance.mean), data.covariance, data._columns)
            require_semidefinite(held)
            if k > held.signature.space:
                raise PCAError(f"cannot keep {k} axes, since the form sees only {held.signature.space}.")
            return cls(name, numeric.pca(data, form), factor_of(held), data.covariance.factor, k)
        except PCAError as error:
            raise PCAError(f"{name}: {error}") from None

    @property
    def is_degenerate(self) -> bool:
        return self.frame.signature.kernel > 0

    @property
    def rank(self) -> int:
        return int(np.count_nonzero(self.frame.eigenvalues))

    @cached_property
    def subspace(self) -> Array:
        """The kept axes. Those without variance are arbitrary, and change no projection of the data."""
        return np.asarray(self.frame._only(np.arange(min(self.k, self.rank))).axes)

    @cached_property
    def residual(self) -> Array:
        """A factor of the covariance of x − Px. It is made from the dropped axes, so nothing cancels."""
        dropped = self.frame._only(np.arange(self.k, self.rank))
        residual = dropped.axes * np.sqrt(dropped.eigenvalues)
        if self.rank == self.factor.shape[1] or not self.is_degenerate:
            return np.asarray(residual)
        kernel = self.frame._only(np.arange(self.frame.signature.space, len(self.factor)))
        return np.hstack([residual, kernel.axes @ (kernel.coaxes @ self.factor)])

    def loss_of(self, other: _Candidate) -> float:
        if other is self or not self.rank:
            return float(self.frame.eigenvalues[self.k :].sum())
        return float((abs(self.root @ other.residual) ** 2).sum())

    def angle_to(self, other: _Candidate) -> float:
        if self.is_degenerate or other.subspace.shape != self.subspace.shape:
            return np.nan
        if other is self or not self.subspace.size:
            return 0.0
        ours = _orthonormal(self.root @ self.subspace)
        theirs = _orthonormal(self.root @ other.subspace)
        return float(scipy.linalg.subspace_angles(ours, theirs)[0])

    @property
    def bounds(self) -> tuple[float, float]:
        """The sums of the n − k smallest eigenvalues, and of the n − k largest."""
        values = self.frame.eigenvalues
        if self.is_degenerate:
            return np.nan, np.nan
        return values[self.k :].sum(), values[: len(values) - self.k].sum()

    @property
    def cuts_tie(self) -> bool:
        return self.k < self.rank and any(tie[0] < self.k <= tie[-1] for tie in self.frame.ties)

    @property
    def tie_remark(self) -> str:
        return (
            f"Under {self.name}, axes {self.k} and {self.k + 1} tie, so its subspace is one of many, and its "
            "angles and its losses under the other forms are arbitrary."
        )

    @property
    def kernel_remark(self) -> str:
        return (
            f"The form {self.name} is degenerate. It measures no angles, and the bounds, which are for inner "
            "products, apply neither to its column nor to its row."
        )


def _orthonormal(vectors: Array) -> Array:
    """With the largest rows first, Householder's method keeps coordinates that are tiny beside the rest."""
    order = np.argsort(-abs(vectors).max(axis=1))
    return np.asarray(FLOATS.precision.qr(vectors[order])[0][np.argsort(order)])
