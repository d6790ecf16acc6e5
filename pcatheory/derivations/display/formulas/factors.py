"""A term as the page shows it: a list of summands, each a number times scalars times matrices.

Brackets are not multiplied out here. Only what a reader would not write goes, such as a factor 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from operator import mul
from typing import NamedTuple

from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term
from pcatheory.derivations.terms.shapes import OUTCOME, OUTCOMES, SCALAR, Index, Shape
from pcatheory.derivations.terms.trees import rebuilt, replaced

Chain = tuple[Term, ...]


@dataclass(frozen=True)
class Factors:
    """Each of the `scalars` is a chain of matrices whose product is 1×1, such as uᵀ G v."""

    coefficient: Fraction = Fraction(1)
    scalars: tuple[Chain, ...] = ()
    matrices: Chain = ()

    def __mul__(self, other: "Factors") -> "Factors":
        coefficient = self.coefficient * other.coefficient
        return Factors(coefficient, self.scalars + other.scalars, self.matrices + other.matrices)

    def term(self, shape: Shape) -> Term:
        matrix = product(self.matrices or [op.Identity(shape[0])])
        return product([op.number(self.coefficient), *map(product, self.scalars), matrix])


class Marked(NamedTuple):
    """`core` has no transpose or conjugate at its top."""

    core: Term
    is_transposed: bool
    is_conjugated: bool


def product(chain: Sequence[Term]) -> Term:
    return reduce(mul, chain)


def marks(term: Term) -> Marked:
    is_transposed = is_conjugated = False
    while isinstance(term, op.Transpose | op.Conjugate):
        is_transposed ^= isinstance(term, op.Transpose)
        is_conjugated ^= isinstance(term, op.Conjugate)
        term = term.matrix
    return Marked(term, is_transposed and term.shape != SCALAR, is_conjugated and term.is_complex)


def are_adjoint(left: Term, right: Term) -> bool:
    """By their form."""
    return marks(left) == marks(right.adjoint())


def summands(term: Term) -> list[Term]:
    """One level down, and without those that are plainly 0."""
    return [each for each in term.terms if factors(each).coefficient] if isinstance(term, op.Add) else [term]


def factors(term: Term) -> Factors:
    match term:
        case op.Number(value):
            return Factors(value)
        case op.Zero():
            return Factors(Fraction(0))
        case op.Identity():
            return Factors()
        case op.Ones() | op.UnitVector() if term.shape == SCALAR:
            return Factors()
        case op.Inverse(op.Number(value)) if value:
            return Factors(1 / value)
        case op.Kink(weight, base):
            return factors(weight * op.Inverse(base))
        case op.Scale(first, second) | op.Where(first, second):
            return factors(first) * factors(second)
        case op.Product(left, right) if not _is_long_square(term):
            return _with_scalars_out(factors(left) * factors(right))
        case op.Trace(matrix) if matrix.shape == SCALAR and not normed(term):
            return factors(matrix)
        case op.Transpose() | op.Conjugate() if _are_idle(marks(term)):
            return factors(marks(term).core)
        case op.Summation(index) if _is_multiplied_out(index):
            return _with_means_inside(term)
        case op.Trace(body) | op.Summation(_, body) if (
            not normed(term) and (found := factors(body)).coefficient < 0
        ):
            positive = replace(found, coefficient=-found.coefficient).term(body.shape)
            return Factors(Fraction(-1)) * _alone(rebuilt(term, lambda _: positive))
    return _alone(term)


def _alone(term: Term) -> Factors:
    return Factors(scalars=((term,),)) if term.shape == SCALAR else Factors(matrices=(term,))


def _are_idle(marked: Marked) -> bool:
    is_unmarked = not (marked.is_transposed or marked.is_conjugated)
    return is_unmarked or isinstance(marked.core, op.Identity)


def _with_scalars_out(found: Factors) -> Factors:
    chain = found.matrices
    sizes = [each.shape[0] for each in chain] + [each.shape[1] for each in chain[-1:]]
    cuts = [place for place, size in enumerate(sizes) if size == 1]
    if len(cuts) < 2:
        return found
    scalars = tuple(chain[start:end] for start, end in pairwise(cuts))
    return Factors(found.coefficient, found.scalars + scalars, chain[: cuts[0]] + chain[cuts[-1] :])


def _is_long_square(term: Term) -> bool:
    """Such as (x − y)ᵀ(x − y), which is shorter as ‖x − y‖²."""
    if not (isinstance(term, op.Product) and term.shape == SCALAR != term.left.shape):
        return False
    is_letter = isinstance(marks(term.left).core, op.Symbol | op.Ones | op.UnitVector)
    return are_adjoint(term.left, term.right) and not is_letter


def normed(term: Term) -> Term | None:
    """A, if the term is ‖A‖². A trace such as tr(A Aᵀ) is short enough as it is."""
    match term:
        case op.Trace(op.Product(left, right)) if left.shape != SCALAR and are_adjoint(left, right):
            if marks(right).is_transposed and isinstance(marks(left).core, op.Symbol):
                return None
            return marks(right).core
        case op.Product(_, right) if _is_long_square(term):
            return marks(right).core
    return None


def _is_multiplied_out(index: Index) -> bool:
    return index.size == OUTCOMES and index != OUTCOME


def _with_means_inside(term: Term) -> Factors:
    """Multiplying out leaves every expectation in front. Each goes back to its factors, narrowest first."""
    indices = []
    while isinstance(term, op.Summation) and _is_multiplied_out(term.index):
        indices.append(term.index)
        term = term.body
    found = factors(term)
    letters = [each for chain in (*found.scalars, found.matrices) for each in chain]
    indices.sort(key=lambda index: sum(index in each.indices for each in letters))
    return reduce(_narrowed, indices, found)


def _narrowed(found: Factors, index: Index) -> Factors:
    chains = [*found.scalars, found.matrices]
    random = [chain for chain in chains if any(index in each.indices for each in chain)]
    if len(random) == 1:
        narrow = [_narrowed_chain(index, chain) if chain is random[0] else chain for chain in chains]
        return Factors(found.coefficient, tuple(narrow[:-1]), narrow[-1])
    if not random:
        return found
    matrices = () if found.matrices in random else found.matrices
    outside = replace(found, scalars=tuple(each for each in found.scalars if each not in random))
    return replace(outside, matrices=matrices) * _alone(op.Summation(index, product([*map(product, random)])))


def _narrowed_chain(index: Index, chain: Chain) -> Chain:
    places = [place for place, each in enumerate(chain) if index in each.indices]
    start, end = places[0], places[-1] + 1
    inside = product(chain[start:end])
    mean: Term
    match inside:
        case op.Trace(matrix):
            mean = op.Trace(op.Summation(index, matrix))
        case op.Transpose() | op.Conjugate():
            core = marks(inside).core
            mean = replaced(inside, {core: op.Summation(index, core)})
        case op.Summation(other, body) if other.size != OUTCOMES:
            mean = op.Summation(other, op.Summation(index, body))
        case _:
            mean = op.Summation(index, inside)
    return (*chain[:start], mean, *chain[end:])
