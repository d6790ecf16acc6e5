"""Proving that a difference is 0, from the hypotheses that bear on it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import islice
from operator import add, mul

from pcatheory.derivations.claims import Relation, variables_of
from pcatheory.derivations.limits import CONSEQUENCE_WORK, OutOfReachError
from pcatheory.derivations.proofs.algebra import Algebra
from pcatheory.derivations.proofs.lemmas import about_eigenvectors, real_eigenvalues
from pcatheory.derivations.proofs.polynomials import Polynomial
from pcatheory.derivations.proofs.translations import Entries, Words
from pcatheory.derivations.terms.operations import (
    Symbol,
    Term,
    Variable,
    Written,
)
from pcatheory.derivations.terms.shapes import (
    SCALAR,
)
from pcatheory.derivations.terms.trees import in_order, subterms

_MOST_GUESSES, _MOST_TERMS_TO_SQUARE = 3, 4


def prove(equation: Relation, hypotheses: Sequence[Relation]) -> str | None:
    """The method that proves it, if one does. Whether the hypotheses can be met is not asked."""
    if equation.sign != "=":
        return None
    if method := _method(equation, hypotheses):
        return method
    # Each further fact widens the search, so these come second.
    known = [*hypotheses, *about_eigenvectors(equation, hypotheses)]
    known += [guess for guess in islice(real_eigenvalues(hypotheses), _MOST_GUESSES) if _method(guess, known)]
    return _method(equation, known) if len(known) > len(hypotheses) else None


def _method(equation: Relation, hypotheses: Sequence[Relation]) -> str | None:
    methods: list[tuple[type[Words] | type[Entries], Sequence[Relation]]] = [(Words, hypotheses)]
    if not equation.difference.dimensions:
        has_literal = any(isinstance(term, Written) for term in subterms(equation.difference))
        numeric = [hypothesis for hypothesis in hypotheses if not hypothesis.difference.dimensions]
        methods.insert(0 if has_literal else 1, (Entries, numeric))
    proofs = (reading.name for reading, given in methods if _follows(equation, given, reading()))
    return next(proofs, None)


def is_identity(equation: Relation) -> bool:
    return prove(equation, []) is not None


def _follows(equation: Relation, hypotheses: Sequence[Relation], read: Words | Entries) -> bool:
    algebra = read.algebra
    with suppress(OutOfReachError):
        for hypothesis in _substituted(hypotheses, read.meanings):
            if hypothesis.sign == "=":
                for part in read.parts(hypothesis.difference):
                    _assume_zero(part, algebra)
            elif hypothesis.sign in ("!=", "<", ">"):
                difference = hypothesis.difference
                read((difference if difference.shape == SCALAR else difference.squared_norm()) ** -1)
        for declared in in_order(variables_of([equation, *hypotheses])):
            if declared.is_invertible and (isinstance(read, Words) or declared.shape == SCALAR):
                read(Symbol(declared) ** -1)
        goals = read.parts(equation.difference)
        given = list(algebra.equations.listed)
        _solve_for_inverses(algebra)
        _solve_for_letters(given, algebra)
        _relate_determinants(algebra)
        return all(_vanishes(goal, algebra) for goal in goals)
    return False


def _substituted(hypotheses: Sequence[Relation], meanings: dict[Variable, Term]) -> list[Relation]:
    """A hypothesis x = t gives x its meaning. What is left of it is that t has x's symmetry."""
    rest, reached = [], dict[Variable, frozenset[Variable]]()
    for hypothesis in hypotheses:
        for declared, term in hypothesis.definitions():
            inside = term.variables.union(*(reached.get(each, ()) for each in term.variables))
            depth = term.depth + sum(meaning.depth for meaning in meanings.values())
            if declared not in meanings and declared not in inside and depth < 60:
                reached = {
                    name: under | inside if declared in under else under for name, under in reached.items()
                }
                meanings[declared], reached[declared] = term, inside
                if declared.is_hermitian:
                    rest.append(Relation(term.adjoint(), "=", term))
                break
        else:
            rest.append(hypothesis)
    return rest


def _assume_zero(value: Polynomial, algebra: Algebra) -> None:
    """If it says that A B is the identity, and they are square, they cancel from now on."""
    alphabet, shape = algebra.alphabet, value.shape
    word = value.leading[1] if value.terms else ()
    if len(word) == 2 and all(
        alphabet.letters[k].shape == shape and k not in alphabet.inverses for k in word
    ):
        first, second = (algebra.monomial(shape, (letter,)) for letter in word)
        if (first * second - value**0).key in (value.key, (-value).key):
            alphabet.pair(*word)
            algebra.inverted += [(first, second), (second, first)]
            return
    if shape == SCALAR and len(value.terms) == 2 and ((), ()) in value.terms:
        algebra.inverse_as_written(value - value.terms[(), ()])  # uᵀu = 1 lets us divide by uᵀu
    algebra.equations.add(_cleared(value, algebra))


def _terms_of(value: Polynomial) -> list[Polynomial]:
    """Led by one with a positive coefficient, if there is one."""
    terms = sorted(value.terms.items(), key=lambda term: bool(term[1] < 0))
    return [Polynomial(value.alphabet, value.shape, dict([term])) for term in terms]


