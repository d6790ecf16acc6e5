"""Things that are written on the page as one symbol, and are here made of a few operations."""

from pcatheory.derivations.terms.operations import (
    AtMost,
    Ones,
    Size,
    Summation,
    Term,
    UnitVector,
    Written,
    number,
    total,
)
from pcatheory.derivations.terms.shapes import Dimension, Index, Place, Subscript, parts_of
from pcatheory.derivations.terms.trees import fresh_index


def size_of(size: Dimension) -> Term:
    return total([number(part) if isinstance(part, int) else Size(part) for part in parts_of(size)])


def ones(rows: Dimension, columns: Dimension) -> Term:
    if columns == 1:
        return Ones(rows)
    return Ones(columns).transpose() if rows == 1 else Ones(rows) * Ones(columns).transpose()


def delta(first: Subscript, second: Subscript) -> Term:
    return UnitVector(first).transpose() * UnitVector(second)


def entry(matrix: Term, row: Subscript, column: Subscript) -> Term:
    return UnitVector(row).transpose() * matrix * UnitVector(column)


def on_diagonal(index: Index, scalar: Term) -> Term:
    """The diagonal matrix whose entry at each value of the index is the scalar."""
    return Summation(index, scalar * (UnitVector(index) * UnitVector(index).transpose()))


def diagonal_part(matrix: Term) -> Term:
    index = fresh_index(matrix.shape[0], matrix.indices)
    return on_diagonal(index, entry(matrix, index, index))


def position(subscript: Subscript) -> Term:
    """A subscript as a number: it counts the subscripts up to it."""
    index = fresh_index(subscript.size, [subscript])
    return Summation(index, AtMost(index, subscript))


def value_of(place: Place) -> Term:
    return number(place.offset) if place.base is None else Size(place.base) + number(place.offset)


def all_places(size: int) -> list[Place]:
    return [Place(size, None, k + 1) for k in range(size)]


def written_out(matrix: Term) -> Term:
    """A matrix whose sizes are numbers, as the array of its own entries."""
    rows, columns = (all_places(int(str(size))) for size in matrix.shape)
    return Written(tuple(entry(matrix, row, column) for row in rows for column in columns), len(columns))
