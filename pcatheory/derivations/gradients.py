"""The gradient of a scalar term, by the chain rule from the outside in."""

from fractions import Fraction
from itertools import product

from pcatheory.derivations import limits
from pcatheory.derivations.terms.operations import (
    Add,
    Conjugate,
    Determinant,
    Exp,
    Gradient,
    Identity,
    Inverse,
    Number,
    Power,
    Product,
    Root,
    Scale,
    Symbol,
    Term,
    Trace,
    Transpose,
    Written,
    Zero,
    number,
    total,
)
from pcatheory.derivations.terms.shapes import (
    SCALAR,
)
from pcatheory.derivations.terms.trees import rebuilt


class GradientError(Exception):
    pass


def gradient(function: Term, unknown: Symbol) -> Term:
    """The partial derivatives in the entries of a real variable, in that variable's shape."""
    parts: list[Term] = [Zero(*unknown.shape)]
    # Each pair stands for the gradient of tr(weightᵀ term), with the weight held still.
    waiting = [(function, number(1))]
    for _ in range(limits.MOST_GRADIENT_TERMS):
        if not waiting:
            return Gradient(total(parts), function, unknown)
        term, weight = waiting.pop()
        if unknown.variable not in term.variables:
            continue
        if isinstance(term, Symbol):
            parts.append(weight)
        else:
            waiting += _inherited(term, weight)
    raise GradientError(f"this gradient is past the limit of {limits.MOST_GRADIENT_TERMS:,} terms.")


def _inherited(term: Term, weight: Term) -> list[tuple[Term, Term]]:
    """Its arguments, each with the weight that it inherits."""
    match term:
        case Add(terms):
            return [(each, weight) for each in terms]
        case Gradient(formula):
            return [(formula, weight)]
        case Conjugate(Conjugate(matrix)):
            return [(matrix, weight)]
        case Conjugate(matrix):
            return [(rebuilt(matrix, lambda argument: argument.conjugate()), weight)]
        case Product(left, right):
            return [(left, weight * right.transpose()), (right, left.transpose() * weight)]
        case Scale(scalar, matrix):
            return [(scalar, Trace(weight.transpose() * matrix)), (matrix, scalar * weight)]
        case Transpose(matrix):
            return [(matrix, weight.transpose())]
        case Inverse(matrix):
            return [(matrix, -(term.transpose() * weight * term.transpose()))]
        case Trace(matrix):
            return [(matrix, weight * Identity(matrix.shape[0]))]
        case Determinant(matrix):
            return [(matrix, weight * term * (matrix**-1).transpose())]
        case Exp(scalar):
            return [(scalar, weight * term)]
        case Written(entries, width):
            rows, columns = _unit_vectors(len(entries) // width), _unit_vectors(width)
            weights = [row.transpose() * weight * column for row, column in product(rows, columns)]
            return list(zip(entries, weights, strict=True))
        case Root(scalar) if term.shape == SCALAR:
            return [(scalar, weight * number(Fraction(1, 2)) * term**-1)]
        case Power(base, Number(value)):
            half = int(value) // 2
            return [(base**half * base ** (int(value) - half), weight)] if value else []
        case Power(base, exponent) if term.shape == SCALAR:
            return [(base, weight * exponent * Power(base, exponent - number(1)))]
    raise GradientError("grad cannot pass through a matrix's square root, or its power by a dimension.")


def _unit_vectors(size: int) -> list[Term]:
    return [Written(tuple(number(i == j) for j in range(size)), 1) for i in range(size)]
