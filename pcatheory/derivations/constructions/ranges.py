"""Subscripts, conditions on them, and sums over those that meet a condition.

A condition is a term that is 0 or 1. None stands for one that always holds.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import mul

from pcatheory.derivations import limits
from pcatheory.derivations.constructions.errors import ConstructionError
from pcatheory.derivations.terms.idioms import delta
from pcatheory.derivations.terms.operations import (
    Add,
    AtMost,
    Number,
    Scale,
    Size,
    Summation,
    Term,
    Where,
    number,
)
from pcatheory.derivations.terms.shapes import Dimension, Index, Place, Stacked, Subscript, parts_of, stacked


@dataclass(frozen=True)
class Position:
    """A subscript or a limit as it is written, such as 2, k + 1 or i − 1."""

    base: Index | str | Stacked | None
    offset: int = 0

    def shifted(self, steps: int) -> "Position":
        return replace(self, offset=self.offset + steps)

    def is_last_of(self, size: Dimension) -> bool:
        names = sorted(part for part in parts_of(size) if isinstance(part, str))
        count = sum(part for part in parts_of(size) if isinstance(part, int))
        if isinstance(self.base, Index) or self.offset != count:
            return False
        return names == (sorted(map(str, parts_of(self.base))) if self.base else [])


def summands(term: Term) -> list[int | str] | None:
    """Those of a sum of integers and dimensions, or None for any other term."""
    match term:
        case Size(name):
            return [name]
        case Number(value) if value.denominator == 1:
            return [int(value)]
        case Scale(Number(sign), Number(value)) if (sign * value).denominator == 1:
            return [int(sign * value)]
        case Add(terms):
            found: list[int | str] = []
            for each in terms:
                parts = summands(each)
                if parts is None or len(found) > limits.MOST_BLOCKS:
                    return None
                found += parts
            return found
    return None


def position_of(term: Term) -> Position:
    parts = summands(term)
    if parts is None:
        raise ConstructionError(
            "a subscript is a letter, a whole number, or a dimension plus or minus a number."
        )
    names = [part for part in parts if isinstance(part, str)]
    offset = sum(part for part in parts if isinstance(part, int))
    if abs(offset) > limits.MOST_SIZE:
        raise ConstructionError(f"the limit for a number in a subscript is {limits.MOST_SIZE}.")
    return Position(Stacked(tuple(names)) if len(names) > 1 else next(iter(names), None), offset)


def size_up_to(last: Position) -> Dimension:
    """The size of an index of which only the upper limit is known."""
    if isinstance(last.base, Index):
        return last.base.size
    if last.base is None:
        return max(last.offset, 1)
    return stacked(last.base, last.offset) if last.offset > 0 else last.base


def subscript_at(position: Position, size: Dimension) -> Subscript:
    base, offset = position.base, position.offset
    if isinstance(base, Index):
        if offset:
            raise ConstructionError(
                f"{base} runs through its range, so {base} {'+' if offset > 0 else '-'} {abs(offset)} would "
                "leave it. Only a dimension can be shifted in a subscript, as in x_{k+1}."
            )
        return base
    if isinstance(base, Stacked):
        raise ConstructionError("a subscript may hold one dimension, as in x_{k+1}, and not two.")
    if base is None and offset < 1:
        raise ConstructionError("subscripts start at 1.")
    if (base == size and offset > 0) or (base is None and isinstance(size, int) and offset > size):
        raise ConstructionError(f"this is past the last subscript, which is {size}.")
    return Place(size, base, offset)


def compared(index: Index, sign: str, other: Position) -> Term | None:
    """The condition that the index is =, !=, <, <=, >= or > the other."""
    if other.base == index:
        raise ConstructionError(f"this compares {index} with itself. Choose another letter for the index.")
    if sign in ("=", "!="):
        equal = delta(index, subscript_at(other, index.size))
        return equal if sign == "=" else number(1) - equal
    last = other.shifted(-1) if sign in ("<", ">=") else other
    is_below = sign in ("<", "<=")
    if last.is_last_of(index.size) and is_below:
        return None
    if last == Position(None, 0) and not is_below:
        return None
    # "Up to k − 1" is said as "not from k on". So it needs only the subscript k, and is empty for k = 1.
    if last.offset < 0 or last == Position(None, 0):
        from_next = AtMost(_limit(last.shifted(1), index.size), index)
        return number(1) - from_next if is_below else from_next
    up_to_last = AtMost(index, _limit(last, index.size))
    return up_to_last if is_below else number(1) - up_to_last


def _limit(position: Position, size: Dimension) -> Subscript:
    if isinstance(position.base, Index) and position.offset:
        raise ConstructionError("two indices can be compared as in j < i or j <= i, and with no wider gap.")
    return subscript_at(position, size)


def all_of(conditions: Iterable[Term | None]) -> Term | None:
    factors = [each for each in conditions if each]
    if len(factors) > limits.MOST_CONDITIONS:
        raise ConstructionError(f"the limit is {limits.MOST_CONDITIONS} conditions on indices at once.")
    return reduce(mul, factors) if factors else None


def summed(indices: Sequence[Index], condition: Term | None, body: Term) -> Term:
    term = Where(condition, body) if condition else body
    for index in reversed(indices):
        term = Summation(index, term)
    return term
