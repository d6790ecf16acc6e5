"""The squares of sums that are worth trying. Each function adds some to a cone."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.ring import ONE, Ring, ordered
from pcatheory.derivations.proofs.positivity.cone import Cone
from pcatheory.derivations.proofs.positivity.cross_terms import partners
from pcatheory.derivations.proofs.positivity.squares import Square
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term, UnitVector
from pcatheory.derivations.terms.shapes import SCALAR, Index

_MOST_COMPLETIONS, _MOST_NEW_TERMS, _MOST_PAIRS = 12, 2, 15


def complete_squares(cone: Cone, goal: Polynomial) -> None:
    """Takes away the square that holds every cross term of one root, and goes on with what is left."""
    ring, equations = cone.ring, cone.known.equations
    for _ in range(_MOST_COMPLETIONS):
        goal, rests = equations.cancelled(goal), []
        cone.read(goal.terms)
        for monomial in (each for each, c in goal.terms.items() if c > 0):
            for square in cone.monomials[monomial]:
                if square.value.terms.keys() == {monomial}:
                    amount = goal.terms[monomial] / square.value.terms[monomial]
                    cone.add(completed := _completed(cone.known, goal, square, amount))
                    rests.append(equations.rewritten(ring.plus(goal, completed.value, -amount))[0])
        rest = min(rests, key=_negative_terms_and_all, default=None)
        if rest is None or len(rest.terms) > len(goal.terms) + _MOST_NEW_TERMS:
            return
        goal = rest


def _completed(known: Knowledge, goal: Polynomial, square: Square, amount: Any) -> Square:
    ring, root = known.ring, square.root
    rest = ring.plus(goal, square.value, -amount)
    for _, monomial, other in partners(known, [square], rest.terms):
        half = square.cross(other)
        cross = known.equations.cancelled(ring.plus(half, half.image(True, True)))
        if monomial in rest.terms and monomial in cross.terms:
            share = rest.terms[monomial] / cross.terms[monomial]
            root, rest = ring.plus(root, other, share / amount), ring.plus(rest, cross, -share)
    return replace(square, root=root)


def _negative_terms_and_all(rest: Polynomial) -> tuple[int, int]:
    return sum(c < 0 for c in rest.terms.values()), len(rest.terms)


def add_binomials(cone: Cone, *, closed: bool) -> None:
    """The squares of M + N and M − N. If `closed`, only where the square of N is in play too."""
    readings = dict.fromkeys(square for squares in cone.monomials.values() for square in squares)
    found = partners(cone.known, readings, cone.monomials)
    for square, other in dict.fromkeys((square, other) for square, _, other in found):
        is_parallel = other.terms.keys() == square.root.terms.keys()
        if not is_parallel and (not closed or _is_in_play(cone, replace(square, root=other))):
            for sign in (-1, 1):
                cone.add(replace(square, root=cone.ring.plus(square.root, other, sign)))


def _is_in_play(cone: Cone, square: Square) -> bool:
    value = cone.known.equations.cancelled(square.value)
    forms = value, cone.known.equations.rewritten(value)[0]
    return any(each.terms.keys() <= cone.monomials.keys() for each in forms)


def add_norms(cone: Cone, goal: Polynomial) -> None:
    """The squares in the text, and for two of them that of Pythagoras's or of Lagrange's identity."""
    found = list(dict.fromkeys(_squares_in_text(cone.known)))
    pairs = [(a, b) for a, b in combinations(found, 2) if (a.root.shape, a.outer) == (b.root.shape, b.outer)]
    for a, b in pairs[:_MOST_PAIRS]:
        found.append(replace(a, root=cone.ring.plus(a.root, b.root, -1)))
        if a.root.indices == b.root.indices and a.root.shape[1] == 1:
            found.append(_lagrange(cone.ring, a, b.root, goal))
    scalars = dict.fromkeys(loop for each in goal.terms for loop in each.loops if len(loop) == 1)
    weights = [(), *((weight,) for weight in map(cone.readings.weight, scalars) if weight)]
    for square in found:
        for chosen in weights:
            cone.add(replace(square, weights=chosen, bound=square.root.indices - goal.indices), near=True)


def _squares_in_text(known: Knowledge) -> Iterator[Square]:
    """The parts xᴴ x, xᴴ S x and a²."""

    def value(term: Term) -> Polynomial:
        return known.substituted(known.expand(term))[0]

    for term in known.terms:
        match term:
            case op.Product(y, x) | op.Scale(y, x) if x.variables and known.are_adjoint(y, x):
                yield Square(value(x), True)
            case op.Product(op.Product(y, s), x) | op.Product(y, op.Product(s, x)) if known.are_adjoint(y, x):
                if form := next((sign for sign in known.signs if sign.value == value(s)), None):
                    yield Square(value(x), True, outer=form)
            case op.Power(a, op.Number(2)) if a.shape == SCALAR:
                yield Square(value(a), True)


def _lagrange(ring: Ring, square: Square, y: Polynomial, goal: Polynomial) -> Square:
    """‖x yᵀ − y xᵀ‖² is twice ‖x‖² ‖y‖² − |⟨x, y⟩|². Under a sum, the second factors get new indices."""
    x, form = square.root, square.outer
    copy = {index: Index(index.size, f"{index.name}*") for index in ordered(x.indices - goal.indices)}
    root = ring.plus(x * y.image(True, False, copy), y * x.image(True, False, copy), -1)
    inner = form and replace(form, value=form.value.image(transpose=True), transpose=not form.transpose)
    return replace(square, root=root, inner=inner)


def add_unit_vectors(cone: Cone, goal: Polynomial) -> None:
    """1 is the squared length of each eᵢ."""
    ring = cone.ring
    for letter in dict.fromkeys(map(ring.plain, ring.letters_in(goal))):
        term = ring.letter_term(letter)
        if ONE in goal.terms and isinstance(term, UnitVector) and term.indices <= goal.indices:
            cone.monomials[ONE].append(Square(ring.word((letter,)), True))
