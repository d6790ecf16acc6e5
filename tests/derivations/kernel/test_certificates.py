"""The kernel rejects a real certificate once it is damaged, and one that is forged for a false step."""

import ast
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import pcatheory
from pcatheory.derivations.claims import Relation
from pcatheory.derivations.kernel import rules
from pcatheory.derivations.kernel.certificates import Inference, RejectedError, given_for, verify
from pcatheory.derivations.kernel.facts import equal, facts_about, invertible, semidefinite, vanishes
from pcatheory.derivations.kernel.givens import Given
from pcatheory.derivations.notation import read_claims
from pcatheory.derivations.proofs import certificates, prove
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import ones
from pcatheory.derivations.terms.operations import number
from pcatheory.derivations.terms.shapes import Index, Place
from pcatheory.derivations.terms.trees import in_order

DERIVATIONS = {
    "cofactors": "let A, B: matrix(n, n)\nassume A B = B A\nA^2 B = B A^2",
    "eigenpairs": "let S: form(n)\nlet a, u: eigenpair(S)\nlet b, v: eigenpair(S)\nassume a != b\nu^T v = 0",
    "inverses": "let A, B: matrix(n, n)\n(A B)^-1 = B^-1 A^-1",
    "positivity": "let S: covariance(n)\nlet M: matrix(m, n)\nassume M S M^T = 0\nM S = 0",
    "cases": "let x: vector(n)\nassume grad(norm(x) norm(x), x) = 0\nx = 0",
    "sums": "let x_i: vector(d) for i = 1..n\nassume Σ_i x_i = 0\nΣ_i Σ_j x_i x_j^T = 0",
}


@cache
def real(name):
    [claim] = read_claims(DERIVATIONS[name])
    certificate = next(certificates(claim))
    assert verify(claim, certificate).claim is claim
    return claim, certificate


def lines_of(line):
    return list(dict.fromkeys([line, *(each for premise in line.premises for each in lines_of(premise))]))


def with_line(certificate, old, new):
    @cache
    def copy(line):
        return new if line is old else replace(line, premises=tuple(map(copy, line.premises)))

    return copy(certificate)


def is_accepted(claim, certificate, lemmas=()):
    try:
        return bool(verify(claim, certificate, lemmas))
    except RejectedError:
        return False


def by(rule, *arguments, premises=(), saying=None):
    return Inference(saying or rule(*arguments)[1], rule.__name__, arguments, tuple(premises))


def cite(fact, reason, line=None, premises=()):
    return Inference(fact, "given", (Given(fact, reason, line),), tuple(premises))


def shifted(fact):
    return replace(fact, left=fact.left + ones(*fact.left.shape))


def with_another_summand(change):
    def damage(line):
        if line.rule == "combination":
            expression, *zeros = line.arguments
            parts = (
                expression.terms
                if isinstance(expression, op.Add) and expression not in zeros
                else [expression]
            )
            for part in parts if zeros else []:
                yield replace(line, arguments=(expression - part + change(part), *zeros))

    return damage


def other_rules(line):
    for name in {"given", "cases", "hermitian", "adjugate", "require", "trust me"} - {line.rule}:
        yield replace(line, rule=name)


def other_premises(line):
    truths = {"=": by(rules.square, number(1)), ">=": by(rules.combination, number(0))}
    for k, premise in enumerate(line.premises):
        before, after = line.premises[:k], line.premises[k + 1 :]
        yield replace(line, premises=(*before, *after))
        yield replace(line, premises=(*before, truths[premise.statement.sign], *after))


def other_statements(line):
    yield replace(line, statement=shifted(line.statement))
    yield replace(line, statement=replace(line.statement, sign={"=": ">=", ">=": "="}[line.statement.sign]))


def odd_arguments(line):
    for arguments in ((), (None,), ("A",) * len(line.arguments), (*line.arguments, 1.5)):
        yield replace(line, arguments=arguments)


