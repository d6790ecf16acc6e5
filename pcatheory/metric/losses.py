"""Each form's PCA, judged by every form."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import scipy.linalg

from pcatheory import numeric
from pcatheory._support.containers import Array, read_only
from pcatheory._support.errors import PCAError, warn
from pcatheory.core.frame import Frame
from pcatheory.core.inputs.forms import read_form
from pcatheory.metric.comparison import Comparison
from pcatheory.metric.frames import Measured, read_rank, require_semidefinite
from pcatheory.numeric.forms import FormFactor, factor_of
from pcatheory.numeric.layer import FLOATS


def compare(data: Any, forms: Any, k: int, *, weights: Any = None, center: bool = True) -> Comparison:
    """Keep `k` axes under each of the `forms`, and measure what is lost by each of them.

    `forms` is a list, or a dictionary from your names for them. None may be indefinite.

    >>> from pcatheory import Covariance, Form
    >>> compare(Covariance([[4, 0], [0, 1]]), ["euclidean", Form.diagonal([1, 16])], 1).losses
    array([[ 1., 16.],
           [ 4.,  4.]])
    """
    named, measured = _named(forms), Measured.of(data, weights, center)
    k = read_rank(k, len(measured.covariance.mean))
    entries = [_Entry.of(name, form, measured, k) for name, form in named]
    ties = [entry.tie_remark for entry in entries if entry.cuts_tie]
    for remark in ties:
        warn(remark)
    return Comparison(
        names=tuple(entry.name for entry in entries),
        k=k,
        losses=read_only(np.array([[judge.loss_of(entry) for judge in entries] for entry in entries])),
        totals=read_only(np.array([judge.frame.eigenvalues.sum() for judge in entries])),
        angles=read_only(np.array([[judge.angle_to(entry) for judge in entries] for entry in entries])),
        bounds=read_only(np.array([judge.bounds for judge in entries])),
        remarks=(*ties, *(entry.kernel_remark for entry in entries if entry.is_degenerate)),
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
class _Entry:
    """One form G = WᴴW, which both chooses a subspace and judges the others' choices."""

    name: str
    frame: Frame
    root: FormFactor
    factor: Array
    k: int

    @classmethod
    def of(cls, name: str, form: Any, data: Measured, k: int) -> "_Entry":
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

    def loss_of(self, other: "_Entry") -> float:
        if other is self or not self.rank:
            return float(self.frame.eigenvalues[self.k :].sum())
        return float((abs(self.root @ other.residual) ** 2).sum())

    def angle_to(self, other: "_Entry") -> float:
        if self.is_degenerate or other.subspace.shape != self.subspace.shape:
            return np.nan
        if other is self or not self.subspace.size:
            return 0.0
        return float(
            scipy.linalg.subspace_angles(*(_orthonormal(self.root @ e.subspace) for e in (self, other)))[0]
        )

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
