"""Whole derivations, true and nearly true, judged by exact instances that share no code with the checker.

The search for proofs gets every step, with no search for a counterexample before it to hide a false proof.
"""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from pcatheory.derivations import limits
from pcatheory.derivations.kernel import givens, rules
from pcatheory.derivations.kernel.certificates import given_for, verify
from pcatheory.derivations.kernel.facts import equal, invertible, semidefinite
from pcatheory.derivations.kernel.givens import Given
from pcatheory.derivations.proofs import certificates
from pcatheory.derivations.terms.operations import Root, Symbol
from tests.derivations.kernel.fuzz import invented, near_miss, truth
from tests.derivations.kernel.vocabulary import TOPICS

PROVED = Path(__file__).with_name("proved.txt").read_text("utf-8").split("\n\n")[1:]
LITTLE_WORK, MORE_WORK = 20_000, 50_000


def sweep(derivations, counts):
    """The false steps that are proved. A crash of the search, or a certificate that is rejected, raises."""
    for derivation in derivations:
        lemmas = []
        for claim in derivation.claims:
            models = [m for m in derivation.models if all(truth(m, each) for each in claim.hypotheses)]
            models = [m for m in models if truth(m, claim.relation) is not None]
            is_false = not all(truth(m, claim.relation) for m in models)
            about = f"{derivation.text}\n# line {claim.line}"
            given = given_for(claim, lemmas)
            assert all(are_true(given, m) for m in models[:3]), f"a given fact is false: {about}"
            try:
                found = [verify(claim, each, lemmas) for each in certificates(claim, lemmas)]
            except Exception as error:
                error.add_note(about)
                raise
            lemmas += found[:1]
            counts["false" if is_false else "proved" if found else "open"] += 1
            if found and is_false:
                yield about


def are_true(facts, model):
    usable = (each for each in facts if all(truth(model, fact) for fact in each.conditions))
    return all(truth(model, each.fact) is not False for each in usable)


def all_invented(seeds):
    return (each for seed in seeds for each in invented(seed))


def all_near_misses(seeds):
    return (each for seed in seeds for each in near_miss(seed, PROVED[7 * seed % len(PROVED)]))


@pytest.mark.parametrize(
    ("derivations", "seeds", "work"),
    [
        pytest.param(all_invented, range(2), LITTLE_WORK),
        pytest.param(all_near_misses, range(6), LITTLE_WORK),
        pytest.param(all_invented, range(100, 116), MORE_WORK, marks=pytest.mark.slow),
        pytest.param(all_near_misses, range(100, 160), MORE_WORK, marks=pytest.mark.slow),
    ],
    ids=["few invented", "few near misses", "many invented", "many near misses"],
)
def test_no_false_step_is_proved(derivations, seeds, work, monkeypatch):
    monkeypatch.setattr(limits, "PROOF_WORK", work)
    counts = Counter()
    assert list(sweep(derivations(seeds), counts)) == []
    assert min(counts["false"], counts["proved"]) >= len(seeds) / 4


@pytest.mark.slow
def test_the_sweep_finds_a_rule_that_is_broken(monkeypatch):
    """The search and the kernel share the rules, so only an instance can tell."""

    def root(s):
        return [semidefinite(s)], equal(Root(s) * Root(s), s * s)

    monkeypatch.setattr(limits, "PROOF_WORK", LITTLE_WORK)
    monkeypatch.setattr(rules, "root", root)
    monkeypatch.setitem(rules.RULES, "root", root)
    found = all_invented(range(2, 400, len(TOPICS)))
    with_roots = (replace(each, claims=[c for c in each.claims if "sqrt" in c.text]) for each in found)
    assert any(sweep(with_roots, Counter()))


def test_the_sweep_finds_an_inverse_that_the_text_does_not_vouch_for(monkeypatch):
    def of_variable(declared):
        if declared.shape[0] == declared.shape[1]:
            yield Given(invertible(Symbol(declared)), "declared")

    monkeypatch.setattr(limits, "PROOF_WORK", LITTLE_WORK)
    monkeypatch.setattr(givens, "of_variable", of_variable)
    with pytest.raises(AssertionError, match="a given fact is false"):
        list(sweep(all_invented([0]), Counter()))
