"""Why a counterexample to a step of a document may not count: the text may say more than was understood."""

import unicodedata
from collections.abc import Iterator
from itertools import permutations

from pcatheory.derivations.claims import Claim
from pcatheory.derivations.constructions.measures import degree
from pcatheory.derivations.documents.facts import Definition, Doubt, Hypothesis, Quality
from pcatheory.derivations.documents.formulas.translation import Translation
from pcatheory.derivations.terms.shapes import OUTCOMES


def doubts_on(translation: Translation, claim: Claim) -> Iterator[str]:
    facts, variables = translation.bearing, claim.relation.variables
    own = {each.member or each.name for each in claim.variables}
    for doubt in (each for each in facts if isinstance(each, Doubt)):
        if names := sorted({name.rstrip("_") for name in doubt.about} & own):
            said = f'"{doubt.text}"' if doubt.in_words else doubt.text
            yield f"what line {doubt.line} says of {', '.join(names)} was not understood ({said})"
    random = [each for each in variables if OUTCOMES in each.ranges]
    laws = [each for each in facts if isinstance(each, Quality) and each.word in ("gaussian", "independent")]
    if laws and max((degree(claim.relation.difference, each) for each in random), default=0) > 2:
        yield f"of the distribution on line {laws[0].line}, only means and covariances are used"
    ties = [each.names for each in facts if isinstance(each, Definition | Hypothesis)]
    for part, whole in permutations(translation.names, 2):
        if _may_be_part(part, whole) and part.rstrip("_") in own and not any(part in names for names in ties):
            yield f"nothing that was understood says how {part}{'i' * part.endswith('_')} is related to {whole}"


def _may_be_part(part: str, whole: str) -> bool:
    """As u_i and U_k may be of U."""
    stem, below, _ = unicodedata.normalize("NFD", part).partition("_")
    is_matrix = whole.isupper() and "_" not in whole
    return bool(below) and is_matrix and stem.upper() == whole and (part.endswith("_") or stem == whole)