def _solve_for_inverses(algebra: Algebra) -> None:
    """An equation between products of invertible letters reads A B C = I, so A⁻¹ = B C, B⁻¹ = C A and so on.

    It is enough that one of the products has an inverse, if the letters of both are square.
    """
    alphabet, invert = algebra.alphabet, algebra.inverse_as_written
    for equation in list(algebra.equations.listed):
        shape, terms = equation.shape, equation.terms
        shapes = {alphabet.letters[letter].shape for _, word in terms for letter in word}
        if len(terms) != 2 or shapes != {shape} or shape[0] != shape[1]:
            continue
        if any(
            alphabet.inverses.keys() >= set(word) and alphabet.nonzero >= dict(loops).keys()
            for loops, word in terms
        ):
            first, second = _terms_of(equation)
            [((loops, word), c)] = (first * invert(-second)).terms.items()
            for k, letter in enumerate(word):
                rest = algebra.monomial(shape, word[k + 1 :] + word[:k], loops, c)
                algebra.equations.add(_cleared(rest - invert(algebra.monomial(shape, (letter,))), algebra))


def _solve_for_letters(equations: list[Polynomial], algebra: Algebra) -> None:
    """S Q = Q Λ gives S = Q Λ Q⁻¹: the invertible letters around one letter move to the other side."""
    inverses = algebra.alphabet.inverses
    for equation in equations:
        for _, word in equation.terms:
            others = [k for k, letter in enumerate(word) if letter not in inverses]
            if len(word) < 2 or len(others) > 1:
                continue
            for k in others or range(len(word)):
                before, after = (
                    algebra.monomial((size, size), tuple(inverses[letter] for letter in reversed(part)))
                    for size, part in zip(equation.shape, (word[:k], word[k + 1 :]), strict=True)
                )
                algebra.equations.add(before * equation * after)


def _relate_determinants(algebra: Algebra) -> None:
    """Equal matrices have equal determinants, and inverse ones inverse determinants."""
    if not algebra.has_determinants:
        return
    for equation in list(algebra.equations.listed):
        if len(equation.terms) == 2 and equation.shape == equation.shape[::-1] != SCALAR:
            first, second = _terms_of(equation)
            difference = algebra.det_as_written(first) - algebra.det_as_written(-second)
            algebra.equations.add(_cleared(difference, algebra))
    for value, inverse in list(algebra.inverted):
        if value.shape != SCALAR:
            algebra.equations.add(_cleared(algebra.det(value) * algebra.det(inverse) - 1, algebra))


def _vanishes(goal: Polynomial, algebra: Algebra) -> bool:
    goals = []
    for multiple in _multiples(_cleared(goal, algebra), algebra):
        goals += [multiple, _cleared(algebra.equations.rewritten(multiple), algebra)]
        if not goals[-1].terms:
            return True
    algebra.alphabet.budget.allow_at_most(CONSEQUENCE_WORK)
    return algebra.equations.imply_one_of(goals)


def _multiples(goal: Polynomial, algebra: Algebra) -> Iterator[Polynomial]:
    """The goal, it times what has an inverse, and its squared norm. One is 0 only if all are."""
    yield goal
    factors = [value for value, _ in algebra.inverted]
    scalars = [value for value in factors if value.shape == SCALAR]
    left, right = (
        [value for value in factors if value.shape == (size, size) != SCALAR] for size in goal.shape
    )
    for multiple in (
        *((value, goal) for value in (*scalars, *left)),
        *((goal, value) for value in right),
        *((a, goal, b) for a in left for b in right if len(a.terms) > 1 and len(b.terms) > 1),
    ):
        yield _cleared(reduce(mul, multiple), algebra)
    if 1 < len(scalars) < 4:
        yield _cleared(reduce(mul, scalars, goal), algebra)
    if len(goal.terms) <= _MOST_TERMS_TO_SQUARE:
        yield _cleared((goal.conjugate().transpose() * goal).trace(), algebra)


def _cleared(value: Polynomial, algebra: Algebra) -> Polynomial:
    """It times its scalar denominators. The latest go first, since they may hold earlier ones."""
    for divisor, inverse in reversed(algebra.inverted):
        loop = inverse.leading[0][0][0] if inverse.shape == SCALAR and len(divisor.terms) > 1 else None
        powers = {monomial: dict(monomial[0]).get(loop, 0) for monomial in value.terms} if loop else {}
        if any(powers.values()):
            top, parts = max(0, *powers.values()), []
            for power in sorted(set(powers.values())):
                terms = {
                    (tuple(item for item in loops if item[0] != loop), word): c
                    for (loops, word), c in value.terms.items()
                    if powers[loops, word] == power
                }
                parts.append(Polynomial(value.alphabet, value.shape, terms) * divisor ** (top - power))
            value = reduce(add, parts)
    lowest: dict[tuple[int, ...], int] = {}
    for loop, power in (item for loops, _ in value.terms for item in loops if item[1] < 0):
        lowest[loop] = max(lowest.get(loop, 0), -power)
    return value * algebra.monomial(loops=tuple(lowest.items()))
