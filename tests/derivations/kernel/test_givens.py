"""What a proof may start from is true in every instance of the text."""

import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from pcatheory.derivations.kernel.certificates import given_for
from pcatheory.derivations.kernel.givens import existence
from pcatheory.derivations.notation import read_claims
from tests.derivations.kernel.draws import Draw
from tests.derivations.kernel.fuzz import instances, truth
from tests.derivations.kernel.matrices import UnclearError
from tests.derivations.kernel.model import NonexistentError

TEXTS = [
    "let A: symmetric(n)\nlet D: complex diagonal(n)\nlet S: covariance(n)\nlet G: inner_product(n)",
    "let V: invertible(n)\nlet Q: orthogonal(n)\nlet W: orthonormal(n, k)",
    "let A: matrix(2, 2)\nlet a, u: eigenpair(A)",
    "let A, B: complex matrix(n, n)\nassume A != B",
    "let A, B: symmetric(n)\nassume A < B",
    "let A, B: symmetric(n)\nassume A <= B",
    "let a_i: scalar for i = 1..n\nassume a_i > a_j for i < j",
    "let a_i: scalar for i = 1..n\nassume 1 / a_i != 1 for i != 1",
    "let a_i: scalar for i = 1..n\nlet k: dimension\nassume Σ_{i>k} ln(a_i) >= 0",
    "let r: random scalar\nassume E[sqrt(r)] != 0",
    "let x: vector(n)\nassume x_2 >= 0",
]


@pytest.mark.parametrize("text", TEXTS)
def test_declarations_and_assumptions_give_only_true_facts(text):
    names = [line.split()[1].strip(",:") for line in text.splitlines() if re.match("let (?!k:)", line)]
    [claim] = read_claims(f"{text}\n{' + '.join(f'norm({name})' for name in names)} = 0")
    facts = [each.fact for each in given_for(claim, ())]
    models = instances(Random(0), claim.hypotheses, [claim.relation])
    assert facts
    assert len(models) >= 3
    assert all(replace(model, on_paper=False).holds(fact) for model in models for fact in facts)


def test_a_term_that_exists_meets_its_conditions():
    count = 0
    for seed in range(150):
        draw = Draw(seed)
        term, on_paper = draw.small_term(1, 1, 2), replace(draw.model, on_paper=True)
        with suppress(NonexistentError, UnclearError):
            assert all(on_paper(term, at) for at in on_paper.assignments(term.indices))
            for fact in existence(term):
                assert truth(draw.model, fact), seed
                count += bool(fact.variables)
    assert count >= 10


def test_an_assumed_gradient_does_not_vouch_for_its_kink():
    [claim] = read_claims("let x: vector(n)\nassume grad(norm(x) norm(x), x) = 0\nx = 0")
    [said] = given_for(claim, ())
    assert said.reason == "assumed"
    assert said.conditions
