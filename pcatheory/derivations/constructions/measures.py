"""How large a term is once its definitions are written out, and the limits on that."""

from functools import lru_cache

from pcatheory.derivations import limits
from pcatheory.derivations.constructions.errors import ConstructionError
from pcatheory.derivations.terms.operations import Number, Power, Product, Scale, Term, Variable
from pcatheory.derivations.terms.shapes import Dimension, parts_of, stacked

# Definitions share their parts, so each measure remembers this many terms.
_REMEMBERED = 4096


def within_limits(term: Term) -> Term:
    if term.depth > limits.MOST_DEPTH:
        raise ConstructionError(
            f"with its definitions, this is past the limit of {limits.MOST_DEPTH} nested operations."
        )
    if degree(term) > limits.MOST_DEGREE:
        raise ConstructionError(
            f"multiplied out, this is past the limit of {limits.MOST_DEGREE:,} factors in a product."
        )
    if len(term.indices) > limits.MOST_INDICES:
        raise ConstructionError(f"the limit is {limits.MOST_INDICES} indices at once.")
    return term


def total_size(*sizes: Dimension) -> Dimension:
    """The size of blocks that stand one after the other."""
    size = stacked(*sizes)
    if sum(part for part in parts_of(size) if isinstance(part, int)) > limits.MOST_SIZE:
        raise ConstructionError(
            f"the limit for a size is {limits.MOST_SIZE}. A name, such as n, stands for every size."
        )
    if len(parts_of(size)) > limits.MOST_BLOCKS:
        raise ConstructionError(f"the limit for a size such as m + n is {limits.MOST_BLOCKS} parts.")
    return size


@lru_cache(maxsize=_REMEMBERED)
def indexed_operations(term: Term) -> int:
    """The most operations that renaming its indices can copy."""
    return 1 + sum(map(indexed_operations, term.arguments)) if term.indices else 0


@lru_cache(maxsize=_REMEMBERED)
def degree(term: Term, variable: Variable | None = None) -> int:
    """The most factors in a product, once the term is multiplied out. Or only those with the variable."""
    if variable and variable not in term.variables:
        return 0
    degrees = [degree(argument, variable) for argument in term.arguments] or [1]
    if isinstance(term, Power) and isinstance(term.exponent, Number):
        return degrees[0] * int(term.exponent.value)
    return sum(degrees) if isinstance(term, Product | Scale) else max(degrees)
