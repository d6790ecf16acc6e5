"""Principal component analysis, for every form and in every arithmetic.

These are the steps of `textbook.py`, under the same names. There are two differences. Each tensor is held
as its arithmetic likes. And since there may be a million axes, none is built until it is read.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import cast

from pcatheory._support.containers import Array
from pcatheory.core.held import HeldCovariance, HeldForm, HeldOperator
from pcatheory.core.steps.gram_schmidt import orthogonalize
from pcatheory.core.steps.kinds import Eigenspace, order, split_by_kind
from pcatheory.core.steps.light_cone import require_eigenbasis
from pcatheory.core.steps.sign_rule import fix_signs


def solve(covariance: HeldCovariance, form: HeldForm) -> "Eigenbasis":
    """An eigenbasis of the covariance operator C = SG that is orthogonal for the form G."""
    # 1. Take a covariance and a form. `inputs/` has read them, and checked their hypotheses.

    # 2. Lower an index.
    operator = covariance.lower_index(form)

    # 3. Find the eigenspaces. Each layer does that in its `spectrum.py`, as it makes the operator.
    spectrum = operator.spectrum

    # 4. Test the light cone.
    require_eigenbasis(operator, form)

    # 5. Orthogonalize. The kinds that this will give are known already, so the vectors can wait.
    kinds = split_by_kind(spectrum, form)

    # 6. Order the axes and fix their signs. The signs wait with the vectors, in `Eigenbasis` below.
    return Eigenbasis(covariance, form, operator, order(kinds, form))


@dataclass(frozen=True, eq=False)
class Eigenbasis:
    """The eigenspaces in order. It finishes steps 5 and 6 for each one when its vectors are first read."""

    covariance: HeldCovariance
    form: HeldForm
    operator: HeldOperator
    spaces: tuple[Eigenspace, ...]
    _built: dict[int, Array] = field(default_factory=dict, init=False)

    def vectors(self, wanted: Mapping[int, int]) -> list[Array]:
        """`wanted` maps places in `spaces` to counts. For each, at least that many axes, not yet unit."""
        built, spaces = self._built, self.spaces
        if new := [k for k in wanted if k not in built and spaces[k].in_spectrum is not None]:
            built.update(self._nonzero_axes(new))
        for place, count in wanted.items():
            if place in built and built[place].shape[1] >= count:
                continue
            if spaces[place].kind == "kernel":
                built[place] = self.form.kernel
            else:
                built.update(self._zero_axes(count))
        return [built[place] for place in wanted]

    def _nonzero_axes(self, places: list[int]) -> dict[int, Array]:
        """For the eigenspaces at these places, whose eigenvalues are not 0. One product serves them all."""
        spaces = [self.spaces[k] for k in places]
        vectors = self.operator.eigenvectors([cast(int, space.in_spectrum) for space in spaces])
        blocks = [slice(*ends) for ends in pairwise([0, *accumulate(space.dimension for space in spaces)])]
        for space, block in zip(spaces, blocks, strict=True):
            if space.dimension > 1:
                vectors[:, block] = orthogonalize(vectors[:, block], self.form)
        vectors = fix_signs(vectors, self.form)
        return {place: vectors[:, block] for place, block in zip(places, blocks, strict=True)}

    def _zero_axes(self, least: int) -> dict[int, Array]:
        """At least this many axes of eigenvalue 0 outside ker G, by the places of their eigenspaces.

        Here the eigenvalue has no sign to give the kind, so the sign of ⟨v, v⟩ must be computed.
        """
        form = self.form
        places = [k for k, s in enumerate(self.spaces) if s.in_spectrum is None and s.kind != "kernel"]
        vectors = fix_signs(orthogonalize(self.operator.null_space(least), form), form)
        if len(places) == 1:
            return {places[0]: vectors}
        (space, time), signs = places, form.arithmetic.signs(form.norms(vectors))
        return {space: vectors[:, signs > 0], time: vectors[:, signs < 0]}
