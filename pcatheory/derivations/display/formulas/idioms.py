"""Recognizing what the page writes as one symbol, and terms make of several operations."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.display.formulas.factors import Chain, Factors, are_adjoint, marks
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term
from pcatheory.derivations.terms.shapes import OUTCOME, SCALAR, Index, Place, Subscript

_NEGATIONS = {"≤": ">", "=": "≠"}
_MIRRORED = {"≤": "≥", ">": "<"}


class Comparison(NamedTuple):
    first: Subscript
    sign: str
    second: Subscript


def covaried(term: op.Summation) -> list[Term] | None:
    """x and y, or x alone, if the term is the mean of (x − E[x])(y − E[y])ᴴ."""
    if not isinstance(term.body, op.Product | op.Scale) or term.index != OUTCOME:
        return None
    left, right = term.body.arguments
    first, second = _centered(left), _centered(marks(right).core)
    if not (first and second and left.shape[1] == 1 and are_adjoint(right, marks(right).core)):
        return None
    return [first] if first is second else [first, second]


def _centered(term: Term) -> Term | None:
    match term:
        case op.Add((value, op.Scale(op.Number(-1), op.Summation(index, body)))) if (
            body is value and index == OUTCOME
        ):
            return value
    return None


def comparison(term: Term) -> Comparison | None:
    """What a term says that is 1 if two subscripts compare so, and otherwise 0."""
    match term:
        case op.AtMost(first, second):
            return Comparison(first, "≤", second)
        case op.Product(op.Transpose(op.UnitVector(first)), op.UnitVector(second)):
            return Comparison(first, "=", second)
        case op.Add((op.Number(1), op.Scale(op.Number(-1), denied))):
            found = comparison(denied)
            if found and found.sign in _NEGATIONS:
                return found._replace(sign=_NEGATIONS[found.sign])
    return None


def counted_place(fact: Relation) -> Place | None:
    """k, if the fact counts the subscripts up to k. That is how a fact says that k is in range."""
    match fact.left, fact.sign:
        case op.Summation(_, op.AtMost(_, Place() as last)), "=":
            return last
    return None


def blocks(parts: Sequence[Factors]) -> list[list[Term]] | None:
    """The rows of a block matrix, if each summand puts one block in its place."""
    placed: dict[tuple[int, int], list[Term]] = {}
    partitions = set()
    for part in parts:
        chain = part.matrices
        first, last = chain[0] if chain else None, marks(chain[-1]) if chain else None
        row = first if isinstance(first, op.BlockColumns) else None
        column = last.core if last and last.is_transposed and isinstance(last.core, op.BlockColumns) else None
        place = (row.block if row else 0, column.block if column else 0)
        if not (row or column):
            return None
        heights = row.sizes if row else chain[0].shape[:1]
        widths = column.sizes if column else chain[-1].shape[1:]
        inner = chain[bool(row) : len(chain) - bool(column)]
        block = replace(part, matrices=inner).term((heights[place[0]], widths[place[1]]))
        placed.setdefault(place, []).append(block)
        partitions.add((heights, widths))
    if len(partitions) != 1:
        return None
    [(heights, widths)] = partitions
    return [
        [op.total(placed.get((i, j), [op.Zero(height, width)])) for j, width in enumerate(widths)]
        for i, height in enumerate(heights)
    ]


def with_few_conjugates(chain: Chain) -> Chain:
    """The chain or its transpose, which is the same in a scalar or a trace: uᴴv, and not vᵀconj(u)."""
    return min(chain, tuple(map(_transposed, reversed(chain))), key=_bare_conjugates)


def _transposed(term: Term) -> Term:
    core, is_transposed, is_conjugated = marks(term.transpose())
    is_hermitian = isinstance(core, op.Symbol) and core.variable.is_hermitian
    return core if is_hermitian and is_transposed and is_conjugated else term.transpose()


def _bare_conjugates(chain: Chain) -> int:
    return sum(marked.is_conjugated and not marked.is_transposed for marked in map(marks, chain))


def subscript_of(term: Term) -> Subscript | None:
    core = marks(term).core
    return core.subscript if isinstance(core, op.UnitVector) else None


def limit_on(term: Term, index: Index) -> Comparison | None:
    found = comparison(term)
    if not found or found.sign == "=" or (found.first == index) == (found.second == index):
        return None
    return (
        found
        if found.first == index
        else Comparison(index, _MIRRORED.get(found.sign, found.sign), found.first)
    )


def under_a_norm(square: Term) -> Term | None:
    match square:
        case op.Trace(op.Product(left, right) | op.Scale(left, right)) if are_adjoint(left, right):
            return right
        case op.Product(left, op.Symbol() as right) if square.shape == SCALAR and are_adjoint(left, right):
            return right
    return None


def with_columns(chain: Chain) -> Chain:
    """U eᵢ becomes the one factor uᵢ, and eᵢᵀUᵀ becomes uᵢᵀ. So do the first columns of a matrix."""
    merged: list[Term] = []
    for term in chain:
        column = merged and _column(merged[-1], term)
        row = merged and _column(term.transpose(), merged[-1].transpose())
        if column:
            merged[-1] = column
        elif row:
            merged[-1] = op.Transpose(row)
        else:
            merged.append(term)
    return tuple(merged)


def _column(left: Term, right: Term) -> Term | None:
    (matrix, is_transposed, is_conjugated), (columns, is_row, _) = marks(left), marks(right)
    if is_transposed or is_row or not isinstance(matrix, op.Symbol) or matrix.subscripts:
        return None
    has_members = matrix.variable.member and matrix.variable.kind != "diagonal"
    if not (isinstance(columns, op.FirstColumns) or (has_members and isinstance(columns, op.UnitVector))):
        return None
    column = op.Product(matrix, columns)
    return column.conjugate() if is_conjugated else column
