"""Checking a certificate. Nothing about it is taken on trust, however it was found."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pcatheory.derivations.claims import Claim, Relation, variables_of
from pcatheory.derivations.kernel import givens
from pcatheory.derivations.kernel.facts import invertible, vanishes
from pcatheory.derivations.kernel.givens import Given
from pcatheory.derivations.kernel.monomials import Alphabet
from pcatheory.derivations.kernel.polynomials import Expansion
from pcatheory.derivations.kernel.rules import RULES
from pcatheory.derivations.limits import KERNEL_WORK, Budget
from pcatheory.derivations.terms.shapes import SCALAR, ShapeError, require
from pcatheory.derivations.terms.trees import in_order

_MALFORMED = ShapeError, AssertionError, AttributeError, LookupError, RecursionError, TypeError, ValueError


class RejectedError(Exception):
    """The certificate does not prove the step."""


@dataclass(frozen=True, eq=False)
class Inference:
    """One line of a certificate. Its statement follows from the premises, by the rule with these arguments.

    The rule is one of `rules.RULES`, or "given", or "cases".
    """

    statement: Relation
    rule: str
    arguments: tuple[Any, ...] = ()
    premises: tuple["Inference", ...] = ()


@dataclass(frozen=True, eq=False)
class Theorem:
    """A step with the certificate that was accepted for it. Only `verify` makes one."""

    claim: Claim
    certificate: Inference


def given_for(claim: Claim, lemmas: Sequence[Theorem]) -> list[Given]:
    """The declarations, the hypotheses, that the step's sides exist, and steps above where theirs do."""
    variables = in_order(variables_of([claim.relation, *claim.hypotheses]))
    found = [each for variable in variables for each in givens.of_variable(variable)]
    found += [each for hypothesis in claim.hypotheses for each in givens.of_hypothesis(hypothesis)]
    found += [Given(fact, "exists", claim.line) for fact in givens.existence(claim.relation.difference)]
    for above in (lemma.claim for lemma in lemmas):
        if set(above.hypotheses) <= set(claim.hypotheses):
            conditions = tuple(givens.existence(above.relation.difference))
            found.append(Given(givens.goal_of(above.relation), "proved", above.line, conditions))
    return found


def verify(claim: Claim, certificate: Inference, lemmas: Sequence[Theorem] = ()) -> Theorem:
    """Raises RejectedError unless the certificate proves the step."""
    expand = Expansion(Alphabet(Budget(KERNEL_WORK)))
    text = [each.difference for each in (claim.relation, *claim.hypotheses)]
    known = {name for term in text for name in (*term.variables, *term.places)}

    def says(line: Inference, fact: Relation) -> bool:
        """A place such as k + 1 is in range only if the text uses it."""
        said, meant = line.statement.difference, fact.difference
        needed = {*meant.variables, *(place for place in meant.places if not place.always_exists)}
        return needed <= known and line.statement.sign == fact.sign and expand(said) == expand(meant)

    def follows(line: Inference, premises: Sequence[Relation], conclusion: Relation) -> bool:
        lines, facts = [*line.premises, line], [*premises, conclusion]
        return len(lines) == len(facts) and all(map(says, lines, facts))

    def check(line: Inference, given: list[Given], checked: set[Inference]) -> None:
        if line in checked:
            return
        if line.rule == "cases":  # a scalar is 0, or has an inverse
            [scalar] = line.arguments
            require(scalar.shape == SCALAR and not scalar.indices)
            for case, proof in zip((vanishes(scalar), invertible(scalar)), line.premises, strict=True):
                check(proof, [*given, Given(case, "case")], set(checked))
            is_sound = follows(line, [line.statement] * 2, line.statement)
        else:
            for premise in line.premises:
                check(premise, given, checked)
            if line.rule == "given":
                [cited] = line.arguments
                alike = (each for each in given if (each.reason, each.line) == (cited.reason, cited.line))
                is_sound = any(follows(line, each.conditions, each.fact) for each in alike)
            else:
                is_sound = follows(line, *RULES[line.rule](*line.arguments))
        if not is_sound:
            raise RejectedError(f"a line does not follow by the rule {line.rule!r}")
        checked.add(line)

    try:
        check(certificate, given_for(claim, lemmas), set())
    except _MALFORMED as error:
        raise RejectedError(
            "a rule is unknown or does not take these arguments, or lines make a circle"
        ) from error
    if not says(certificate, givens.goal_of(claim.relation)):
        raise RejectedError("the last line is not the step")
    return Theorem(claim, certificate)
