"""Why a counterexample to a step of a document may not count: the text may say more than was understood."""

import unicodedata
from collections.abc import Iterator

from pcatheory.derivations.claims import Claim, variables_of
from pcatheory.derivations.constructions.measures import degree
from pcatheory.derivations.documents.facts import Context, Definition, Doubt, Hypothesis, Quality
from pcatheory.derivations.documents.formulas.translation import Translation
from pcatheory.derivations.terms.operations import Summation, Symbol, Variable
from pcatheory.derivations.terms.shapes import OUTCOMES
from pcatheory.derivations.terms.trees import subterms


def doubts_on(translation: Translation, claim: Claim, context: Context) -> Iterator[str]:
    facts = translation.bearing
    own, linked = _names(claim.relation.variables), _names(claim.variables)
    for doubt in (each for each in facts if isinstance(each, Doubt)):
        if names := sorted({name.rstrip("_") for name in doubt.about} & (own if doubt.in_words else linked)):
            said = f'"{doubt.text}"' if doubt.in_words else doubt.text
            yield f"what line {doubt.line} says of {', '.join(names)} was not understood ({said})"
    laws = [each for each in facts if isinstance(each, Quality) and each.word in ("gaussian", "independent")]
    random = [each for each in claim.relation.variables if OUTCOMES in each.ranges]
    sums = (each for each in subterms(claim.relation.difference) if isinstance(each, Summation))
    moments = [each.body for each in sums if each.index.size == OUTCOMES]
    if laws and any(degree(moment, each) > 2 for moment in moments for each in random):
        yield f"of the distribution on line {laws[0].line}, only means and covariances are used"
    yield from _on_parts(translation, own, context)
    yield from _on_strangers(claim, context)
    yield from _on_unstated_moments(claim)


def _names(variables: frozenset[Variable]) -> set[str]:
    return {each.member or each.name for each in variables}


def _on_parts(translation: Translation, own: set[str], context: Context) -> Iterator[str]:
    ties = [each.names for each in translation.bearing if isinstance(each, Definition | Hypothesis)]
    shapes = {each.name: each.shape for each in translation.entries}

    def is_loose(part: str, whole: str) -> bool:
        is_apart = whole not in shapes or shapes[whole] == shapes.get(part)
        return not (is_apart and context.describes(part)) and not any({part, whole} <= each for each in ties)

    for whole in sorted(context.met):
        parts = (each for each in translation.names if each.rstrip("_") in own and _may_be_part(each, whole))
        loose = [each.rstrip("_") for each in parts if is_loose(each, whole)]
        if loose:
            yield f"nothing that was understood relates {', '.join(loose)} to {whole}"


def _on_strangers(claim: Claim, context: Context) -> Iterator[str]:
    """A text that describes its other names does not mean any value by one that stands alone on a side."""
    step = claim.relation
    for side, other in ((step.left, step.right), (step.right, step.left)):
        names, others = _names(side.variables), _names(other.variables)
        if isinstance(side, Symbol) and not names & others and any(map(context.describes, others)):
            yield from (
                f"nothing that was understood says what {each} is"
                for each in names
                if not context.describes(each)
            )


def _may_be_part(part: str, whole: str) -> bool:
    """As u_i, u_1 and U_k may be of U."""
    stem, _, below = unicodedata.normalize("NFD", part).partition("_")
    is_matrix = whole.isupper() and "_" not in whole
    is_numbered = not below.isalpha() and below != "0"
    return "_" in part and is_matrix and stem.upper() == whole and (is_numbered or stem == whole)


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
