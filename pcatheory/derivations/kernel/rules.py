"""The rules. Each function here is one: it gives the premises that it needs, and its conclusion.

`require` states a side condition, and so does every term that is built, since its shapes must fit.
"""

from fractions import Fraction
from functools import cache
from inspect import isfunction

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.kernel import facts
from pcatheory.derivations.kernel.facts import equal, invertible, positive, semidefinite, unit, vanishes
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import all_places, diagonal_part, entry, size_of, written_out
from pcatheory.derivations.terms.operations import Determinant, Power, Product, Root, Term, Trace, number
from pcatheory.derivations.terms.shapes import SCALAR, Dimension, Index, Subscript, require
from pcatheory.derivations.terms.trees import fresh_index, renamed, replaced

Rule = tuple[list[Relation], Relation]

# Equations.


def combination(expression: Term, *zeros: Term) -> Rule:
    """Parts of an expression that are 0 can be dropped. So a sum of multiples of equations is an equation."""
    rest = replaced(expression, {zero: op.Zero(*zero.shape) for zero in zeros})
    return [*map(vanishes, zeros)], equal(expression, rest)


def substitution(expression: Term, old: tuple[Term, ...], new: tuple[Term, ...]) -> Rule:
    """Equals can replace equals."""
    return [*map(equal, old, new)], equal(expression, replaced(expression, dict(zip(old, new, strict=True))))


def instance(fact: Relation, renaming: dict[Index, Subscript]) -> Rule:
    """What holds for every value of an index holds for each."""
    require(all(isinstance(each, Subscript) for each in renaming.values()))
    return [fact], Relation(renamed(fact.difference, renaming), fact.sign, op.Zero(*fact.left.shape))


# Inverses.


def inverse(a: Term, b: Term) -> Rule:
    """If A B = I for square matrices, then A⁻¹ = B."""
    return [equal(Product(a, b), unit(a))], equal(op.Inverse(a), b)


def invertibility(a: Term, b: Term) -> Rule:
    """If A B = I for a square A, then A is invertible."""
    return [equal(Product(a, b), unit(a))], invertible(a)


def two_sided(a: Term, b: Term) -> Rule:
    """If A B = I for square matrices, then B A = I."""
    return [equal(Product(a, b), unit(a))], equal(Product(b, a), unit(a))


def factor(a: Term, x: Term, b: Term) -> Rule:
    """If A X B is invertible, and X is a scalar or has that shape, then X is invertible."""
    require(x.shape in (SCALAR, (a * x * b).shape))
    return [invertible(a * x * b)], invertible(x)


def cancellation(a: Term, x: Term, b: Term) -> Rule:
    """If A and B are invertible and A X B = 0, then X = 0."""
    return [invertible(a), invertible(b), vanishes(a * x * b)], vanishes(x)


# Positivity.


def congruence(m: Term, s: Term) -> Rule:
    """If S ≥ 0, then M S Mᴴ ≥ 0."""
    return [semidefinite(s)], semidefinite(Product(Product(m, s), m.adjoint()))


def square(m: Term) -> Rule:
    """M Mᴴ ≥ 0."""
    return [], semidefinite(Product(m, m.adjoint()))


def positivity(expression: Term, *known: Term) -> Rule:
    """Sums, multiples, transposes, traces, determinants, inverses and powers of what is ≥ 0 are ≥ 0. So are
    tr(A B) for A, B ≥ 0, roots, dimensions and real exponentials.
    """

    @cache
    def is_evident(term: Term) -> bool:
        match term:
            case _ if term in known:
                return True
            case op.Number(value):
                return value >= 0
            case Trace(Product(left, right)) if is_evident(left) and is_evident(right):
                return True
            case op.Exp():
                return not term.is_complex
            case op.Add() | op.Scale() | op.Summation() | op.Where():
                return all(map(is_evident, term.arguments))
            case op.Transpose(s) | op.Conjugate(s) | Trace(s) | Determinant(s) | op.Inverse(s) | Power(s):
                return is_evident(s)
        return isinstance(term, op.Zero | op.Identity | Root | op.Size | op.AtMost)

    require(is_evident(expression))
    return [*map(semidefinite, known)], semidefinite(expression)


