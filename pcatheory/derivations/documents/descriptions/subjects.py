"""The names that a sentence talks about, and whether it introduces them anew."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from pcatheory.derivations.documents.descriptions.spaces import Space, sizes_in, space_in
from pcatheory.derivations.documents.facts import Declared, Definition, Hypothesis, Lifetime, Range, Shape
from pcatheory.derivations.documents.labels import calls_in, head_of, label_of, letter_of, member, stem_of
from pcatheory.derivations.documents.notes import Notes
from pcatheory.derivations.documents.prose import cues
from pcatheory.derivations.documents.prose.cues import has
from pcatheory.derivations.documents.prose.phrases import Phrase, phrases_in
from pcatheory.derivations.documents.prose.sentences import are_names, is_ordered_list
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node
from pcatheory.reading.formulas.words import MOMENTS
from pcatheory.reading.latex.atoms import text_of_atoms
from pcatheory.reading.latex.nodes import Bracket, Listing, Unread, UnreadError
from pcatheory.reading.latex.statements import Statement

_COUNTS = tuple("nNmMkKdDpqr")
_COUNTED = r" (?!(is|are|has|have|be|denotes?|the|an?) )[\w ]*?\w\w[^s\W]s\b"  # as in "n centered points"
_QUANTIFIES = r"let|any|every|arbitrary|consider|given|henceforth|this time"
_FOR_ALL = r"for (all|each)( [a-z]+){0,2}"
_REFERS_BACK = (
    r"also|further\w*|addition\w*|again|same|still|above|before|earlier|previous|such(?! that)|to be"
)


@dataclass(frozen=True)
class Subject:
    """If it is no name or whole family, as XᵀX and u₁ may not be, its `name` is empty."""

    node: Node
    name: str
    line: int
    code: str = ""


@dataclass(frozen=True)
class Mention:
    """`words` are the qualities that its formulas state, as ∈ ℂⁿ and λ₁ ≥ … ≥ λₙ do."""

    phrase: Phrase
    subjects: list[Subject]
    words: list[str]
    mood: cues.Mood
    lasts: Lifetime

    def is_told(self, notes: Notes) -> bool:
        """Whether the phrase is to be believed. Of a thing that formulas have fixed, it is a claim."""
        if self.mood == "doubts":
            return False
        names = [each.name for each in self.subjects]
        if all(name and notes.is_new(name) for name in names):
            return True
        if self.mood == "assumes" and re.match(r",? (\w+ )?(is|are|be|has|have|to)\b", self.phrase.predicate):
            return True
        if self.mood == "attaches" and not self.phrase.lead and not any(names):
            return True
        return self.mood != "concludes" and all(name and _is_free(name, notes) for name in names)


def _is_free(name: str, notes: Notes) -> bool:
    """That it is the covariance of something leaves it free."""
    context = notes.context
    ties = [each for each in context.all(Hypothesis, name) if not calls_in(each.chain, *MOMENTS)]
    return not (ties or context.last(Definition, name) or context.last(Declared, name))


def mentions_in(notes: Notes) -> Iterator[Mention]:
    text, memory = notes.sentence.text, notes.memory
    for phrase in phrases_in(text):
        is_assumed = "".join(phrase.codes).startswith("D") and has(phrase.predicate, "assumed")
        mood = "assumes" if is_assumed else notes.mood(phrase.before)
        if re.match(r" (is|are|has|have) (therefore|thus|hence|consequently)\b", phrase.predicate):
            mood = "concludes"
        notes.lasts = cues.lifetime(phrase.before, text)
        subjects, words = list(_pronouns(phrase, notes)), list[str]()
        for code in phrase.codes:
            with suppress(UnreadError):
                found, space = _introduced(code, phrase, mood, notes)
                subjects, words = subjects + found, words + space.qualities
        is_count = re.match(_COUNTED, phrase.predicate.partition(" with ")[0])
        subjects = [
            each
            for each in subjects
            if not _is_settled(each.name, notes) and not (is_count and each.name in _COUNTS)
        ]
        if not cues.ends_with(phrase.before, "of|to|by|with|along|onto|from|than"):
            memory.subjects = [*memory.subjects[-30:], *(each.name for each in subjects if each.name)]
            if subjects:
                memory.is_last_plural = subjects[-1].name.endswith("_") or phrase.lead.endswith("errors ")
        yield Mention(phrase, subjects, words, mood, notes.lasts)


def _is_settled(name: str, notes: Notes) -> bool:
    """A comment has the last word, until its section is over."""
    return name in notes.context.settled and bool(notes.context.last(Declared, name))


def _pronouns(phrase: Phrase, notes: Notes) -> Iterator[Subject]:
    """Such as "it", "both" and "the errors"."""
    lead, sizes = phrase.lead, notes.context.dimensions()
    recent = [each for each in notes.memory.subjects if each not in sizes]
    if phrase.codes:
        return
    if has(lead, r"errors?|noise|disturbances?"):
        present = {
            label_of(part)
            for each in notes.sentence.formulas.values()
            for side in each.sides
            for part in syntax.parts(side)
        }
        names = [
            each
            for each in "ξηνevuε"
            if each in notes.context.met | present and not notes.context.last(Definition, each)
        ][-1:]
    elif has(lead, "data|points|samples|observations"):
        tables = [
            each for each in recent if letter_of(each) in "XxY" and (each.endswith("_") or each.isupper())
        ]
        names = tables[:1] if has(phrase.predicate, r"cent\w+|mean") else []
    else:
        is_any = lead in ("it ", "they ", "them ")
        fitting = [each for each in recent if is_any or notes.is_vector(each) == ("vector" in lead)]
        if has(phrase.predicate, r"mean|independent|uncorrelated|gaussian|normal\w*|random"):
            fitting = [each for each in fitting if _may_be_random(each, notes)]
        is_plural = has(lead, "both|they|them|their") and not notes.memory.is_last_plural
        names = list(dict.fromkeys(reversed(fitting)))[: 2 if is_plural else 1][::-1]
    for name in names:
        yield Subject(member(name, notes.sentence.line), name, notes.sentence.line)


def _may_be_random(name: str, notes: Notes) -> bool:
    """A pronoun does not make a random variable of a parameter, or of a vector that has been worked with."""
    words = notes.context.qualities(name)
    is_fixed = name in notes.context.used or bool(words & {"definite", "unit", "constant"})
    return "random" in words or not notes.is_vector(name) or name.endswith("_") or not is_fixed


def _introduced(code: str, phrase: Phrase, mood: cues.Mood, notes: Notes) -> tuple[list[Subject], Space]:
    """The subjects of one formula, which get their shapes and ranges."""
    statement, context = notes.sentence.formulas[code], notes.context
    if code[0] == "D" and not phrase.predicate and label_of(statement.sides[0]) in context.met:
        return [], Space()  # the words before a display describe only a name that it introduces
    line, space = statement.line, space_in(statement, phrase, notes.sentence)
    if code[0] == "N" and context.last(Definition, label_of(statement.sides[0])) and " that " in phrase.own:
        space = None  # as in "a formula for x that involves an m × m system"
    if (
        code[0] == "N"
        and has(phrase.whole, "conjugate of")
        and not stem_of(notes.resolved(statement.sides[0]))
    ):
        return [], Space()  # it only explains the bar
    nodes = _last_name(statement) if code[0] == "R" else _listed(statement)
    listed = [(_subject(node, count, space, notes), count) for node, count in nodes]
    subjects = [Subject(node, head_of(node), line, code) for node, _ in listed]
    for subject, (_, count) in zip(subjects, listed, strict=True):
        name = subject.name
        if not name or _is_settled(name, notes):
            continue
        sizes = tuple(notes.size(each, line) for each in space.sizes) if space else ()
        stated = [each.sizes for each in context.all(Shape, name) if each.sizes]
        is_reshaped = stated and sizes and stated[-1] != sizes
        if space and notes.is_stale(name):
            is_reshaped = is_reshaped or not notes.fits(Shape(line, name, space.sort, sizes))
        if notes.is_stale(name) and (is_reshaped or _is_recounted(name, count, phrase, notes)):
            notes.reuse(name)
        elif is_reshaped or _is_anew(subject, phrase, mood, notes):
            notes.introduce(name)
        context.met.add(name)
        if count and not context.last(Range, name):
            for numbered in [each for each in context.met if each.removeprefix(name).isdecimal()]:
                notes.introduce(numbered)  # u₁ stood alone, and is now a member
            notes.add(Range(line, name, notes.size(count, line)))
        if space:
            notes.add(Shape(line, name, space.sort, sizes))
            for sign, end in space.bounds:
                notes.assume_that(f"A {sign} B", line, A=subject.node, B=notes.resolved(end))
        elif statement.links and statement.links[0].relation == "∈":
            notes.doubt(frozenset([name]), f"∈ {text_of_atoms(statement.sources[1])}", line)
    return subjects, Space(qualities=_order_in(statement)) if is_ordered_list(statement) else space or Space()


def _is_recounted(name: str, count: Node | None, phrase: Phrase, notes: Notes) -> bool:
    """Whether the entries, rows or columns of a matrix are a family that had another length."""
    old = notes.context.last(Range, name)
    is_part = cues.ends_with(phrase.before, "with (the )?(diagonal )?(entries|columns|rows)")
    return bool(count and old and is_part and old.size != notes.resolved.limit(count))


def _is_anew(subject: Subject, phrase: Phrase, mood: cues.Mood, notes: Notes) -> bool:
    """As "let A be a matrix" and "for x ∈ ℝⁿ" introduce a name, though the letter has been used."""
    words = phrase.before + re.split(", and ", phrase.own)[0]
    if mood in ("reasons", "doubts") or has(phrase.before + phrase.whole, _REFERS_BACK):
        return False
    if subject.name.endswith("_") and phrase.lead in ("every ", "each ", "all "):
        return False
    if subject.code[0] == "N" and subject.name in notes.memory.fresh - notes.context.used:
        return False  # the sentence before introduced it
    is_named = re.search(r"^an? (?!.*[^sui]s ·)|^two |· (stands? for|denotes?) ", phrase.whole)
    if notes.is_stale(subject.name) and (is_named or cues.ends_with(phrase.before, _FOR_ALL)):
        return subject.code[0] in "NM"
    if subject.code[0] == "M" and not notes.context.last(Definition, subject.name):
        return bool(has(words, f"{_QUANTIFIES}|fix|take|pick|choose|suppose|all|for"))
    has_noun = subject.code[0] == "M" or has(
        phrase.own, r"(?<!has )(?<!have )an?|any|every|arbitrary|(be|denote) the|matrices|vectors"
    )
    return subject.code[0] in "NM" and bool(has_noun and has(words, _QUANTIFIES))


def _listed(statement: Statement) -> Iterator[tuple[Node, Node | None]]:
    """Each thing that the formula names, and how many there are if it is a family."""
    if is_ordered_list(statement):
        members = [each for each in statement.sides if isinstance(each, syntax.Subscripted)]
        last = [each for each in members if not label_of(each)[-1].isdecimal()] or members
        is_endless = isinstance(statement.sides[-1], Unread)  # as s₁ ≥ s₂ ≥ … is
        for each in last[-1:]:
            any_one = replace(each, subscripts=(syntax.Packed("i", span=each.span),))
            yield (any_one, None) if is_endless else (each, sizes_in(each.subscripts[0])[0])
    elif statement.start and not (
        statement.is_shown
        and statement.links
        and statement.links[0].relation != "∈"
        and not stem_of(statement.start)
    ):
        yield from _items(statement.start, None)


def _last_name(statement: Statement) -> Iterator[tuple[Node, Node | None]]:
    """The Ω of "Var(e) = σ²Ω, a known matrix"."""
    end = statement.sides[-1]
    last = end.factors[-1] if isinstance(end, syntax.Product) else end
    if stem_of(last) and statement.links[-1].relation == "=":
        yield last, None


def _items(node: Node, count: Node | None) -> Iterator[tuple[Node, Node | None]]:
    match node:
        case syntax.Run(
            _,
            (syntax.Subscripted(_, [below]) as last)
            | syntax.Transpose(syntax.Subscripted(_, [below]) as last),
        ):
            yield last, sizes_in(below)[0]
        case Listing(items) | Bracket(items) if all(are_names(replace(each, spelling="{")) for each in items):
            yield from (each for item in items for each in _items(item, count))
        case syntax.Power(syntax.Subscripted(Bracket() as inside, [syntax.Chain()]), upper):
            yield from _items(inside, upper)
        case syntax.Power(base) if are_names(node):
            yield base, None
        case _:
            yield node, count


def _subject(node: Node, count: Node | None, space: Space | None, notes: Notes) -> Node:
    """What a sentence describes is a name, even if it could be read as an entry or a conjugate."""
    stem, label = stem_of(node), label_of(node)
    indices = notes.habits.indices - notes.context.dimensions()
    is_indexed = set() < set(label.partition("_")[2]) <= indices
    if stem and stem is not node and (count or (is_indexed and space and space.sizes)):
        return member(f"{stem.text}_", node.span[1])
    resolved = notes.resolved(node)
    is_entry = (
        isinstance(resolved, syntax.Subscripted)
        and resolved.base == stem
        and not is_indexed
        and label[0] != "e"
    )
    is_conjugate = isinstance(resolved, syntax.Call) and resolved.function == "conj" and not is_indexed
    return syntax.Name(label, span=node.span) if stem and (is_entry or is_conjugate) else resolved


def _order_in(statement: Statement) -> list[str]:
    is_falling = ">" in statement.links[0].relation
    least = -1 if is_falling else 0
    words = ["decreasing" if is_falling else "increasing", "real"]
    if isinstance(end := statement.sides[least], syntax.Number) and end.value >= 0:
        words.append("nonnegative" if "=" in statement.links[least].relation else "positive")
    return words
