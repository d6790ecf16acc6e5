"""Parts of a matrix, and matrices that are made of parts."""

from collections.abc import Sequence

from pcatheory.derivations.constructions.errors import ConstructionError
from pcatheory.derivations.constructions.measures import total_size
from pcatheory.derivations.constructions.ranges import Position, subscript_at
from pcatheory.derivations.constructions.signs import is_zero
from pcatheory.derivations.terms.idioms import entry, on_diagonal
from pcatheory.derivations.terms.operations import (
    BlockColumns,
    FirstColumns,
    Summation,
    Term,
    UnitVector,
    Written,
    number,
    total,
)
from pcatheory.derivations.terms.shapes import SCALAR, Dimension, Place, shape_text
from pcatheory.derivations.terms.trees import fresh_index


def columns_between(first: Position, last: Position, size: Dimension) -> Term | None:
    """Those columns of the identity, or None for all of them."""
    is_leading = first == Position(None, 1)
    if is_leading and last.is_last_of(size):
        return None
    if is_leading and isinstance(last.base, str) and not last.offset:
        return FirstColumns(Place(size, last.base, 0))
    if first.base or last.base or first.offset > last.offset:
        raise ConstructionError(
            "a range of rows or columns runs from 1 to a dimension, or from a number up to a number. "
            "For the others use a sum, as in sum_{i>k} u_i u_i^T."
        )
    count = last.offset - first.offset + 1
    columns = [UnitVector(subscript_at(first.shifted(k), size)) for k in range(count)]
    if count == 1:
        return columns[0]
    return total([each * UnitVector(Place(count, None, k + 1)).transpose() for k, each in enumerate(columns)])


def selected(matrix: Term, rows: Term | None, columns: Term | None) -> Term:
    """`rows` and `columns` are columns of the identity, and None keeps them all."""
    kept = rows.transpose() * matrix if rows else matrix
    return kept * columns if columns else kept


def diagonal(term: Term) -> Term:
    """Of a vector, the diagonal matrix. Of a square matrix, the column of its diagonal."""
    if term.shape == SCALAR:
        return term
    if 1 in term.shape:
        column = term if term.shape[1] == 1 else term.transpose()
        index = fresh_index(column.shape[0], term.indices)
        return on_diagonal(index, UnitVector(index).transpose() * column)
    if term.shape[0] != term.shape[1]:
        raise ConstructionError(
            f"diag needs a vector or a square matrix, and this is {shape_text(term.shape)}."
        )
    index = fresh_index(term.shape[0], term.indices)
    return Summation(index, entry(term, index, index) * UnitVector(index))


def block_diagonal(blocks: Sequence[Term]) -> Term:
    if any(block.shape[0] != block.shape[1] for block in blocks):
        raise ConstructionError("what stands on a diagonal must be scalars or square blocks.")
    total_size(*(block.shape[0] for block in blocks))
    places, zero = range(len(blocks)), number(0)
    return from_rows([[blocks[row] if row == column else zero for column in places] for row in places])


def from_rows(rows: Sequence[Sequence[Term]]) -> Term:
    """A matrix of scalars, or of blocks. Among blocks, the number 0 takes the size of its row and column."""
    entries = [block for row in rows for block in row]
    if len(entries) == 1:
        return entries[0]
    if all(block.shape == SCALAR for block in entries):
        return Written(tuple(entries), len(rows[0]))
    heights = [_common_size(row, 0) for row in rows]
    widths = [_common_size(column, 1) for column in zip(*rows, strict=True)]
    lefts, rights = _partition(heights), _partition(widths)
    placed = [
        _placed(block, left, right)
        for row, left in zip(rows, lefts, strict=True)
        for block, right in zip(row, rights, strict=True)
        if not is_zero(block)
    ]
    return total(placed)


def _common_size(blocks: Sequence[Term], side: int) -> Dimension:
    line, extent = (("row", "height"), ("column", "width"))[side]
    sizes = list(dict.fromkeys(block.shape[side] for block in blocks if not is_zero(block)))
    if not sizes:
        raise ConstructionError(
            f"a {line} of blocks is all 0, so its {extent} is unknown. Write one of them as 0 ones(m, n)."
        )
    if len(sizes) > 1:
        raise ConstructionError(
            f"the blocks in a {line} must have one {extent}, and these have {sizes[0]} and {sizes[1]}."
        )
    return sizes[0]


def _partition(sizes: Sequence[Dimension]) -> list[Term | None]:
    """For each block, the columns of the identity that belong to it."""
    whole = total_size(*sizes)
    if len(sizes) == 1:
        return [None]
    counts = [size for size in sizes if isinstance(size, int)]
    if len(counts) < len(sizes):
        return [BlockColumns(tuple(sizes), block) for block in range(len(sizes))]
    starts = [Position(None, sum(counts[:block]) + 1) for block in range(len(counts))]
    return [
        columns_between(start, start.shifted(count - 1), whole)
        for start, count in zip(starts, counts, strict=True)
    ]


def _placed(block: Term, left: Term | None, right: Term | None) -> Term:
    tall = left * block if left else block
    return tall * right.transpose() if right else tall
