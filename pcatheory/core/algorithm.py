"""Principal component analysis, for every form and in every arithmetic.

The inputs are a covariance S = E[x xᴴ] of centered samples x, and a form ⟨u, v⟩ = uᴴGv.

1. Measure the mean and S.
2. Lower an index: C = SG sends v to E[x ⟨x, v⟩]. It is self-adjoint, ⟨u, Cv⟩ = ⟨Cu, v⟩, so
   eigenvectors of different eigenvalues are orthogonal.
3. Find the eigenvalues of C that are not 0. If Cv = λv then λ⟨v, v⟩ = E|⟨v, x⟩|², which is positive,
   so v is a space axis (⟨v, v⟩ > 0) if λ > 0, and a time axis (⟨v, v⟩ < 0) if λ < 0.
4. Check that ker C supplies all the other axes, and count them from the form's signature.
5. Orthogonalize within each eigenspace.
6. Order the axes, and fix their signs.

`read_problem` is step 1. `solve` takes steps 2 to 4 and finds the order, none of which needs the axes
themselves. `Eigenbasis` builds those when they are read.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Any, Literal, NamedTuple, TypeAlias, cast

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import NoEigenbasisError
from pcatheory.core.arithmetic import Arithmetic, Cloud, HeldOperator
from pcatheory.core.inputs.covariance import read_cloud
from pcatheory.core.inputs.forms import HeldForm, read_form
from pcatheory.core.linear import bracket, orthogonalize

Kind: TypeAlias = Literal["space", "time", "kernel"]


class Eigenspace(NamedTuple):
    """The axes that share an eigenvalue and a kind. So the eigenvalue 0 may have three, one of each kind.

    `in_spectrum` is the eigenvalue's place in the operator's `spectrum`. It is None for 0, which has none.
    """

    eigenvalue: Any
    kind: Kind
    dimension: int
    in_spectrum: int | None = None


def read_problem(
    data: Any, form: Any, arithmetic: Arithmetic, weights: Any, ddof: Any, center: bool
) -> tuple[Cloud, HeldForm, tuple[str, ...]]:
    """The two inputs of PCA, the covariance S and the form G, and the names of the coordinates."""
    cloud, columns = read_cloud(data, arithmetic, weights, ddof, center)
    return cloud, read_form(form, arithmetic, len(cloud.mean), cloud, columns), columns


def solve(cloud: Cloud, form: HeldForm, columns: tuple[str, ...]) -> "Eigenbasis":
    """An eigenbasis of the covariance operator C = SG that is orthogonal for the form G."""
    operator = cloud.lower(form)
    _require_eigenbasis(operator, form)
    return Eigenbasis(cloud, form, operator, columns, _eigenspaces(operator, form))


def _require_eigenbasis(operator: HeldOperator, form: HeldForm) -> None:
    """There is one iff the range of C meets ker C only in 0, which is to say rank SG = rank SGS.

    ker C is all that is orthogonal to the range, so they meet in the range's radical. A vector w = Cu in
    it has C²u = 0 although Cu ≠ 0, which no diagonal matrix allows.
    """
    if operator.radical.size:
        arithmetic = form.arithmetic
        witness = operator.radical[:, 0]
        witness = witness * (1 / witness[_leading_places(operator.radical[:, :1], form)[0]])
        raise NoEigenbasisError(
            f"the data's span touches the light cone along {bracket(witness, arithmetic)}, so no frame "
            "separates space from time. Add an event that is not orthogonal to it, or use another form."
            + arithmetic.caveat,
            arithmetic.show(witness),
        )


def _eigenspaces(operator: HeldOperator, form: HeldForm) -> tuple[Eigenspace, ...]:
    """Space axes by decreasing eigenvalue, then time axes likewise, then the kernel."""
    arithmetic, (space, time, kernel) = form.arithmetic, form.signature
    values = [value for value, _ in operator.spectrum]
    # A semidefinite form gives every eigenvalue its own sign. With symbols, that may be the only way to tell.
    signs = arithmetic.signs(np.array(values)) if form.is_indefinite else [1 if space else -1] * len(values)

    def of_sign(sign: int, kind: Kind) -> list[Eigenspace]:
        places = [k for k in range(len(values)) if signs[k] == sign]
        order = [places[k] for k in arithmetic.descending([values[k] for k in places])]
        return [Eigenspace(values[k], kind, operator.spectrum[k][1], k) for k in order]

    positive, negative, zero = of_sign(1, "space"), of_sign(-1, "time"), arithmetic.zeros(1)[0]
    # By Sylvester's law every orthogonal basis has the same number of axes of each kind.
    # So the axes of eigenvalue 0 make up what each kind still lacks.
    spaces = [
        *positive,
        Eigenspace(zero, "space", space - sum(found.dimension for found in positive)),
        Eigenspace(zero, "time", time - sum(found.dimension for found in negative)),
        *negative,
        Eigenspace(zero, "kernel", kernel),
    ]
    return tuple(found for found in spaces if found.dimension)


def _nonzero_axes(operator: HeldOperator, form: HeldForm, spaces: Sequence[Eigenspace]) -> list[Array]:
    """An orthogonal basis of each of these eigenspaces, whose eigenvalues are not 0."""
    vectors = operator.eigenvectors([cast(int, space.in_spectrum) for space in spaces])
    blocks = [slice(*ends) for ends in pairwise([0, *accumulate(space.dimension for space in spaces)])]
    for block in blocks:
        if block.stop - block.start > 1:
            vectors[:, block] = orthogonalize(vectors[:, block], form)
    vectors = _oriented(vectors, form)
    return [vectors[:, block] for block in blocks]


def _zero_axes(operator: HeldOperator, form: HeldForm, least: int, *, both_kinds: bool) -> list[Array]:
    """At least this many orthogonal axes of eigenvalue 0 outside ker G: the space axes, then the time axes.

    Here the eigenvalue has no sign to give the kind, so the sign of ⟨v, v⟩ must be computed.
    """
    basis = _oriented(orthogonalize(operator.null_space(least), form), form)
    if not both_kinds:
        return [basis]
    signs = form.arithmetic.signs(form.norms(basis))
    return [basis[:, signs > 0], basis[:, signs < 0]]


def _oriented(vectors: Array, form: HeldForm) -> Array:
    """A multiple of each column whose leading entry is real and positive."""
    return form.arithmetic.turn(vectors, _leading_places(vectors, form))


def _leading_places(vectors: Array, form: HeldForm) -> Array:
    """In each column, the entry of largest |Gᵢᵢ||vᵢ|², a choice that no change of units can alter.

    If all of those are 0, it is the largest |vᵢ|. With symbols, it is the first entry that is not 0.
    """
    arithmetic = form.arithmetic
    if not arithmetic.compares_sizes:
        return np.array([*map(arithmetic.pivot, vectors.T)])
    sizes = form.diagonal[:, None] * vectors * arithmetic.conjugate(vectors)
    places = arithmetic.largest(sizes)
    if (unseen := arithmetic.negligible(sizes[places, np.arange(len(places))], 1)).any():
        places[unseen] = arithmetic.largest(vectors[:, unseen])
    return places


@dataclass(frozen=True, eq=False)
class Eigenbasis:
    """The eigenspaces in order. Their vectors are built when first read, since there may be very many."""

    cloud: Cloud
    form: HeldForm
    operator: HeldOperator
    columns: tuple[str, ...]
    spaces: tuple[Eigenspace, ...]
    _built: dict[int, Array] = field(default_factory=dict, init=False)

    def directions(self, wanted: Mapping[int, int]) -> list[Array]:
        """`wanted` maps places in `spaces` to counts. For each, at least that many axes, not yet unit."""
        built, spaces, operator, form = self._built, self.spaces, self.operator, self.form
        if new := [k for k in wanted if k not in built and spaces[k].in_spectrum is not None]:
            built.update(zip(new, _nonzero_axes(operator, form, [spaces[k] for k in new]), strict=True))
        for place, count in wanted.items():
            if place in built and built[place].shape[1] >= count:
                continue
            if spaces[place].kind == "kernel":
                built[place] = form.kernel
            else:
                zero = [k for k, s in enumerate(spaces) if s.in_spectrum is None and s.kind != "kernel"]
                axes = _zero_axes(operator, form, count, both_kinds=len(zero) == 2)
                built.update(zip(zero, axes, strict=True))
        return [built[place] for place in wanted]
