"""Everything that follows from an eigenbasis, axis by axis, in the layer's own scalars."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.core.algorithm import Eigenbasis
from pcatheory.core.held import HeldCovariance, HeldForm
from pcatheory.core.layer import Layer
from pcatheory.core.linear import unit_vectors
from pcatheory.core.tensors import Kind

SIGNS: dict[Kind, int] = {"space": 1, "time": -1, "kernel": 0}


@dataclass(frozen=True, eq=False)
class Solution:
    """The axes are numbered in the order of the whole frame, and each array here has one entry an axis.

    The methods take `which`, the increasing numbers of the axes wanted, and build no others.
    """

    basis: Eigenbasis
    layer: Layer
    columns: tuple[str, ...] = ()  # the names of the coordinates, if they have any

    @property
    def covariance(self) -> HeldCovariance:
        return self.basis.covariance

    @property
    def form(self) -> HeldForm:
        return self.basis.form

    @cached_property
    def places(self) -> Array:
        """For each axis, the place of its eigenspace in `basis.spaces`."""
        return np.arange(len(self.basis.spaces)).repeat([space.dimension for space in self.basis.spaces])

    @cached_property
    def eigenvalues(self) -> Array:
        return np.array([space.eigenvalue for space in self.basis.spaces])[self.places]

    @cached_property
    def signs(self) -> Array:
        """⟨v, v⟩ for each unit axis: 1 for space, −1 for time, 0 for the kernel."""
        return np.array([SIGNS[space.kind] for space in self.basis.spaces])[self.places]

    @cached_property
    def is_zero(self) -> Array:
        """For each axis, whether its eigenvalue is 0."""
        return np.array([space.in_spectrum is None for space in self.basis.spaces])[self.places]

    @cached_property
    def sizes(self) -> Array:
        """|λ| for each axis."""
        return np.where(self.signs < 0, 0 - self.eigenvalues, self.eigenvalues)

    def kinds(self, which: Array) -> tuple[Kind, ...]:
        return tuple(self.basis.spaces[place].kind for place in self.places[which])

    def directions(self, which: Array) -> Array:
        """The axes as columns, before they are scaled."""
        if not len(which):
            return self.layer.zeros(len(self.covariance.mean), 0)
        places = self.places[which]
        within = which - self.places.searchsorted(places)  # each axis's number in its eigenspace
        wanted = dict(zip(places.tolist(), (within + 1).tolist(), strict=True))
        blocks = dict(zip(wanted, self.basis.vectors(wanted), strict=True))
        return np.array(
            [blocks[place][:, k] for place, k in zip(places.tolist(), within.tolist(), strict=True)]
        ).T

    def axes(self, which: Array) -> Array:
        """The directions, scaled to ⟨v, v⟩ = ±1. Kernel axes have no length, and stay as they are."""
        axes, signs = self.directions(which), self.signs[which]
        count = np.count_nonzero(signs)
        squares = self.form.norms(axes[:, :count]) * signs[:count].astype(axes.real.dtype)
        axes[:, :count] *= self.layer.inverse_sqrt(squares)
        return axes

    def coaxes(self, which: Array, axes: Array) -> Array:
        """The dual basis. The score on a unit axis v is ⟨v, x⟩/⟨v, v⟩."""
        signs = self.signs[which]
        count = np.count_nonzero(signs)
        coaxes = self.form.lower_index(axes[:, :count])
        coaxes[signs[:count] < 0] *= -1
        return coaxes if count == len(which) else np.vstack([coaxes, self._kernel_coaxes])

    @cached_property
    def _kernel_coaxes(self) -> Array:
        """The form cannot see a kernel axis, so its score needs another rule.

        Take from x its part in the range of C, which is R⟨R, R⟩⁻¹⟨R, x⟩ for a basis R. What is left lies
        along the axes of eigenvalue 0. At each pivot of ker G one kernel axis is 1 and the rest of those
        are 0, so the entry there is that axis's score.
        """
        form, span = self.form, self.basis.operator.range
        inverse = self.layer.inverse(form.gram(span, span))
        assert inverse is not None, "an eigenbasis exists, so the form is not degenerate on this span"
        entries = unit_vectors(len(span), form.pivots, self.layer).T
        return np.asarray(entries - span[form.pivots] @ inverse @ form.lower_index(span))

    def loadings(self, axes: Array) -> Array:
        """|G|^½ times the axes, for a diagonal form."""
        diagonal = self.form.diagonal
        sizes = np.where(self.layer.signs(diagonal) < 0, -diagonal, diagonal)
        return np.asarray(self.layer.sqrt(sizes)[:, None] * axes)

    def variances(self, which: Array) -> Array:
        """A unit axis has variance |λ|. A kernel axis has eigenvalue 0, yet its score may vary."""
        variances = self.sizes[which]
        if (in_kernel := self.signs[which] == 0).any():
            variances[in_kernel] = self.covariance.variances(self._kernel_coaxes)
        return variances

    def total(self, sign: int) -> Any:
        """The variance of all the space axes (1), or of all the time axes (−1)."""
        return self.layer.total(self.sizes[(self.signs == sign) & ~self.is_zero])

    @cached_property
    def shares(self) -> Array:
        shares = self.layer.zeros(len(self.signs))
        for sign in (1, -1):
            if (varying := (self.signs == sign) & ~self.is_zero).any():
                shares[varying] = self.layer.ratios(self.sizes[varying], self.total(sign))
        return shares

    @cached_property
    def cumulative_shares(self) -> Array:
        """The share of each axis together with those of its kind that vary more: what `keep` would hold."""
        shares = self.layer.zeros(len(self.signs))
        for sign in (1, -1):
            axes = np.flatnonzero(self.signs == sign)[::sign]
            if count := np.count_nonzero(~self.is_zero[axes]):
                shares[axes[: count - 1]] = self.shares[axes[: count - 1]].cumsum()
                shares[axes[count - 1 :]] += 1  # which a sum would miss by a rounding
        return shares

    @property
    def split_is_unique(self) -> bool:
        """A space axis and a time axis that both have eigenvalue 0 can be boosted into one another."""
        return not {1, -1} <= set(self.signs[self.is_zero].tolist())

    @cached_property
    def velocity(self) -> Array | None:
        """The time axis is the world line of an observer at rest with the data, so this is its slope."""
        form = self.form
        if not (form.is_diagonal and form.signature.time == 1 and self.split_is_unique):
            return None
        axis = self.directions(np.flatnonzero(self.signs < 0))[:, 0]
        coordinates = self.layer.signs(form.diagonal)
        return self.layer.ratios(axis[coordinates > 0], axis[coordinates < 0][0])
