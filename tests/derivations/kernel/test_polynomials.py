"""A term has the value of its polynomial. So two terms with one polynomial are equal."""

from contextlib import suppress
from functools import reduce
from operator import mul
from typing import get_args

import pytest

from pcatheory.derivations.kernel.monomials import Alphabet
from pcatheory.derivations.kernel.polynomials import Expansion
from pcatheory.derivations.limits import KERNEL_WORK, Budget
from pcatheory.derivations.notation import read_claims
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.trees import subterms
from tests.derivations.kernel.draws import Draw
from tests.derivations.kernel.matrices import UnclearError, eye, scalar, zero


def letter_value(model, letter, at):
    if letter.arguments:
        found = model.apply(letter.operation, [value(model, each, at) for each in letter.arguments])
    elif letter.operation is op.Symbol:
        found = model(op.Symbol(*letter.data, letter.subscripts), at)
    elif letter.operation is op.BlockColumns:
        found = model(op.BlockColumns(letter.data[:-1], letter.data[-1]))
    else:
        found = model(letter.operation(*letter.data, *letter.subscripts), at)
    found = found.conjugate() if letter.is_conjugated else found
    return found.T if letter.is_transposed else found


def value(model, polynomial, free):
    def word_value(word, at):
        return reduce(mul, (letter_value(model, polynomial.alphabet.letters[k], at) for k in word))

    rows, columns = model.shape(polynomial)
    found = zero(rows, columns)
    for (loops, word, bound), coefficient in polynomial.terms.items():
        for own in model.assignments(bound):
            at = free | own
            factors = [model.weight(*pair) for pair in own.items()]
            factors += [word_value(loop, at).trace() for loop in loops]
            found += (word_value(word, at) if word else eye(rows)).scaled(
                reduce(mul, factors, scalar(coefficient))
            )
    return found


@pytest.mark.parametrize(
    "seeds", [range(200), pytest.param(range(200, 3000), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_a_term_has_the_value_of_its_polynomial(seeds):
    seen = set()
    for seed in seeds:
        draw = Draw(seed)
        term = draw.small_term(draw.pick(1, 1, draw.n), draw.pick(1, 1, draw.n, draw.m), 2 + seed % 3)
        polynomial = Expansion(Alphabet(Budget(KERNEL_WORK)))(term)
        assert polynomial.shape == term.shape, seed
        with suppress(UnclearError):
            for at in draw.model.assignments(term.indices):
                assert (draw.model(term, at) - value(draw.model, polynomial, at)).is_zero(), seed
            seen |= set(map(type, subterms(term)))
    assert seen == set(get_args(op.Term))


DECLARATIONS = """
let A, B, C: matrix(n, n)
let Z: complex matrix(n, n)
let S: symmetric(n)
let H: complex symmetric(n)
let D: diagonal(n)
let u, v: vector(n)
let x_i, y_i: vector(n) for i = 1..m
let r, s: random scalar
"""


def is_one_polynomial(step):
    [claim] = read_claims(DECLARATIONS + step)
    return not Expansion(Alphabet(Budget(KERNEL_WORK)))(claim.relation.difference).terms


@pytest.mark.parametrize(
    ("left", "same", "other"),
    [
        ("tr(A B C)", "tr(C A B)", "tr(A C B)"),
        ("tr(A B^T)", "tr(B A^T)", "tr(A B)"),
        ("(A B)^T", "B^T A^T", "A^T B^T"),
        ("u^T A v", "tr(A^T u v^T)", "v^T A u"),
        ("u v^T u", "(u^T v) u", "(u^T u) v"),
        ("(S D A)^T", "A^T D S", "A D S"),
        ("(H Z)^H", "Z^H H", "Z^H H^T"),
        ("(Z^-1)^H", "(Z^H)^-1", "(Z^T)^-1"),
        ("det(A^T + B)", "det(A + B^T)", "det(A + B)"),
        ("(A + B)^2", "A^2 + A B + B A + B^2", "A^2 + 2 A B + B^2"),
        ("((A + B)^9)^T", "(B^T + A^T)^9", "(A + B)^9"),
        ("A A^-1", "A (2 A - A)^-1", "eye(n)"),
        ("(Σ_i x_i)^T (Σ_i y_i)", "Σ_j Σ_l y_j^T x_l", "Σ_i x_i^T y_i"),
        ("Σ_i (x_i + u)", "m u + Σ_j x_j", "u + Σ_j x_j"),
        ("Σ_j δ_ij x_j", "x_i", "m x_i"),
        ("δ_ij x_j", "δ_ij x_i", "x_i"),
        ("Σ_i 1 / (Σ_j x_i^T y_j)", "Σ_j 1 / (Σ_l x_j^T y_l)", "Σ_i 1 / (Σ_j x_j^T y_i)"),
        ("Σ_i 1 / (Σ_j x_i^T y_j)", "Σ_l 1 / (Σ_i x_l^T y_i)", "Σ_{i=1}^m 1 / (Σ_j x_j^T y_j)"),
        ("eye(n)_12", "0", "eye(n)_{1,n}"),
        ("E[r E[s] + 1]", "E[r] E[s] + 1", "E[r s] + 1"),
    ],
)
def test_multiplying_out_knows_its_laws_and_no_more(left, same, other):
    assert is_one_polynomial(f"{left} = {same}")
    assert not is_one_polynomial(f"{left} = {other}")
