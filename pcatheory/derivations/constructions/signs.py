"""What the form of a scalar term says about its value."""

from fractions import Fraction

from pcatheory.derivations.terms.operations import (
    Add,
    Inverse,
    Number,
    Pi,
    Power,
    Root,
    Scale,
    Size,
    Symbol,
    Term,
    Trace,
    Transpose,
)
from pcatheory.derivations.terms.shapes import SCALAR
from pcatheory.derivations.terms.trees import subterms

_DEEPEST_RATIO = 5


def constant_value(term: Term) -> Fraction | None:
    """The value of a signed number or of a ratio of two."""
    if isinstance(term, Number):
        return term.value
    if not isinstance(term, Scale | Inverse) or term.depth > _DEEPEST_RATIO:
        return None
    first, last = constant_value(term.arguments[0]), constant_value(term.arguments[-1])
    if first is None or last is None:
        return None
    return first * last if isinstance(term, Scale) else 1 / first if first else None


def is_zero(term: Term) -> bool:
    """The number 0, which stands for a zero of any shape."""
    return isinstance(term, Number) and not term.value


def is_plainly_positive(term: Term) -> bool:
    return all(
        part.shape == SCALAR
        and (
            isinstance(part, Size | Pi | Add | Scale | Inverse | Root | Power)
            or (isinstance(part, Number) and part.value > 0)
            or (isinstance(part, Symbol) and part.variable.kind == "inner_product")
        )
        for part in subterms(term)
    )


def is_plainly_nonzero(term: Term) -> bool:
    """A product of numbers other than 0, and of factors that are plainly positive."""
    waiting, seen = [term], set[Term]()
    while waiting:
        part = waiting.pop()
        if isinstance(part, Scale | Inverse | Trace | Transpose) and part.shape == SCALAR:
            waiting += set(part.arguments) - seen
            seen.update(part.arguments)
        elif not (part.value if isinstance(part, Number) else is_plainly_positive(part)):
            return False
    return True
