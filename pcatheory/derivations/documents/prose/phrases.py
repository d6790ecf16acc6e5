"""The words that describe each formula of a sentence: its lead before it, and its predicate after it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pcatheory.derivations.documents.prose.cues import ends_with, has
from pcatheory.derivations.documents.prose.vocabulary import ADJECTIVE

THING = r"[NMEX]\d+"
_GROUP = rf"{THING}(?:(?:,| and|, and) {THING})*"
_SINGULAR = r"is|has|denotes|holds|contains|collects|stacks|stands|lists|consists|represents|be an?"
_PLURAL = r"are|have|be|denote|hold|contain|collect|stack|stand|consist|represent|form|commute|count"
_VERB = rf"((also|now|both|all|each|still|will|must|to|itself) )*({_SINGULAR}|{_PLURAL}|being|need)"
_PREPOSITIONS = r"of|to|by|with|on|in|into|onto|from|for|as|at|over|under|between|than|along|via|through"
_DETERMINERS = r"an?|the|any|every|each|all|some|its|their|our|this|these|two|another"
_ORDERS = r"let|suppose|assume|define|write|put|set|fix|take|consider|denote|pick|choose|note|recall|use|call"
_STOPS = (
    rf"{_PREPOSITIONS}|{_SINGULAR}|{_PLURAL}|{_ORDERS}|that|where|if|when|then|so|since|because|we|given"
    r"|which|whose|using|gives?|and|or|but|multiply|[A-Y]\d+|.*\W"
)
_NAMES = r"(denot|defin|writ|abbreviat|label|order|list|number|giv)\w*"
# As in "the eigenvalues of S are λ₁, …" and "denote the mean by μ".
_LEAD_WITH_VERB = (
    rf"(the|its|their|row|column) ((?!and )[a-z]+ ){{0,4}}?(N\d+ )?(of (the ([a-z]+ ){{1,3}})?{THING} )?"
    rf"(are|is|be|by|as|(?<=\d )(?=$))"
)
# As in "its covariance, assumed definite, is partitioned as" before a display.
_TOPIC = r"((?:its|their|the) (?:(?!of )[a-z]+,? )+?)(?:is|be) (?:partitioned|written|split)[a-z ]*$"
_STARTS = (
    r",? \(?(which|that(?! is,)|whose|assumed|as (above|before)|not|both(?! \w+s (are|have))"
    r"|an?|one|each|Z\d+)\b"
    rf"|, the\b|: an? | \(|, and {_VERB}"
)
_STARTS_WITH_A_NOUN = (
    r",? (with|having|of|in|on(?= S)|drawn|from(?= X)|sorted|ordered|\w+ (to|of|with) [NMEX])"
)
_STARTS_OF_A_SUBJECT = (
    rf" ({_VERB}|for (the|an?|row|column)|the(?! \w+ (is|are|has) )|any|its|their|{ADJECTIVE})\b"
    rf"|, ({ADJECTIVE})\b"
)
_ENDS = re.compile(
    rf"[;.?]|:(?! (an?|{ADJECTIVE})\b)|(?<!rank)(?<!first)(?<!leading) [DR]\d|(,| and) ({_ORDERS}|for)\b"
    r"| (so|then|where|such that|hence|thus|because|since|let|we|if|when|while|whereas|but(?! not)|that is"
    r"|meaning|subject|⟹)(?!\w)"
    rf"|(,| and| with) ({_GROUP},? ({_VERB}|an?|the|any|its|{ADJECTIVE})\b|[ME]\d"
    r"|the( \w+){1,3} (have|has|is|are) "
    rf"|({_DETERMINERS}) (\w+ ){{1,6}}?(?<!of )(?<!to )(?<!with )"
    r"(?<!with mean )(?<!variance )(?<!variance matrix )[NME]\d)"
)
# As in "the signal s and the noise n are independent".
_PAIR = (
    rf"(?P<first>{THING}) and (the|an?|its) ((?!({_PREPOSITIONS}) )[a-z]+ ){{1,4}}"
    rf"(?P<last>{THING})(?= ({_PLURAL}) )"
)
_PRONOUNS = re.compile(
    r"(^|(?<=that )|(?<=[,;] )|(?<=and )|(?<=assume )|(?<=suppose )|(?<=where )|(?<=take ))"
    r"(it|they|them|(this|the) (matrix|vector)|both( matrices)?|(its|their)(?= columns| rows)"
    r"|(every|each)(?= row| column)"
    r"|(the|our) (data( set| matrix)?|points|samples|observations|errors?|noise|disturbances?)( terms?)?)"
    r"(?= (is|are|to be|has|have|columns?|rows?)\b)"
)
_OF_SOMETHING_ELSE = (
    rf"(?<!matrix)(?<!table) (of|for|to|from|in|on|onto) ({_DETERMINERS}) (?!columns|rows)"
    r"[^,]*?(?=,| with | and |$)"
)


@dataclass(frozen=True)
class Phrase:
    """`codes` are the formulas that it describes, none for a pronoun. `before` is the sentence up to them."""

    codes: list[str]
    before: str
    lead: str
    predicate: str

    @property
    def whole(self) -> str:
        return f"{self.lead}·{self.predicate}"

    @property
    def own(self) -> str:
        """Without the words about something else, as "symmetric" is in "a root of a symmetric matrix"."""
        own = re.sub(_OF_SOMETHING_ELSE, " ", self.predicate)
        for inner in reversed(list(re.finditer(_GROUP, own))):
            lead = _lead(own[: inner.start()])
            is_complement = ends_with(own[: inner.start() - len(lead)], "is|are|be|denotes?")
            if not is_complement and not has(lead, "columns|rows|entries"):
                own = own[: inner.start() - len(lead)] + own[inner.start() :]
        return f"{self.lead}·{own}"


def phrases_in(text: str) -> list[Phrase]:
    phrases = [
        each
        for group in re.finditer(rf"{_GROUP}|D\d+|R\d+(?=, (an?|which|{ADJECTIVE})\b)", text)
        for each in _of_group(text, group)
    ]
    for pair in re.finditer(_PAIR, text):
        before = text[: pair.start()]
        if not ends_with(before.removesuffix(_lead(before)), _PREPOSITIONS):
            phrases.append(Phrase([pair["first"], pair["last"]], before, "", _cut(text[pair.end() :])))
    for pronoun in _PRONOUNS.finditer(text):
        phrases.append(Phrase([], text[: pronoun.start()], f"{pronoun[0]} ", _cut(text[pronoun.end() :])))
    return sorted(phrases, key=lambda phrase: len(phrase.before))


def _of_group(text: str, group: re.Match[str]) -> Iterator[Phrase]:
    """Formulas with "and" between them share the words that are in the plural."""
    before, after, codes = text[: group.start()], text[group.end() :], re.findall(r"[A-Z]\d+", group[0])
    if codes[0][0] == "D":
        is_subject = ends_with(before, "(assume|suppose) that") and after.startswith(" is ")
        predicate = _cut(after) if is_subject or re.match(r",? (and|which) (is|has)", after) else ""
        topic = re.match(_TOPIC, before)
        yield Phrase(codes, before, topic[1] if topic else _lead(before), predicate)
        return
    verb = "be" if " and " in group[0] else _SINGULAR
    if len(codes) == 2 and ends_with(before, "of") and re.match(rf" ({verb}) ", after):  # "… of U and S be …"
        yield Phrase(codes[:1], before, "", "")
        yield Phrase(codes[1:], f"{before}{codes[0]} and ", "", _cut(after))
        return
    lead, after = _lead(before), re.sub(r"^, [RC]\d+,", "", after)  # an aside, such as k < n
    predicate = _predicate(after, before.removesuffix(lead), lead)
    is_a_means = ends_with(before, "by|as") and not has(before, _NAMES)  # as in "it is diagonalised by V"
    if not (lead or is_a_means) and (subject := re.search(rf"\b{_LEAD_WITH_VERB} ?$", before[-120:])):
        lead = subject[0]
    if part := ends_with(before, r"(columns?|rows?|diagonal entries|eigenvalues) of( the [\w ]{0,30})?"):
        predicate = f" {part[1]}{_predicate(after, 'they', '')}"
    is_singular = re.match(rf",? (\w+ )?({_SINGULAR})\b| (an?|the|any|its) (?!\w+s\b)", predicate)
    is_lead_plural = re.search(r"(?<![suy])s |both|two", lead)
    if not is_singular and (predicate or is_lead_plural):
        yield Phrase(codes, before, lead, predicate)
        return
    for code in codes:
        shares_lead = is_lead_plural and not (is_singular and code == codes[-1])
        own_lead = lead if shares_lead or code == codes[0] else ""
        yield Phrase([code], before, own_lead, predicate if code == codes[-1] else "")


def _lead(before: str) -> str:
    """The article, the adjectives and the noun that end these words."""
    words, count = re.findall(r"\S+ ", before[-200:]), 0
    while count < min(len(words), 9):
        earlier, later = "".join(words[: len(words) - count]), "".join(words[len(words) - count :])
        word = earlier.split()[-1]
        is_between_adjectives = (
            re.search(rf"\b({ADJECTIVE})(, | and |, and )$", earlier)
            and re.match(f"(?!covariance|precision)({ADJECTIVE})", later)
            and not (ends_with(earlier, r"(mean|zero|0),?( and)?") and has(later, "(co)?variance"))
        )
        if re.fullmatch(_STOPS, word) and not is_between_adjectives:
            break
        count += 1
        if re.fullmatch(_DETERMINERS, word):
            break
    return "".join(words[len(words) - count :])


def _predicate(after: str, before: str, lead: str) -> str:
    """After "of", a name is no subject: in "the inverse of A is symmetric", A is not said to be."""
    is_object = ends_with(before, _PREPOSITIONS) and not ends_with(
        before, r"denot\w+ by|(?<=, )(and )?by|with|for|as"
    )
    if ends_with(before, r"\w+ for") and re.match(" (is|are) ", after) and not lead:
        return ""  # as in "a whitening matrix for x is …"
    if re.match(r"(if|when|since|because|once|although)\b", before):
        after = after.partition(", the ")[0]  # there the main clause starts
    if re.search(rf"(^|[,;] )in ·.|(vector|matrix) of ·(?!({_DETERMINERS}) )\w+s $", f"{before}·{lead}"):
        is_object = False  # as in "in this section A is" and "the vector of responses y has"
    if not re.search(r"[a-zA-Z]", before + lead) and re.match("[:,]", after):  # a line of a list of symbols
        return _cut(after.replace(":", ",", 1))
    if ends_with(before, "(treat|regard|view|model|think of)( the)?") and after.startswith(" as "):
        return _cut(after.replace(" as ", " be ", 1))
    if re.match(f", and {_VERB}", after) and has(before, "has|have"):
        return ""  # as in "v has the covariance R, and is independent of x"
    starts = [_STARTS, *([_STARTS_WITH_A_NOUN] if lead or not is_object else [])]
    starts += [] if is_object else [_STARTS_OF_A_SUBJECT]
    return _cut(after) if re.match("|".join(starts), after) else ""


def _cut(after: str) -> str:
    end = _ENDS.search(after)
    return after[: end.start()] if end else after