def rewriting(a: Term, b: Term) -> Rule:
    """If A = B and B ≥ 0, then A ≥ 0."""
    return [equal(a, b), semidefinite(b)], semidefinite(a)


def hermitian(s: Term) -> Rule:
    """If S ≥ 0, then Sᴴ = S."""
    return [semidefinite(s)], equal(s.adjoint(), s)


def vanishing(s: Term, m: Term, t: Term, *indices: Index) -> Rule:
    """If S, T ≥ 0 and tr(S M T Mᴴ) ≤ 0, or a sum or an expectation of such traces is, then S M T = 0."""
    require(all(isinstance(each, Index) for each in indices))
    product = Product(Product(s, m), t)
    value: Term = Trace(Product(product, m.adjoint()))
    for index in indices:
        value = op.Summation(index, value)
    return [semidefinite(s), semidefinite(t), semidefinite(-value)], vanishes(product)


def definite(m: Term, s: Term, t: Term) -> Rule:
    """If S > 0, T ≥ 0 and M Mᴴ is invertible, then M S Mᴴ + T is invertible."""
    premises = [*positive(s), semidefinite(t), invertible(Product(m, m.adjoint()))]
    return premises, invertible(Product(Product(m, s), m.adjoint()) + t)


def trace_bound(s: Term) -> Rule:
    """If S ≥ 0, then S ≤ tr(S) I, since no eigenvalue is more than the sum of all."""
    return [semidefinite(s)], Relation(Trace(s) * unit(s), ">=", s)


# Roots and powers.


def root(s: Term) -> Rule:
    """If S ≥ 0, then (√S)² = S."""
    return [semidefinite(s)], equal(Root(s) * Root(s), s)


def unique_root(s: Term, r: Term) -> Rule:
    """If R ≥ 0 and R² = S, then √S = R."""
    return [semidefinite(r), equal(r * r, s)], equal(Root(s), r)


def squares(b: Term, a: Term) -> Rule:
    """If B ≥ 0, A is Hermitian and B² ≥ A², then B ≥ A."""
    return [semidefinite(b), equal(a.adjoint(), a), Relation(b * b, ">=", a * a)], Relation(b, ">=", a)


def similarity(a: Term, x: Term, b: Term, exponent: Term | None) -> Rule:
    """If A X = X B, then √A X = X √B for A, B ≥ 0, and Aᵏ X = X Bᵏ for an integer k ≥ 0."""
    premises = [semidefinite(exponent)] if exponent else [semidefinite(a), semidefinite(b)]
    left, right = (Power(each, exponent) if exponent else Root(each) for each in (a, b))
    premises.append(equal(Product(a, x), Product(x, b)))
    return premises, equal(Product(left, x), Product(x, right))


def power_of_sum(a: Term, j: Term, k: Term, is_invertible: bool) -> Rule:
    """Aʲ⁺ᵏ = Aʲ Aᵏ, if A is invertible or if j, k ≥ 0."""
    premises = [invertible(a)] if is_invertible else [semidefinite(j), semidefinite(k)]
    return premises, equal(Power(a, j + k), Power(a, j) * Power(a, k))


def power_of_product(c: Term, a: Term, k: Term) -> Rule:
    """(c A)ᵏ = cᵏ Aᵏ for a scalar c."""
    return [], equal(Power(op.Scale(c, a), k), Power(c, k) * Power(a, k))


# Determinants.


def determinant_of_product(a: Term, b: Term) -> Rule:
    """det(A B) = det(A) det(B) for square matrices."""
    return [], equal(Determinant(Product(a, b)), Determinant(a) * Determinant(b))


def determinant_of_scalar(c: Term, size: Dimension) -> Rule:
    """det(c I) = cⁿ in dimension n."""
    return [], equal(Determinant(op.Scale(c, op.Identity(size))), Power(c, size_of(size)))


