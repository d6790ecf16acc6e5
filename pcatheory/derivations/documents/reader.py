"""Through a document, sentence by sentence."""

import re
import unicodedata
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pcatheory._support.errors import PCAError
from pcatheory.derivations.documents import comments, descriptions, remarks
from pcatheory.derivations.documents.descriptions.relationships import define_mean
from pcatheory.derivations.documents.facts import Context, Fact, Lifetime
from pcatheory.derivations.documents.formulas.habits import Habits
from pcatheory.derivations.documents.labels import head_of, label_of, member, names_in, numbered
from pcatheory.derivations.documents.notes import Memory, Notes
from pcatheory.derivations.documents.prose import cues
from pcatheory.derivations.documents.prose.sentences import LONGEST_SENTENCE, Sentence, sentences_of
from pcatheory.derivations.documents.relations import conditions, hypotheses, reuse, roles, stationary
from pcatheory.derivations.documents.steps import Reading, Side
from pcatheory.derivations.records import Skipped
from pcatheory.reading.documents.pieces import Comment, Piece
from pcatheory.reading.formulas import syntax
from pcatheory.reading.latex.atoms import latex_of
from pcatheory.reading.latex.statements import Statement

MOST_STEPS = MOST_FACTS = 1_000
# The lifetimes that end at each kind of break.
_ENDED = {
    "paragraph": ["paragraph"],
    "theorem": ["paragraph", "theorem"],
    "end of theorem": ["paragraph", "theorem"],
    "item": ["paragraph", "theorem", "section"],
    "section": ["paragraph", "theorem", "section"],
}


def read_document(pieces: Sequence[Piece]) -> Reading:
    listed, habits = sentences_of(pieces)
    reader, sentences = _Reader(habits), deque(listed)
    while sentences:
        sentence = sentences.popleft()
        while sentences and _explains_display(sentences[0], sentence, reader.context):
            after = sentences.popleft()
            text, formulas = (
                f"{sentence.text.rstrip('.')}; where {after.text}",
                sentence.formulas | after.formulas,
            )
            sentence = replace(sentence, text=text, formulas=formulas, asides=sentence.asides + after.asides)
        reader.read(sentence)
    return reader.reading


def _explains_display(after: Sentence, sentence: Sentence, context: Context) -> bool:
    """Whether it says what the letters are in the display that ends the sentence before it."""
    if not re.search(r"D\d+\W*$|; where", sentence.text) or len(sentence.text) > LONGEST_SENTENCE:
        return False
    if after.codes("D") or after.text.startswith("with equality") or set(after.breaks) - {"paragraph"}:
        return False
    displays = [each for each in sentence.formulas.values() if each.is_shown]
    shown = {label_of(part) for each in displays for side in each.sides for part in syntax.parts(side)}
    unexplained = (
        shown - context.met - {"", *(label_of(each.sides[0]) for each in sentence.formulas.values())}
    )
    named = {label_of(after.formulas[code[0]].sides[0]) for code in after.codes("NME")}
    return bool(re.match(r"(here|where|in (this|these))\b", after.text) or named & unexplained)


