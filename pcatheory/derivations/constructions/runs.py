"""Lists with dots in them, such as [x₁, …, xₙ]: what the dots stand for, and the matrix that the list is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from pcatheory.derivations.constructions.arrays import columns_between, selected
from pcatheory.derivations.constructions.errors import ConstructionError
from pcatheory.derivations.constructions.ranges import Position, compared, summed
from pcatheory.derivations.terms.node import Node
from pcatheory.derivations.terms.operations import Term, UnitVector
from pcatheory.derivations.terms.shapes import SCALAR, Index, Place, shape_text
from pcatheory.derivations.terms.trees import fresh_index, subterms

_NO_PATTERN = (
    "it is unclear what the dots stand for. The items must differ only in one subscript, "
    "which starts at 1, as in [x_1, ..., x_N]."
)


@dataclass(frozen=True)
class Run:
    """`item` for each value of `index` from 1 to `last`."""

    item: Term
    index: Index
    last: Position

    def matrix(self) -> Term:
        """Scalars make a column, columns stand side by side, and rows are stacked."""
        unit = UnitVector(self.index)
        if self.item.shape[0] == 1:
            return selected(self._sum(unit * self.item), self._kept(), None)
        if self.item.shape[1] == 1:
            return selected(self._sum(self.item * unit.transpose()), None, self._kept())
        raise ConstructionError(
            f"a list with dots holds scalars, columns or rows, and these are {shape_text(self.item.shape)}."
        )

    def diagonal(self) -> Term:
        if self.item.shape != SCALAR:
            raise ConstructionError(
                f"diag with dots needs scalars, and these are {shape_text(self.item.shape)}."
            )
        unit = UnitVector(self.index)
        return selected(self._sum(self.item * (unit * unit.transpose())), self._kept(), self._kept())

    def _sum(self, body: Term) -> Term:
        return summed([self.index], compared(self.index, "<=", self.last), body)

    def _kept(self) -> Term | None:
        return columns_between(Position(None, 1), self.last, self.index.size)


def run_through(first: Sequence[Term], last: Term) -> Run:
    """The run that starts with these items, and ends with that one."""
    item, index, end = _pattern(first[0], last)
    for count, later in enumerate(first[1:], start=2):
        other, _, place = _pattern(first[0], later)
        if (place.base, place.offset) != (None, count) or _merged(item, other, "")[1]:
            raise ConstructionError(_NO_PATTERN)
    return Run(item, index, Position(end.base, end.offset))


def _pattern(first: Term, later: Term) -> tuple[Term, Index, Place]:
    """The term that gives both, its index, and the subscript that the later one has where the first has 1."""
    taken = {index for part in subterms(first, later) for index in part.fields(Index)}
    name = fresh_index(1, taken).name
    item, places = _merged(first, later, name)
    if len(places) != 1:
        raise ConstructionError(_NO_PATTERN)
    [place] = places
    return item, Index(place.size, name), place


def _merged(first: Term, second: Term, name: str) -> tuple[Term, set[Place]]:
    """The first, with an index of that name wherever it has the subscript 1 and the second has another."""
    places: set[Place] = set()

    @cache
    def merge(one: Any, other: Any) -> Any:
        if one == other:
            return one
        if isinstance(one, Place) and isinstance(other, Place) and one == Place(other.size, None, 1):
            places.add(other)
            return Index(one.size, name)
        if isinstance(one, tuple) and isinstance(other, tuple) and len(one) == len(other):
            return tuple(map(merge, one, other))
        if isinstance(one, Node) and type(one) is type(other):
            return type(one)(
                *(merge(getattr(one, each), getattr(other, each)) for each in one.__match_args__)
            )
        raise ConstructionError(_NO_PATTERN)

    return merge(first, second), places