def elimination(m: Term, j: op.BlockColumns, x: Term) -> Rule:
    """If B = A X, then det [[A, B], [C, D]] = det(A) det(D − C X), and likewise from the other corner."""
    require(len(j.sizes) == 2)
    k = op.BlockColumns(j.sizes, 1 - j.block)
    a, b, c, d = (Product(Product(row.transpose(), m), column) for row in (j, k) for column in (j, k))
    return [equal(b, Product(a, x))], equal(Determinant(m), Determinant(a) * Determinant(d - Product(c, x)))


def adjugate(a: Term) -> Rule:
    """A adj(A) = det(A) I."""
    return [], equal(Product(a, op.Adjugate(a)), Determinant(a) * unit(a))


def cayley_hamilton(a: Term, size: int) -> Rule:
    """In dimension n, adj(A) = (−1)ⁿ⁻¹ Mₙ, where M₁ = I and Mₖ₊₁ = A Mₖ − tr(A Mₖ) I / k."""
    value = unit(a)
    for k in range(1, size):
        product = Product(a, value)
        value = number(Fraction(1, k)) * Trace(product) * unit(a) - product
    return [equal(size_of(a.shape[0]), number(size))], equal(op.Adjugate(a), value)


# Functions of a scalar.


def exponential(a: Term, b: Term) -> Rule:
    """exp(a + b) = exp(a) exp(b)."""
    return [], equal(op.Exp(a + b), op.Exp(a) * op.Exp(b))


def tangent_line(a: Term) -> Rule:
    """exp(a) ≥ 1 + a for a real a."""
    return [facts.is_real(a)], Relation(op.Exp(a), ">=", number(1) + a)


def logarithm(a: Term) -> Rule:
    """If a > 0, then exp(ln a) = a."""
    return positive(a), equal(op.Exp(op.Log(a)), a)


def logarithm_of_exponential(a: Term) -> Rule:
    """ln exp(a) = a for a real a."""
    return [facts.is_real(a)], equal(op.Log(op.Exp(a)), a)


def logarithm_of_product(a: Term, b: Term) -> Rule:
    """ln(a b) = ln a + ln b for a, b > 0."""
    return [*positive(a), *positive(b)], equal(op.Log(a * b), op.Log(a) + op.Log(b))


def logarithm_of_power(a: Term, k: Term) -> Rule:
    """ln(aᵏ) = k ln a for a > 0."""
    return positive(a), equal(op.Log(Power(a, k)), k * op.Log(a))


def logarithm_of_determinant(d: Term) -> Rule:
    """If D > 0 is diagonal, then ln det D = Σ ln Dᵢᵢ."""
    i = fresh_index(d.shape[0], d.indices)
    premises = [*positive(d), equal(d, diagonal_part(d))]
    return premises, equal(op.Log(Determinant(d)), op.Summation(i, op.Log(entry(d, i, i))))


def cosine(a: Term, b: Term) -> Rule:
    """cos(a − b) = cos a cos b + sin a sin b."""
    return [], equal(op.Cos(a - b), op.Cos(a) * op.Cos(b) + op.Sin(a) * op.Sin(b))


def sine(a: Term, b: Term) -> Rule:
    """sin(a − b) = sin a cos b − cos a sin b."""
    return [], equal(op.Sin(a - b), op.Sin(a) * op.Cos(b) - op.Cos(a) * op.Sin(b))


# Entries and constants.


def entries(a: Term) -> Rule:
    """A matrix whose sizes are numbers is the array of its entries."""
    return [], equal(a, written_out(a))


def summands(i: Index, body: Term) -> Rule:
    """A sum from 1 to a number can be written out."""
    require(isinstance(i, Index))
    each = [renamed(body, {i: place}) for place in all_places(int(str(i.size)))]
    return [], equal(op.Summation(i, body), op.total(each))


def definition(constant: Term, which: int) -> Rule:
    """One of the facts that define a constant, such as i² = −1."""
    return [], facts.facts_about(constant)[which]


RULES = {name: each for name, each in globals().items() if isfunction(each) and each.__module__ == __name__}
