"""The gradient of a scalar term, by the chain rule from the outside in."""

from fractions import Fraction
from itertools import product

from pcatheory.derivations import limits
from pcatheory.derivations.terms import SCALAR, Term, Variable, eye, number, total, zeros


class GradientError(Exception):
    pass


def gradient(function: Term, variable: Variable) -> Term:
    """The partial derivatives in the entries of a real variable, in that variable's shape."""
    parts = [zeros(variable.shape)]
    # Each pair stands for the gradient of tr(weightᵀ term), with the weight held still.
    waiting = [(function, number(1))]
    for _ in range(limits.MOST_GRADIENT_TERMS):
        if not waiting:
            return total(parts).given(function)
        term, weight = waiting.pop()
        if variable not in term.variables:
            continue
        if term.operation == "variable":
            parts.append(weight)
        elif term.operation == "conjugate":
            waiting.append((_conjugated(term.arguments[0]), weight))
        else:
            waiting += zip(term.arguments, _weights(term, weight), strict=False)
    raise GradientError(f"this gradient is past the limit of {limits.MOST_GRADIENT_TERMS:,} terms.")


def _conjugated(term: Term) -> Term:
    """The conjugate, moved one operation inward."""
    if term.operation == "conjugate":
        return term.arguments[0]
    return Term(term.operation, term.shape, *(a.conjugate() for a in term.arguments), datum=term.datum)


def _weights(term: Term, weight: Term) -> list[Term]:
    """The weight that each argument inherits."""
    first, last = term.arguments[0], term.arguments[-1]
    match term.operation:
        case "add":
            return [weight] * len(term.arguments)
        case "given":
            return [weight]
        case "multiply":
            return [weight * last.transpose(), first.transpose() * weight]
        case "scale":
            return [(weight.transpose() * last).trace(), first * weight]
        case "transpose":
            return [weight.transpose()]
        case "inverse":
            return [-(term.transpose() * weight * term.transpose())]
        case "trace":
            return [weight * eye(first.shape[0])]
        case "det":
            return [weight * term * (first**-1).transpose()]
        case "exp":
            return [weight * term]
        case "literal":
            rows, columns = (_unit_vectors(int(size)) for size in term.shape)
            return [row.transpose() * weight * column for row, column in product(rows, columns)]
        case "sqrt" if term.shape == SCALAR:
            return [weight * number(Fraction(1, 2)) * term**-1]
        case "power" if term.shape == SCALAR:
            return [weight * last * Term("power", SCALAR, first, last - number(1))]
    raise GradientError("grad cannot pass through a matrix's square root, or its power by a dimension.")


def _unit_vectors(size: int) -> list[Term]:
    return [Term("literal", (size, 1), *(number(i == j) for j in range(size))) for i in range(size)]
