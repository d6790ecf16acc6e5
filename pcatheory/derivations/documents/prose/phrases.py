"""The words of a sentence that describe each formula in it: those before it, and its predicate."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pcatheory.derivations.documents.prose.vocabulary import ADJECTIVE

_ONE = r"[NMEX]\d+"
_GROUP = re.compile(rf"{_ONE}(?:(?:,| and|, and) {_ONE})*")
_SINGULAR, _PLURAL = (
    r"is|has|denotes|holds|contains|collects|stacks|stands|be an?",
    r"are|have|be|denote|hold|contain|collect|stack|form|commute",
)
_VERB = rf"(?:(?:also|now|both|all|each|still|again|will|must|to|itself) )*(?:{_SINGULAR}|{_PLURAL}|being|need|for (?=the|an?))"
_PREPOSITIONS = r"of|to|by|with|on|in|into|onto|from|for|as|at|over|under|between|than|along|via|through"
_STOPS = re.compile(
    rf"{_PREPOSITIONS}|{_SINGULAR}|{_PLURAL}|let|suppose|assume|that|where|if|when|then|so|since|because|we|given|consider|fix"
    r"|take|pick|choose|define|write|call|which|whose|use|using|gives?|and|or|but|multiply|[A-Y]\d+|.*[^\w]|⟹"
)
_DETERMINERS = r"an?|the|any|every|each|all|some|its|their|our|this|these|two|another"
_PREDICATE_ENDS = re.compile(
    r"[;:.?]| [DR]\d| (so|then|where|such that|hence|thus|because|since|let|we|if|when|while|whereas|but(?! not)|that is|meaning|subject|⟹"
    r"|(and|,) (define|write|suppose|assume|put|set|fix|take|consider|denote|pick|choose|note|recall|for|use|call))\b"
    rf"|(,| and) (?:{_GROUP.pattern},? (?:{_VERB}|an?|the|any|its)\b|[ME]\d|(?:{_DETERMINERS}) (?:\w+ ){{1,6}}?(?<!of )(?<!to )(?<!with )[NME]\d)"
)
_PRONOUN = re.compile(
    r"(?:^|(?<=that )|(?<=[,;] )|(?<=assume )|(?<=suppose ))(it|they|(this|the) (matrix|vector)|both( matrices)?|(its|their)(?= (columns|rows))|(the|our) (data|points|samples|observations)( set| matrix)?)(?= (is|are|has|have|columns|rows)\b)"
)


@dataclass(frozen=True)
class Phrase:
    """`codes` are the formulas that it describes, or none for a pronoun. `start` is their place in the sentence.

    `own` leaves out of `whole` the words that belong to some other formula.
    """

    codes: list[str]
    start: int
    lead: str
    whole: str
    own: str


def phrases_in(text: str) -> Iterator[Phrase]:
    for group in _GROUP.finditer(text):
        codes, lead = re.findall(_ONE, group[0]), _lead(text[: group.start()])
        before = text[: group.start() - len(lead)].rstrip()
        predicate = _predicate(text[group.end() :], before, lead)
        if owner := re.search(r"\b(columns?|rows?|diagonal entries|eigenvalues) of$", before):
            predicate = owner[1] + _predicate(text[group.end() :], "", "")
        is_plural = re.search(r"(?<![suy])s $|both|two", lead)
        is_singular = re.match(rf",? (\w+ )?({_SINGULAR})\b| (an?|the|any|its) (?!\w+s\b)", predicate)
        for code in codes:
            own_lead = lead if is_plural or code == codes[0] else ""
            own_predicate = predicate if not is_singular or code == codes[-1] else ""
            if not is_singular or len(codes) == 1:
                if code == codes[0]:
                    yield _phrase(
                        codes if is_plural or predicate else codes[:1], group.start(), lead, predicate
                    )
                elif not (is_plural or predicate):
                    yield _phrase([code], group.start(), "", "")
            else:
                yield _phrase([code], group.start(), own_lead, own_predicate)
    for pronoun in _PRONOUN.finditer(text):
        rest = text[pronoun.end() :]
        yield _phrase([], pronoun.start(), pronoun[0] + " ", rest[: _end(rest)])


def _phrase(codes: list[str], start: int, lead: str, predicate: str) -> Phrase:
    own = re.sub(
        r"(?<!matrix)(?<!table) (of|for|to|from|in|on|onto) (an?|the|our|this|these|its|some|any|each) (?!columns|rows)[^,]*?(?=,| with | and |$)",
        " ",
        predicate,
    )
    for inner in reversed(list(_GROUP.finditer(own))):
        own = own[: inner.start() - len(_lead(own[: inner.start()]))] + own[inner.start() :]
    return Phrase(codes, start, lead, f"{lead}·{predicate}", f"{lead}·{own}")


def _lead(before: str) -> str:
    """The article, adjectives and noun that end these words."""
    words, count = re.findall(r"\S+ ", before[-200:]), 0
    while count < min(len(words), 9):
        word, earlier = words[-count - 1].strip(), "".join(words[: -count - 1]).strip(" ,")
        is_joining = count and (
            ADJECTIVE.search(word[:-1]) if word.endswith(",") else word == "and" and ADJECTIVE.search(earlier)
        )
        if _STOPS.fullmatch(word) and not is_joining:
            break
        count += 1
        if re.fullmatch(_DETERMINERS, word):
            break
    return "".join(words[len(words) - count :])


def _predicate(after: str, before: str, lead: str) -> str:
    """After "of", a name is no subject: in "the inverse of A is symmetric", A is not said to be."""
    is_object = re.search(rf"\b({_PREPOSITIONS})$", before) and not re.search(
        r"(denote\w* by|with|for|as)$", before
    )
    starts = r",? \(?(which|that(?! is,)|whose|assumed|not|both|an?|one|each|[Z]\d+)\b|, the\b| \("
    if not is_object or lead:
        starts += r"|,? (with|having|of|in|drawn|orthogonal|perpendicular|independent|uncorrelated|sorted|ordered)\b"
    if not is_object:
        starts += rf"| {_VERB}\b| (the|any|its|their)\b"
    predicate = after[: _end(after)]
    is_adjective = not is_object and ADJECTIVE.search(
        " ".join(predicate.strip(" ,").split()[:2]).split(",")[0]
    )
    is_adjective = is_adjective or (
        not is_object and ADJECTIVE.search("".join(predicate.strip(" ,").split()[:1]).strip(","))
    )
    return predicate if re.match(starts, predicate) or is_adjective else ""


def _end(after: str) -> int:
    end = _PREDICATE_ENDS.search(after)
    return end.start() if end else len(after)
