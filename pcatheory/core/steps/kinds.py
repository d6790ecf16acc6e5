"""The kind of each axis, and the order of the axes. Both follow from the eigenvalues and the signature."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pcatheory.core.held import HeldForm
from pcatheory.core.tensors import Kind


class Eigenspace(NamedTuple):
    """The axes that share an eigenvalue and a kind. So the eigenvalue 0 may have three, one of each kind.

    `in_spectrum` is the eigenvalue's place in the operator's `spectrum`. It is None for 0, which has none.
    """

    eigenvalue: Any
    kind: Kind
    dimension: int
    in_spectrum: int | None = None


def split_by_kind(spectrum: Sequence[tuple[Any, int]], form: HeldForm) -> dict[Kind, list[Eigenspace]]:
    """The eigenspaces of each kind whose eigenvalue is not 0.

    If Cv = λv then λ⟨v, v⟩ = E|⟨v, x⟩|², which is positive. So v is a space axis if λ > 0, and a time axis
    if λ < 0.
    """
    if form.is_indefinite:
        is_space = form.arithmetic.signs(np.array([value for value, _ in spectrum])) > 0
    else:  # every eigenvalue has the form's own sign. With symbols, that may be the only way to tell.
        is_space = np.full(len(spectrum), form.signature.space > 0)
    found: dict[Kind, list[Eigenspace]] = {"space": [], "time": []}
    for place, (value, multiplicity) in enumerate(spectrum):
        kind: Kind = "space" if is_space[place] else "time"
        found[kind].append(Eigenspace(value, kind, multiplicity, place))
    return found


def order(nonzero: dict[Kind, list[Eigenspace]], form: HeldForm) -> tuple[Eigenspace, ...]:
    """Space axes by decreasing eigenvalue, then time axes likewise, then the kernel.

    By Sylvester's law every orthogonal basis has the same number of axes of each kind. So the axes of
    eigenvalue 0 make up what each kind still lacks.
    """
    arithmetic, (space, time, kernel) = form.arithmetic, form.signature

    def decreasing(spaces: list[Eigenspace]) -> list[Eigenspace]:
        return [spaces[k] for k in arithmetic.descending([found.eigenvalue for found in spaces])]

    positive, negative = decreasing(nonzero["space"]), decreasing(nonzero["time"])
    zero = arithmetic.zeros(1)[0]
    spaces = [
        *positive,
        Eigenspace(zero, "space", space - sum(found.dimension for found in positive)),
        Eigenspace(zero, "time", time - sum(found.dimension for found in negative)),
        *negative,
        Eigenspace(zero, "kernel", kernel),
    ]
    return tuple(found for found in spaces if found.dimension)
