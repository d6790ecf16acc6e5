"""Facts, and those that define the constants.

A fact says that two terms are equal, or that their difference is Hermitian and positive semidefinite. It is
said of all values of its free indices.
"""

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import delta, on_diagonal, position, size_of, value_of
from pcatheory.derivations.terms.operations import AtMost, Identity, Inverse, Term, number, total
from pcatheory.derivations.terms.shapes import Index, Place, Subscript, require


def equal(left: Term, right: Term) -> Relation:
    return Relation(left, "=", right)


def vanishes(a: Term) -> Relation:
    return equal(a, op.Zero(*a.shape))


def semidefinite(a: Term) -> Relation:
    require(a.shape[0] == a.shape[1])
    return Relation(a, ">=", op.Zero(*a.shape))


def invertible(a: Term) -> Relation:
    return equal(a * Inverse(a), unit(a))


def positive(a: Term) -> list[Relation]:
    return [semidefinite(a), invertible(a)]


def is_real(a: Term) -> Relation:
    return equal(a.conjugate(), a)


def unit(a: Term) -> Term:
    return Identity(a.shape[0])


def facts_about(constant: Term) -> list[Relation]:
    one, transpose, i = number(1), constant.transpose(), Index(constant.shape[0], "i")
    match constant:
        case op.ImaginaryUnit():
            return [equal(constant * constant, -one), equal(constant.conjugate(), -constant)]
        case op.Size() | op.Pi():
            return [Relation(constant, ">=", one), *positive(constant)]
        case op.Exp(op.Zero()) | op.Cos(op.Zero()) | op.Power(Identity()):
            return [equal(constant, unit(constant))]
        case op.Exp():
            return [invertible(constant)]
        case op.Ones(size):
            entry, units = op.UnitVector(i).transpose() * constant, op.Summation(i, op.UnitVector(i))
            return [equal(transpose * constant, size_of(size)), equal(entry, one), equal(units, constant)]
        case op.UnitVector():
            return [equal(on_diagonal(i, one), unit(constant))]
        case op.FirstColumns(last):
            projector = on_diagonal(i, AtMost(i, last))
            return [equal(transpose * constant, unit(transpose)), equal(constant * transpose, projector)]
        case op.BlockColumns(sizes):
            blocks = [op.BlockColumns(sizes, k) for k in range(len(sizes))]
            facts = [vanishes(transpose * other) for other in blocks if other.block != constant.block]
            whole = total([block * block.transpose() for block in blocks])
            return [*facts, equal(transpose * constant, unit(transpose)), equal(whole, unit(constant))]
        case AtMost(first, second):
            return _order(first, second)
    return []


def _order(i: Subscript, j: Subscript) -> list[Relation]:
    one, below = number(1), AtMost(i, j)
    facts = [equal(below + AtMost(j, i), one + delta(i, j)), equal(below * below, below)]
    is_ordered = isinstance(i, Place) and isinstance(j, Place) and i.base == j.base and i.offset <= j.offset
    is_last = isinstance(j, Place) and (j.base or j.offset) == j.size and not (j.base and j.offset)
    if is_ordered or is_last or i == Place(i.size, None, 1):
        facts.append(equal(below, one))
    if isinstance(j, Place):
        facts.append(equal(position(j), value_of(j)))
        if j.base or j.offset > 1:
            facts.append(equal(below, AtMost(i, Place(j.size, j.base, j.offset - 1)) + delta(i, j)))
    return facts