DAMAGES = {
    "coefficient": with_another_summand(lambda part: number(2) * part),
    "sign": with_another_summand(lambda part: -part),
    "cofactor": with_another_summand(lambda part: ones(part.shape[0], "p") * ones("p", part.shape[0]) * part),
    "rule": other_rules,
    "premise": other_premises,
    "statement": other_statements,
    "arguments": odd_arguments,
}


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("name", DERIVATIONS)
def test_a_damaged_line_is_rejected(name, damage):
    claim, certificate = real(name)
    changes = [(old, new) for old in lines_of(certificate) for new in DAMAGES[damage](old)]
    assert changes
    for old, new in changes[:: 1 + len(changes) // 8]:
        assert not is_accepted(claim, with_line(certificate, old, new)), old.rule


@pytest.mark.parametrize("name", DERIVATIONS)
def test_a_certificate_proves_no_other_step(name):
    claim, certificate = real(name)
    step = claim.relation
    for other in (shifted(step), replace(step, sign=">=")):
        assert not is_accepted(replace(claim, relation=other), certificate)
    assert not is_accepted(read_claims(DERIVATIONS[name])[0], certificate)  # its variables are new ones


@pytest.mark.parametrize("name", ["cofactors", "eigenpairs", "positivity", "sums"])
def test_a_certificate_is_rejected_without_a_hypothesis_that_it_cites(name):
    claim, certificate = real(name)
    for dropped in (each for each in claim.hypotheses if each.line):
        kept = tuple(each for each in claim.hypotheses if each is not dropped)
        assert not is_accepted(replace(claim, hypotheses=kept), certificate)


def symbols(claim):
    return [op.Symbol(each) for each in in_order(claim.variables)]


def test_a_circle_is_rejected():
    [claim] = read_claims("let a: scalar\na = 0")
    line = by(rules.combination, *symbols(claim) * 2)
    object.__setattr__(line, "premises", (line,))
    assert not is_accepted(claim, line)


@pytest.mark.parametrize("reason", ["declared", "assumed", "exists", "proved", "case"])
def test_a_step_cannot_cite_itself(reason):
    [claim] = read_claims("let a: scalar\nassume a^2 = a\na = 0")
    assert not any(is_accepted(claim, cite(claim.relation, reason, line)) for line in (None, 1, 2, 3))


def test_only_a_step_itself_may_cite_its_inverse():
    above, claim = read_claims("let A: matrix(n, n)\nA^-1 A = eye(n)\nA = A")
    fact = invertible(*symbols(claim))
    unused = by(
        rules.combination, number(0) * fact.difference, fact.difference, premises=[cite(fact, "exists", 2)]
    )
    assert is_accepted(replace(above, relation=equal(fact.left, fact.left)), unused)
    assert not is_accepted(claim, unused, [prove(above)])


@pytest.mark.parametrize(
    "text",
    [
        "let a: scalar\na + 0 sqrt(a) >= 0\na >= 0",
        "let a: scalar\na + 0 ln(a) >= 0\na >= 0",
        "let a: complex scalar\na + 0 exp(a) = a^H\na = a^H",
    ],
)
def test_a_lemma_is_of_no_use_unless_its_sides_exist(text):
    above, claim = read_claims(text)
    lemma = prove(above)
    [given] = [each for each in given_for(claim, [lemma]) if each.reason == "proved"]
    for reason, line in (("exists", above.line), ("exists", claim.line)):
        premises = [cite(each, reason, line) for each in given.conditions]
        assert not is_accepted(claim, cite(given.fact, "proved", above.line, premises), [lemma])
    assert not is_accepted(claim, cite(given.fact, "proved", above.line), [lemma])


def test_a_lemma_needs_its_hypotheses():
    above, claim = read_claims("let a: scalar\nassume 2 a = 0\na = 0\na = 0")
    certificate, lemmas = cite(above.relation, "proved", 3), [prove(above)]
    assert is_accepted(claim, certificate, lemmas)
    assert not is_accepted(claim, certificate)
    assert not is_accepted(replace(claim, hypotheses=()), certificate, lemmas)


def test_a_gradient_says_nothing_at_a_kink():
    """At x = 0 the gradient of ‖x‖ ‖x‖ exists, though its formula divides by ‖x‖."""
    [claim] = read_claims("let x: vector(n)\nassume grad(norm(x) norm(x), x) = 0\nx = 0")
    [said] = [each for each in given_for(claim, ()) if each.reason == "assumed"]
    assert not is_accepted(replace(claim, relation=said.fact), cite(said.fact, "assumed", 2))


def test_what_holds_in_one_case_stays_in_that_case():
    [claim] = read_claims("let a: scalar\na = 0")
    [a] = symbols(claim)
    is_zero = cite(vanishes(a), "case")
    assert not is_accepted(claim, is_zero)
    assert not is_accepted(claim, Inference(claim.relation, "cases", (a,), (is_zero, is_zero)))
    assert not is_accepted(claim, Inference(claim.relation, "cases", (a,), (is_zero,)))


@pytest.mark.parametrize(
    ("text", "is_allowed"),
    [
        ("let a: scalar\na = a", True),
        ("let A: matrix(n, n)\nA = A", False),
        ("let a_i: scalar for i = 1..n\na_i = a_i", False),
        ("let a: random scalar\na = a", False),
    ],
)
def test_cases_are_of_one_scalar(text, is_allowed):
    """A matrix, or a family of scalars, need be neither 0 nor invertible."""
    [claim] = read_claims(text)
    plain = by(rules.combination, claim.relation.left)
    certificate = Inference(claim.relation, "cases", (claim.relation.left,), (plain, plain))
    assert is_accepted(claim, certificate) == is_allowed


@pytest.mark.parametrize(("entry", "is_true"), [("x_1", False), ("x_2", True)])
def test_a_place_is_in_range_only_if_the_text_uses_it(entry, is_true):
    """Here n ≥ 2 is the sum over i of [i ≤ 2], which is 2, and of [i > 2] ≥ 0."""
    [claim] = read_claims(f"let x: vector(n)\nn + 0 {entry} >= 2")
    i = Index("n", "i")
    below = op.AtMost(i, Place("n", None, 2))
    facts = (by(rules.definition, below, k) for k in range(len(facts_about(below))))
    _, idempotent, counted, _ = facts
    squared = by(rules.square, number(1) - below)
    summed = by(
        rules.positivity, op.Summation(i, squared.statement.left), squared.statement.left, premises=[squared]
    )
    first, second = counted.statement.difference, idempotent.statement.difference
    same = by(
        rules.combination, first - op.Summation(i, second), first, second, premises=[counted, idempotent]
    )
    certificate = by(
        rules.rewriting, claim.relation.difference, summed.statement.left, premises=[same, summed]
    )
    assert is_accepted(claim, certificate) == is_true


def test_a_variable_that_the_text_lacks_is_refused():
    [claim] = read_claims("1 >= 0")
    stranger = op.Symbol(op.Variable("a", "matrix", (1, 1), False, 0))
    assert is_accepted(claim, by(rules.square, number(1)))
    assert not is_accepted(claim, by(rules.square, number(1) + number(0) * stranger))


def test_a_partial_sum_vouches_only_for_its_own_inverses():
    [claim] = read_claims("let a_i: scalar for i = 1..n\nΣ_{i=1}^k a_i / a_i = Σ_{i=1}^k a_i / a_i")
    inverses = [each.fact for each in given_for(claim, ()) if each.fact.variables]
    assert inverses
    assert all(each.condition for each in inverses)


def test_a_sign_other_than_the_two_proves_nothing():
    [claim] = read_claims("1 <= 0")
    fact = Relation(number(1), "<=", number(0))
    assert not is_accepted(claim, by(rules.instance, fact, {}, premises=[by(rules.square, number(1))]))
    assert not is_accepted(claim, by(rules.square, number(1), saying=semidefinite(number(-1))))


def test_only_the_kernel_makes_a_theorem():
    package = Path(pcatheory.__file__).parent
    makers = [
        path.name
        for path in package.glob("derivations/**/*.py")
        if "Theorem(" in (source := path.read_text("utf-8"))
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("Theorem")
    ]
    assert makers == ["certificates.py"]