class _Reader:
    def __init__(self, habits: Habits) -> None:
        self.context, self.reading = Context(), Reading(habits)
        self._habits, self._memory = habits, Memory()
        self._above: Side | None = None  # the end of the last display
        self._part: Lifetime = "document"  # "theorem" in a theorem, and "section" in an item

    def read(self, sentence: Sentence) -> None:
        context, text = self.context, sentence.text
        self._pass_breaks(sentence)
        notes = Notes(sentence, context, self._habits, self._memory)
        for aside in sentence.asides:
            reason = comments.note(aside, notes) if isinstance(aside, Comment) else aside.reason
            notes.skipped += [Skipped(aside.line, reason)] if reason else []
        if cues.has(text, cues.RETRACTS):
            context.drop(each for each in context.facts if each.narrows)
        reuse.note_factors(notes)
        mentions = descriptions.note_names(notes)
        conditions.note(notes)
        descriptions.note_relationships(mentions, notes)
        remarks.note_words(mentions, notes)
        stationary.listen(notes)
        for code in sorted(sentence.codes("ERD"), key=lambda code: not _goes_first(code, text)):
            statement = sentence.formulas[code[0]]
            statement = replace(statement, links=[each for each in statement.links if each.relation != "∈"])
            before = re.sub(
                r"(D\d+[,.;]* (and )?)+$", "", text[: code.start()]
            )  # the rest of the same display
            check = partial(self._check, statement, notes)
            if statement.links and not stationary.read(statement, before, notes, check):
                check(roles.claims_in(statement, before, text[code.end() :], notes))
        hypotheses.note_this(notes)
        self._settle(notes)
        self.reading.skipped += notes.skipped
        self._memory.fresh = set(filter(notes.is_new, context.met)) or (
            self._memory.fresh if not sentence.formulas else set()
        )
        self._memory.local |= self._memory.fresh
        context.drop(each for each in context.facts if each.lasts == "sentence")
        if len(context.facts) > MOST_FACTS:
            raise PCAError(
                f"line {sentence.line}: the document is past the limit of {MOST_FACTS:,} facts at a time."
            )

    def _pass_breaks(self, sentence: Sentence) -> None:
        """What a theorem or a problem assumes holds in its proof too."""
        context, breaks = self.context, sentence.breaks
        if re.match(r"\W*(proof|solution|answer)\b", sentence.text):
            self._prolong([each for each in context.facts if each.lasts == "paragraph"], "theorem")
            breaks = [each for each in breaks if each == "item"]
        for kind in breaks:
            kind = "paragraph" if kind == "item" and self._part == "theorem" else kind
            context.drop(each for each in context.facts if each.lasts in _ENDED[kind])
            if kind != "paragraph":
                self._part = "theorem" if kind == "theorem" else "section" if kind == "item" else "document"
            if kind == "section":
                context.settled -= context.used
                self._memory.local, self._memory.fresh = set(), set()

    def _prolong(self, facts: list[Fact], lasts: Lifetime) -> None:
        self.context.facts = [
            replace(each, lasts=lasts) if each in facts else each for each in self.context.facts
        ]

    def _settle(self, notes: Notes) -> None:
        """Reads the new facts, so that one which cannot be read is reported where it stands."""
        new = [each for each in notes.new if each in self.context.facts and each not in self.reading.tried]
        for fact in new:
            self.reading.try_fact(fact, self.context)
        # What a theorem or an item assumes of names that are in use ends with it.
        is_stated = self._part == "theorem" or "item" in notes.sentence.breaks
        shorter = ("document", "paragraph") if is_stated else ("document",)
        if self._part != "document":
            self._prolong([each for each in new if each.narrows and each.lasts in shorter], self._part)

    def _check(self, statement: Statement, notes: Notes, claims: list[bool]) -> None:
        if not statement.is_shown:
            return
        first = (
            Side(notes.side(statement.start), latex_of(statement.sources[0]))
            if statement.start
            else self._above
        )
        if not first:
            notes.skipped.append(Skipped(statement.line, "nothing stands before its first sign"))
            return
        sides = [first]
        for link, source, is_claim in zip(statement.links, statement.sources[1:], claims, strict=False):
            sides.append(Side(notes.side(link.right), latex_of(source), link, is_claim))
        self._above, self._memory.result = sides[-1], sides[-1].node
        self._memory.subjects += filter(None, [head_of(first.node)])
        stationary.remember(first.node, sides[-1].node, notes)
        if any(claims):
            names = self.context.behind(names_in(*(each.node for each in sides)))
            _tie_to_families(names, statement.line, notes)
            self._settle(notes)
            self.reading.add_chain(sides, notes)
            self.context.used |= names
            self.context.met |= names
            self._memory.local |= names
        if len(self.reading.steps) > MOST_STEPS:
            raise PCAError(f"line {statement.line}: the document is past the limit of {MOST_STEPS:,} steps.")


def _goes_first(code: re.Match[str], text: str) -> bool:
    """What comes after a display with "where" or "with" must be known before the display is read."""
    before = text[: code.start()]
    since = re.split(r"D\d+", before)[-1]
    return code[0][0] != "D" and (since == before or cues.mood(since) in ("attaches", "assumes", "reasons"))


def _tie_to_families(names: set[str], line: int, notes: Notes) -> None:
    """Beside a family xᵢ, an x̄ that nothing defines is its mean, and an x₂ that was named first is in it."""
    notes.lasts = "document"
    for name in sorted(names):
        if (found := re.fullmatch(r"(.+_)([1-9])", name)) and found[1] in names:
            notes.define_as(member(name, line), "A", line, A=numbered(found[1], found[2], line))
        letter, bar, rest = unicodedata.normalize("NFD", name).partition("\N{COMBINING MACRON}")
        if bar and not rest and not notes.context.is_tied(name) and notes.context.knows(f"{letter}_"):
            define_mean(member(name, line), f"{letter}_", line, notes)
