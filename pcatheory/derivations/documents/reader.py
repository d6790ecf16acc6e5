"""Through a document, sentence by sentence."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace

from pcatheory._support.errors import PCAError
from pcatheory.derivations.documents import comments
from pcatheory.derivations.documents.facts import (
    Condition,
    Context,
    Declared,
    Definition,
    Doubt,
    Fact,
    Function,
    Hypothesis,
    Quality,
    Range,
    names_in,
)
from pcatheory.derivations.documents.formulas.habits import Habits, label_of
from pcatheory.derivations.documents.formulas.names import free_letters
from pcatheory.derivations.documents.formulas.qualities import member
from pcatheory.derivations.documents.formulas.sharing import Sharing
from pcatheory.derivations.documents.formulas.sorts import FailureError
from pcatheory.derivations.documents.formulas.translation import Entry, Labels, Translation
from pcatheory.derivations.documents.prose import roles
from pcatheory.derivations.documents.prose.descriptions import Descriptions, Subject
from pcatheory.derivations.documents.prose.equations import Equations, Skipped, conditions_in
from pcatheory.derivations.documents.prose.notes import Notes, head_of
from pcatheory.derivations.documents.prose.relationships import Relationships
from pcatheory.derivations.documents.prose.sentences import Sentence, sentences_of
from pcatheory.derivations.documents.prose.stationary import Stationary
from pcatheory.derivations.documents.steps import Found, Misfit, Side, Steps
from pcatheory.reading.documents.pieces import Comment, Piece
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node
from pcatheory.reading.latex.atoms import latex_of
from pcatheory.reading.latex.nodes import UnreadError
from pcatheory.reading.latex.statements import Statement

MOST_STEPS = 1_000
_ENDED = {
    "paragraph": ["paragraph"],
    "theorem": ["paragraph", "theorem"],
    "end of theorem": ["paragraph", "theorem"],
}


@dataclass
class Reading:
    """`entries` are the names and hypotheses as the steps used them, and `unused` as they stood when stated."""

    steps: list[Found | Misfit] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    unused: list[Entry] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)


def read_document(pieces: Sequence[Piece]) -> Reading:
    sentences, habits = sentences_of(pieces)
    reader = _Reader(habits)
    while sentences:
        sentence = sentences.pop(0)
        while sentences and reader.goes_on(sentence, sentences[0]):
            after = sentences.pop(0)
            text, formulas = f"{sentence.text[:-1]}; where {after.text}", sentence.formulas | after.formulas
            sentence = Sentence(text, formulas, sentence.breaks, sentence.asides + after.asides)
        reader.read(sentence)
    return reader.reading


class _Reader:
    def __init__(self, habits: Habits) -> None:
        self.reading, self._context, self._habits = Reading(), Context(), habits
        self._labels, self._sharing, self._stationary = Labels(habits), Sharing(), Stationary()
        self._recent: list[Subject] = []
        self._fresh: set[str] = set()  # the names that the sentence before introduced
        self._above: Side | None = None  # the end of the last display
        self._part = ""  # "theorem" or "item", inside one
        self._is_theorem_over = False

    def goes_on(self, sentence: Sentence, after: Sentence) -> bool:
        """Whether the next sentence says what the letters in this one's display are."""
        if (
            not re.search(r"D\d+\W*$|; where", sentence.text)
            or after.codes("D")
            or set(after.breaks) - {"paragraph"}
        ):
            return False
        if len(sentence.text) > 2_000:
            return False
        shown = {
            label_of(part)
            for each in sentence.formulas.values()
            if each.is_shown
            for side in each.sides
            for part in syntax.parts(side)
        }
        named = {label_of(start) for code in after.codes("NME") if (start := after.formulas[code[0]].start)}
        before = {
            label_of(each.start) for each in sentence.formulas.values() if each.start and not each.is_shown
        }
        return bool(
            re.match(r"(here|where|in (this|these|which))\b", after.text)
            or (named & shown) - self._context.met - before - {""}
        )

    def read(self, sentence: Sentence) -> None:
        self._pass_breaks(sentence)
        notes, text = Notes(self._context, self._habits), sentence.text
        for aside in sentence.asides:
            reason = comments.note(aside, notes) if isinstance(aside, Comment) else aside.reason
            self.reading.skipped += [Skipped(aside.line, reason)] if reason else []
        if roles.RETRACTS.search(text):
            self._context.drop(each for each in self._context.facts if each.narrows)
        described = Descriptions(sentence, notes, self._recent)
        described.note()
        self._note_conditions(sentence, notes)
        Relationships(described).note()
        self._fresh |= {name for name in self._context.met if notes.is_new(name)}
        equations = Equations(text, notes, self._fresh)
        self._stationary.listen(text)
        codes = sentence.codes("ERD")
        for code in sorted(codes, key=lambda code: code[0][0] == "D" or self._stationary.is_awaited):
            statement, before = sentence.formulas[code[0]], text[: code.start()]
            if not statement.start and not statement.is_shown:
                continue
            claims = self._stationary.take(statement, before, notes, equations)
            claims = claims or equations.take(statement, before, text[code.end() :])
            self._settle(notes)
            if statement.is_shown:
                self._display(statement, claims, notes, equations, text[code.end() :])
            while notes.after_display:
                formula, line, node = notes.after_display.pop()
                notes.assume_that(formula, line, A=node)
        self._settle(notes)
        self.reading.skipped += equations.skipped
        self._fresh = {name for name in self._context.met if notes.is_new(name)}
        self._context.drop(each for each in self._context.facts if each.lasts == "sentence")

    def _pass_breaks(self, sentence: Sentence) -> None:
        """What a theorem assumes holds in its proof too."""
        context, breaks = self._context, sentence.breaks
        if re.match(r"\W*(proof|solution|answer)\b", sentence.text):
            context.facts = [
                replace(each, lasts="theorem") if each.lasts == "paragraph" else each
                for each in context.facts
            ]
            breaks = [each for each in breaks if each == "item"]
        for kind in breaks:
            if kind == "item" and self._part == "theorem":
                kind = "paragraph"
            ended = _ENDED.get(kind, ["paragraph", "theorem", "section"])
            context.drop(each for each in context.facts if each.lasts in ended)
            if kind != "paragraph":
                self._part = kind if kind in ("theorem", "item") else ""
            if kind == "section":
                context.settled -= context.used

    def _note_conditions(self, sentence: Sentence, notes: Notes) -> None:
        """i = 1, …, n says how many members there are, of a family that has no range yet."""
        for code in sentence.codes("C"):
            statement = sentence.formulas[code[0]]
            with suppress(UnreadError):
                conditions = list(conditions_in(statement, notes))
                last = conditions[-1] if conditions else None
                if (
                    isinstance(last, syntax.Chain)
                    and last.links[-1].relation == "<="
                    and not free_letters(last.end)
                ):
                    nodes = [
                        part
                        for each in sentence.formulas.values()
                        for side in each.sides[:1]
                        for part in syntax.parts(side)
                    ]
                    labels = {label_of(each) for each in nodes if isinstance(each, syntax.Subscripted)}
                    families = {
                        each[:-1]
                        for each in labels
                        if each[-2:] in (f"_{letter}" for letter in free_letters(last))
                    }
                    for family in sorted(families):
                        if not self._context.last(Range, family) and not self._context.sort(family[:-1]):
                            notes.add(Range(statement.line, family, notes.size(last.end, statement.line)))
                    if any(
                        each.size == last.end
                        for family in families
                        for each in self._context.all(Range, family)
                    ):
                        conditions.pop()
                is_kept = re.search(r"\b(let|suppose|assume|fix|take)\b", sentence.text[: code.start()])
                is_kept = is_kept and not re.search(
                    r"\b(for|if|when\w*|all)\W*$", sentence.text[: code.start()]
                )
                notes.add(
                    Condition(statement.line, tuple(conditions), lasts="section" if is_kept else "sentence")
                )

    def _settle(self, notes: Notes) -> None:
        """Reads each new fact once, so that one which cannot be read is reported where it stands."""
        context = self._context
        while notes.new and (
            new := [each for each in notes.new if each in context.facts and each not in notes.settled]
        ):
            fact = new[0]
            notes.settled.add(fact)
            if (
                self._part
                and fact.narrows
                and fact.lasts in ("document", "paragraph" * (self._part == "theorem"))
            ):
                lasting = replace(fact, lasts="theorem" if self._part == "theorem" else "section")
                context.facts[context.facts.index(fact)] = lasting
            if isinstance(fact, Function):
                self.reading.functions.append(fact)
            sides = [fact.body] if isinstance(fact, Function) else []
            if isinstance(fact, Doubt | Condition | Range) or (
                fact.subjects <= context.dimensions() and not isinstance(fact, Hypothesis | Definition)
            ):
                continue
            try:
                self.reading.unused += self._translate(context, sides, fact.line, fact.names).entries
            except FailureError as failure:
                self._report(failure, fact)

    def _report(self, failure: FailureError, fact: Fact) -> None:
        line = fact.line
        chain = fact.chain if isinstance(fact, Hypothesis) else None
        if isinstance(fact, Definition | Function):
            value = fact.value if isinstance(fact, Definition) else fact.body
            chain = syntax.Chain(
                member(fact.name, line), (syntax.Link("=", value, span=value.span),), span=value.span
            )
        if chain and failure.is_misfit:
            self.reading.steps.append(Misfit(line, chain, "", str(failure)))
        elif chain or isinstance(fact, Declared):
            self.reading.skipped.append(Skipped(line, str(failure)))
        if isinstance(fact, Function):
            self._context.drop([fact])

    def _translate(
        self, context: Context, sides: Sequence[Node], line: int, names: frozenset[str] = frozenset()
    ) -> Translation:
        """A fact that cannot be read is put aside, and leaves a doubt."""
        while True:
            try:
                return Translation(context, self._habits, self._labels, sides, line, names)
            except FailureError as failure:
                fact = failure.fact
                if fact not in context.facts or fact is None:
                    raise
                text = f'"{fact.word}"' if isinstance(fact, Quality) else str(failure)
                context.facts[context.facts.index(fact)] = Doubt(
                    fact.line, fact.subjects, text, lasts=fact.lasts
                )
                if names and fact.line == line:
                    self._report(failure, fact)

    def _display(
        self, statement: Statement, claims: list[bool], notes: Notes, equations: Equations, after: str
    ) -> None:
        context, sources = self._context, statement.sources
        if statement.start:
            first = Side(equations.side(statement.start), latex_of(sources[0]))
        elif self._above:
            first = self._above
        else:
            self.reading.skipped.append(Skipped(statement.line, "nothing stands before its first sign"))
            return
        links = [
            (link, source)
            for link, source in zip(statement.links, sources[1:], strict=True)
            if link.relation != "∈"
        ]
        sides = [
            first,
            *(
                Side(equations.side(link.right), latex_of(source), link, is_claim)
                for (link, source), is_claim in zip(links, claims, strict=True)
            ),
        ]
        self._above = sides[-1]
        if name := head_of(first.node):
            self._recent.append(Subject(first.node, name, statement.line))
        self._stationary.see(sides[0].node, sides[-1].node)
        if not any(claims):
            return
        names = names_in(*(each.node for each in sides))
        self._define_means(names, notes, statement.line)
        frozen = copy(context)
        frozen.facts = list(context.facts)
        steps = Steps(
            lambda nodes: self._translate(frozen, nodes, statement.line), notes.conditions, self._sharing
        )
        for step in steps.of(sides):
            if isinstance(step, Skipped):
                self.reading.skipped.append(step)
            else:
                self.reading.steps.append(step)
        self.reading.entries += steps.translation.entries if steps.translation else []
        context.used |= context.behind(names)
        context.met |= names
        if len(self.reading.steps) > MOST_STEPS:
            raise PCAError(f"line {statement.line}: the document is past the limit of {MOST_STEPS:,} steps.")

    def _define_means(self, names: frozenset[str], notes: Notes, line: int) -> None:
        """Beside a family x₁, …, xₙ, an x̄ that nothing defines is their mean."""
        for name in sorted(self._context.behind(names)):
            letter, bar, _ = unicodedata.normalize("NFD", name).partition("\N{COMBINING MACRON}")
            if bar and "_" not in name and not self._context.is_tied(name):
                notes.lasts = "document"
                notes.define_mean(member(name, line), f"{letter}_", line)
