"""The gradient of a scalar term, by the chain rule from the outside in.

An inverse is written as such only where the function has no gradient without it. Any other is a Kink, so that
an assumption on a gradient never loses the solutions at which a norm, a root or a determinant is 0.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import assert_never

from pcatheory.derivations import limits
from pcatheory.derivations.constructions.errors import ConstructionError
from pcatheory.derivations.constructions.measures import indexed_operations, within_limits
from pcatheory.derivations.constructions.ranges import all_of
from pcatheory.derivations.constructions.signs import is_plainly_nonzero, is_plainly_positive
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import delta
from pcatheory.derivations.terms.operations import Kink, Symbol, Term, number, total
from pcatheory.derivations.terms.shapes import SCALAR, Index, Subscript
from pcatheory.derivations.terms.trees import fresh_index, rebuilt, renamed, replaced, subterms

_Constant = op.Number | op.ImaginaryUnit | op.Pi | op.Size | op.AtMost | op.ConstantMatrix
_Linear = op.Written | op.Add | op.Transpose | op.Conjugate | op.Trace
_Chained = _Linear | op.Scale | op.Product | op.Function | op.Gradient | Kink


@dataclass(frozen=True)
class _Share:
    """The gradient of tr(weightᵀ term) with the weight held still, in the sums and conditions `around`."""

    term: Term
    weight: Term
    around: tuple[Index | Term, ...] = ()


def gradient(function: Term, unknown: Symbol) -> op.Gradient:
    """The partial derivatives in the entries of a real variable, or of one member of a family."""
    parts: list[Term] = [op.Zero(*unknown.shape)]
    kinks: list[_Share] = []
    waiting, rename = [_Share(function, number(1))], _Renamer()
    for _ in range(limits.MOST_GRADIENT_TERMS):
        if not waiting:
            return op.Gradient(_with_sure_inverse(total(parts), kinks, function, unknown), function, unknown)
        share = waiting.pop()
        term, weight = share.term, share.weight
        if isinstance(term, _Constant) or unknown.variable not in term.variables:
            continue
        within_limits(weight)
        if isinstance(term, Symbol):
            parts.append(_collected(share, term, unknown, rename))
        elif isinstance(term, op.Summation):
            waiting.append(_inside_sum(share, term, unknown, rename))
        elif isinstance(term, op.Where):
            waiting.append(_Share(term.body, weight, (*share.around, term.condition)))
        else:
            inherited = [_Share(*pair, share.around) for pair in _inherited(term, weight)]
            waiting += inherited
            if isinstance(term, op.Root):
                kinks += inherited
    raise ConstructionError(f"this gradient is past the limit of {limits.MOST_GRADIENT_TERMS:,} terms.")


class _Renamer:
    """Renames an index, and counts the operations that it copies."""

    def __init__(self) -> None:
        self._copies = 0

    def __call__(self, term: Term, old: Index, new: Subscript) -> Term:
        self._copies += indexed_operations(term)
        if self._copies > limits.MOST_COPIES:
            raise ConstructionError(f"this gradient is past the limit of {limits.MOST_COPIES:,} operations.")
        return renamed(term, {old: new})


def _inside_sum(share: _Share, term: op.Summation, unknown: Symbol, rename: _Renamer) -> _Share:
    """The weight and the unknown go inside the sum, which must not capture an index of theirs."""
    index, body = term.index, term.body
    taken = share.weight.indices | unknown.indices
    if index in taken:
        index = fresh_index(index.size, taken | body.indices, index.name)
        body = rename(body, term.index, index)
    return _Share(body, share.weight, (*share.around, index))


def _collected(share: _Share, member: Symbol, unknown: Symbol, rename: _Renamer) -> Term:
    """The derivative of xᵢ in xⱼ is δᵢⱼ, so of a sum over i only the term with i = j is left."""
    chosen: dict[Index, Subscript] = {}
    deltas = []
    for own, wanted in zip(member.subscripts, unknown.subscripts, strict=True):
        if isinstance(own, Index) and own in share.around and own not in chosen:
            chosen[own] = wanted
        elif own != wanted:
            deltas.append(delta(own, wanted))
    condition = all_of(deltas)
    part = op.Where(condition, share.weight) if condition else share.weight
    for layer in reversed(share.around):
        if not isinstance(layer, Index):
            part = op.Where(layer, part)
        elif layer in chosen:
            part = rename(part, layer, chosen.pop(layer))
        else:
            part = op.Summation(layer, part)
    return part


def _inherited(term: _Chained, weight: Term) -> list[tuple[Term, Term]]:
    """Its arguments, each with the weight that it inherits."""
    match term:
        case op.Add(terms):
            return [(each, weight) for each in terms]
        case op.Gradient(formula):
            return [(formula, weight)]
        case op.Conjugate(op.Conjugate(matrix)):
            return [(matrix, weight)]
        case op.Conjugate(matrix):
            return [(rebuilt(matrix, lambda argument: argument.conjugate()), weight)]
        case op.Product(left, right):
            return [(left, weight * right.transpose()), (right, left.transpose() * weight)]
        case op.Scale(scalar, matrix):
            return [(scalar, op.Trace(weight.transpose() * matrix)), (matrix, scalar * weight)]
        case op.Transpose(matrix):
            return [(matrix, weight.transpose())]
        case op.Inverse(matrix):
            return [(matrix, -(term.transpose() * weight * term.transpose()))]
        case op.Trace(matrix):
            return [(matrix, weight * op.Identity(matrix.shape[0]))]
        case op.Determinant(matrix):
            return [(matrix, weight * op.Adjugate(matrix).transpose())]
        case op.Adjugate(matrix):
            return [(op.Determinant(matrix) * Kink(number(1), matrix), weight)]
        case Kink(scalar, base):
            # The weight is 1 since a weight of 0 makes a norm of 0 harmless only in a first derivative.
            inverse = Kink(number(1), base).transpose()
            to_scalar = op.Trace(weight.transpose() * inverse.transpose())
            return [(scalar, to_scalar), (base, -(scalar * (inverse * weight * inverse)))]
        case op.Exp(scalar):
            return [(scalar, weight * term)]
        case op.Log(op.Determinant(matrix)):
            return [(matrix, weight * op.Inverse(matrix).transpose())]
        case op.Log(scalar):
            return [(scalar, weight * op.Inverse(scalar))]
        case op.Sin(scalar):
            return [(scalar, weight * op.Cos(scalar))]
        case op.Cos(scalar):
            return [(scalar, -(weight * op.Sin(scalar)))]
        case op.Written(entries, width):
            rows, columns = _unit_vectors(len(entries) // width), _unit_vectors(width)
            weights = [row.transpose() * weight * column for row in rows for column in columns]
            return list(zip(entries, weights, strict=True))
        case op.Root(scalar):
            if term.shape != SCALAR:
                raise ConstructionError("grad cannot pass through a matrix's square root.")
            return [(scalar, Kink(weight * number(Fraction(1, 2)), term))]
        case op.Power(base, exponent):
            return _inherited_by_base(base, exponent, weight)
    assert_never(term)


def _inherited_by_base(base: Term, exponent: Term, weight: Term) -> list[tuple[Term, Term]]:
    if isinstance(exponent, op.Number):
        count = int(exponent.value)
        if isinstance(base, op.Root) and base.shape == SCALAR and count >= 2:
            scaled = weight * number(Fraction(count, 2))
            return [(base.matrix, scaled if count == 2 else scaled * base ** (count - 2))]
        return [(base ** (count // 2) * base ** (count - count // 2), weight)] if count else []
    if base.shape != SCALAR:
        raise ConstructionError("grad cannot pass through a matrix's power by a dimension.")
    if is_plainly_positive(exponent):
        return [(base, weight * exponent * op.Power(base, exponent - number(1)))]
    # The exponent may be 0. Then the function has a gradient at base 0, where base⁻¹ does not exist.
    return [(base, weight * exponent * op.Power(base, exponent) * Kink(number(1), base))]


def _unit_vectors(size: int) -> list[Term]:
    return [op.Written(tuple(number(i == j) for j in range(size)), 1) for i in range(size)]


def _with_sure_inverse(formula: Term, kinks: list[_Share], function: Term, unknown: Symbol) -> Term:
    """c ‖x − b‖ plus something smooth has no gradient at x = b, so there the inverse is a true one."""
    rough = [
        part
        for part in subterms(function)
        if isinstance(part, op.Root | op.Gradient) and unknown.variable in part.variables
    ]
    if len(kinks) != 1 or len(rough) != 1 or kinks[0].around:
        return formula
    match kinks[0].weight:
        case Kink(weight, op.Root(op.Trace(square), True) as norm) as kink if is_plainly_nonzero(weight):
            if _is_shifted(square.arguments[-1], unknown):
                return replaced(formula, {kink: weight * op.Inverse(norm)})
    return formula


def _is_shifted(term: Term, unknown: Symbol) -> bool:
    """Whether it is the unknown or its negative, perhaps plus a constant."""
    match [part for part in term.arguments if unknown.variable in part.variables], term:
        case _, Symbol(variable, subscripts):
            return variable is unknown.variable and subscripts == unknown.subscripts
        case [moving], op.Add():
            return _is_shifted(moving, unknown)
        case [moving], op.Scale(op.Number(value)) if value:
            return _is_shifted(moving, unknown)
    return False
