"""Why a counterexample to a step of a document may not count: the text may say more than was understood."""

import unicodedata
from collections.abc import Iterator

from pcatheory.derivations.claims import Claim, variables_of
from pcatheory.derivations.constructions.measures import degree
from pcatheory.derivations.documents.facts import Definition, Doubt, Hypothesis, Quality
from pcatheory.derivations.documents.formulas.translation import Translation
from pcatheory.derivations.terms.operations import Variable
from pcatheory.derivations.terms.shapes import OUTCOMES


def doubts_on(translation: Translation, claim: Claim) -> Iterator[str]:
    facts = translation.bearing
    own, linked = _names(claim.relation.variables), _names(claim.variables)
    for doubt in (each for each in facts if isinstance(each, Doubt)):
        if names := sorted({name.rstrip("_") for name in doubt.about} & (own if doubt.in_words else linked)):
            said = f'"{doubt.text}"' if doubt.in_words else doubt.text
            yield f"what line {doubt.line} says of {', '.join(names)} was not understood ({said})"
    laws = [each for each in facts if isinstance(each, Quality) and each.word in ("gaussian", "independent")]
    random = [each for each in claim.relation.variables if OUTCOMES in each.ranges]
    if laws and any(degree(claim.relation.difference, each) > 2 for each in random):
        yield f"of the distribution on line {laws[0].line}, only means and covariances are used"
    ties = [each.names for each in facts if isinstance(each, Definition | Hypothesis)]
    shapes = {each.name: each.shape for each in translation.entries}
    for whole in translation.names:
        parts = (each for each in translation.names if each.rstrip("_") in own and _may_be_part(each, whole))
        loose = [
            each.rstrip("_")
            for each in parts
            if shapes.get(each) != shapes.get(whole) and not any({each, whole} <= tie for tie in ties)
        ]
        if loose:
            yield f"nothing that was understood relates {', '.join(loose)} to {whole}"
    yield from _on_unstated_moments(claim)


def _names(variables: frozenset[Variable]) -> set[str]:
    return {each.member or each.name for each in variables}


def _may_be_part(part: str, whole: str) -> bool:
    """As u_i, u_1 and U_k may be of U."""
    stem, _, below = unicodedata.normalize("NFD", part).partition("_")
    is_matrix = whole.isupper() and "_" not in whole
    return "_" in part and is_matrix and stem.upper() == whole and (not below.isalpha() or stem == whole)


def _on_unstated_moments(claim: Claim) -> Iterator[str]:
    """An expectation cannot equal a matrix that nothing ties to it, and nobody would claim that."""
    step, tied = (
        claim.relation,
        variables_of(each for each in claim.bearing if OUTCOMES in each.difference.dimensions),
    )
    for side, other in ((step.left, step.right), (step.right, step.left)):
        random = [each for each in side.variables - tied if OUTCOMES in each.ranges]
        loose = other.variables - tied
        if random and loose and OUTCOMES not in other.dimensions:
            names = ", ".join(sorted(_names(frozenset(random))))
            yield f"nothing that was understood ties {min(_names(loose))} to the moments of {names}"
