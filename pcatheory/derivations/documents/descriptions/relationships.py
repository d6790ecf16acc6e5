"""Words that say what one name is to another: orthogonal to u, the inverse of A, the mean of the xᵢ."""

import re

from pcatheory.derivations.documents.descriptions.subjects import Mention, Subject
from pcatheory.derivations.documents.facts import Hypothesis, Range
from pcatheory.derivations.documents.formulas.qualities import form_kept_by
from pcatheory.derivations.documents.labels import family_of, label_of, letter_of, member, numbered
from pcatheory.derivations.documents.notes import Notes
from pcatheory.derivations.documents.prose.cues import ends_with, has
from pcatheory.derivations.documents.prose.phrases import THING
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node

OTHER = rf"(?:(?:the|an?|its|our|their)\b[a-zZ\d ]{{0,40}}?)?(?P<other>{THING})"
# A is what the phrase describes, and B the other thing that it names.
_HYPOTHESES = {
    rf"(orthogonal|perpendicular) to {OTHER}": "B^H A = 0",
    rf"(independent of|uncorrelated with) {OTHER}": "Cov(A, B) = 0",
    rf"commut\w+ with {OTHER}": "A B = B A",
}
_DEFINITIONS = {
    rf"(?<!pseudo )inverse of {OTHER}": "B^-1",
    rf"(symmetric|positive|definite|unique|principal|psd) square root of {OTHER}": "sqrt(B)",
    rf"orthogonal project\w+( matrix)? onto the (column space|range|span)( of the columns)? of {OTHER}": (
        "B (B^H B)^-1 B^H"
    ),
    rf"stack\w+ (?P<first>N\d+) (on|over|above|and)( top of)? {OTHER}": "[[C], [B]]",
    r"(?<!of )the (Z\d+ )?(identity|unit matrix)(?! covariance)": "I",
    r"vector of (all )?ones|all ones (column )?vector|column of ones": "O",
}
_LETTERS = {"other": "B", "first": "C"}


def note(mention: Mention, mentions: list[Mention], notes: Notes) -> None:
    whole, subjects = mention.phrase.whole, mention.subjects
    if len(subjects) == 2 and has(whole, "commut(e|ing)(?! with)") and not has(whole, "not"):
        notes.assume_that("A B = B A", subjects[0].line, A=subjects[0].node, B=subjects[1].node)
    for subject in subjects:
        for words, text in _HYPOTHESES.items():
            if found := has(whole, words):
                notes.assume_that(
                    text, subject.line, A=subject.node, B=thing(found["other"], mentions, notes)
                )
        if subject.name and not has_formula(subject.name, notes):
            _define(subject, mention, mentions, notes)


def thing(code: str, mentions: list[Mention], notes: Notes) -> Node:
    """What a formula of the sentence stands for. That of μ = E[x] is μ."""
    start = notes.sentence.formulas[code].sides[0]
    subjects = [each for mention in mentions for each in mention.subjects if each.code == code]
    return subjects[0].node if subjects and not isinstance(start, syntax.Power) else notes.resolved(start)


def has_formula(name: str, notes: Notes) -> bool:
    """Whether the sentence defines it by a formula, which says it better than the words do."""
    formulas = (each for each in notes.sentence.formulas.values() if each.start and each.links)
    starts = (each.sides[0] for each in formulas if each.links[0].relation in ("=", ":=", "≡"))
    return any(label_of(each).startswith(name) for each in starts)


def _define(subject: Subject, mention: Mention, mentions: list[Mention], notes: Notes) -> None:
    phrase, line = mention.phrase, subject.line
    for words, text in _DEFINITIONS.items():
        if found := has(phrase.whole, words):
            things = {_LETTERS[key]: thing(code, mentions, notes) for key, code in found.groupdict().items()}
            notes.define_as(subject.node, text, line, **things)
    is_result = has(phrase.whole, "(the|this) right hand side") or ends_with(
        phrase.before, r"(call|denote|abbreviate) (this|it)[a-z ]*"
    )
    shown = [
        notes.side(notes.sentence.formulas[each].sides[-1]) for each in re.findall(r"D\d+", phrase.before)
    ]
    if is_result and (result := shown[-1] if shown else notes.memory.result):
        notes.define_as(subject.node, "B", line, B=result)
    if has(phrase.whole, r"(their|sample|empirical) (mean|average|centroid)|(mean|average|centroid) of \w+"):
        named = [family_of(thing(code, mentions, notes)) for code in re.findall(r"[NM]\d+", phrase.whole)]
        families = list(filter(None, named)) or [each.name for each in notes.context.all(Range)]
        alike = [each for each in families if letter_of(each) == letter_of(subject.name)]
        if alike or len(families) == 1:
            define_mean(subject.node, (alike or families)[0], line, notes)
    vector, _, place = subject.name.partition("_")
    if (
        has(phrase.lead, "entry|element|coordinate")
        and place.isdecimal()
        and notes.context.sort(vector) == "vector"
    ):
        notes.define_as(subject.node, "B", line, B=numbered(vector, place, line))
    if has(phrase.own, r"lorentz (transformation|matri|boost)\w*") and not notes.is_vector(subject.name):
        _keep_the_metric(subject, notes)


def define_mean(name: Node, family: str, line: int, notes: Notes) -> None:
    families = [family, *sorted(notes.context.behind([family]))]
    counts = [fact.size for each in families for fact in notes.context.all(Range, each)]
    counts += [
        notes.resolved.limit(notes.habits.counts[each]) for each in families if each in notes.habits.counts
    ]
    if counts:
        notes.define_as(name, "(1/N) sum_{i=1}^N X", line, N=counts[0], X=member(family, line))


def _keep_the_metric(subject: Subject, notes: Notes) -> None:
    """The metric is the form that an earlier matrix was assumed to keep, or else is called η."""
    forms = [kept[1] for each in notes.context.all(Hypothesis) if (kept := form_kept_by(each.chain))]
    forms += [member("η", subject.line)] if not forms and "η" in notes.context.met else []
    formulas = (each for each in notes.sentence.formulas.values() if each.start and each.links)
    chains = (syntax.Chain(each.sides[0], (each.links[0],), span=each.sides[0].span) for each in formulas)
    is_spelled_out = any(map(form_kept_by, chains))
    if forms and not is_spelled_out:
        notes.assume_that("A^T G A = G", subject.line, A=subject.node, G=forms[-1])
