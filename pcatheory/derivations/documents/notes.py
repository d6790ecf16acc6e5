"""Putting what one sentence says into the context."""

import re
from dataclasses import dataclass, field, replace

from pcatheory.derivations.documents.facts import (
    Condition,
    Context,
    Definition,
    Doubt,
    Fact,
    Hypothesis,
    Lifetime,
    Quality,
    Range,
    Shape,
    Size,
)
from pcatheory.derivations.documents.formulas.fitting import FailureError
from pcatheory.derivations.documents.formulas.habits import Habits
from pcatheory.derivations.documents.formulas.names import Names
from pcatheory.derivations.documents.formulas.qualities import FORMULAS, filled
from pcatheory.derivations.documents.formulas.translation import Translation
from pcatheory.derivations.documents.labels import free_letters, head_of, label_of, letter_of, names_in
from pcatheory.derivations.documents.prose import cues
from pcatheory.derivations.documents.prose.sentences import Sentence
from pcatheory.derivations.records import Skipped
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Name, Node
from pcatheory.reading.formulas.writing import written
from pcatheory.reading.latex.nodes import Unread, UnreadError


@dataclass
class Memory:
    """What a sentence may refer back to."""

    subjects: list[str] = field(default_factory=list)  # the names that were talked about, the latest last
    is_last_plural: bool = False  # whether "they" could be the last of those alone
    fresh: set[str] = field(default_factory=set)  # the names that the sentence before introduced
    local: set[str] = field(default_factory=set)  # the names that this section has introduced or used
    result: Node | None = None  # the end of the last display
    unassumed: tuple[Node, syntax.Link] | None = None  # the last relation in the text that was passed over
    gradients: dict[Node, Node] = field(default_factory=dict)  # as the author worked them out, by variable
    awaits_stationary: int = 0  # for so many more sentences
    eigenvectors: str = ""  # their family
    laws: dict[str, Node] = field(default_factory=dict)  # by name, as in p = N(μ, Σ)


class Notes:
    """`new` are the facts of this sentence. Those that are only about known names last as `lasts` says."""

    def __init__(self, sentence: Sentence, context: Context, habits: Habits, memory: Memory) -> None:
        self.sentence, self.context, self.habits, self.memory = sentence, context, habits, memory
        self.resolved = Names(context, habits)
        self.new: list[Fact] = []
        self.skipped: list[Skipped] = []
        self.lasts: Lifetime = "document"
        self.displays: dict[str, bool] = {}  # whether each is assumed, by the words before it
        self._known = set(context.met)
        self._is_hypothetical = sentence.text.endswith("?") or self._conditions_on_a_value()

    def mood(self, before: str, *, is_shown: bool = False) -> cues.Mood:
        """Of a formula after these words."""
        if self._is_hypothetical:
            return "doubts"
        return cues.display_mood(before) if is_shown else cues.mood(before)

    def _conditions_on_a_value(self) -> bool:
        """What holds "given x₂ = a" is not true of the random vectors themselves."""
        given = (
            self.sentence.formulas[each] for each in re.findall(r"given (?:that )?(E\d+)", self.sentence.text)
        )
        return any("random" in self.context.qualities(label_of(each.sides[0])) for each in given)

    def side(self, node: Node) -> Node:
        """Resolved, or else marked as unread."""
        try:
            return self.resolved(node)
        except UnreadError as error:
            letters = node.letters if isinstance(node, Unread) else names_in(node)
            stems = {letter_of(each) for each in letters}
            names = frozenset(each for each in self.context.met if letter_of(each) in stems)
            return Unread(str(error), names, span=node.span)

    def is_new(self, name: str) -> bool:
        return name not in self._known

    def is_stale(self, name: str) -> bool:
        """Whether it is from an earlier section, and this one has not taken it up."""
        return not self.is_new(name) and name not in self.memory.local

    def fits(self, fact: Fact) -> bool:
        """Whether the shapes would allow it."""
        try:
            Translation(self.context.having([fact]), self.habits, [], fact.line, fact.names)
        except FailureError:
            return False
        return True

    def is_vector(self, name: str) -> bool:
        """Or a scalar."""
        sort = self.context.sort(name)
        return sort != "matrix" if sort else letter_of(name).islower()

    def introduce(self, name: str) -> None:
        """The name starts afresh, with what this sentence says of it."""
        context = self.context
        if self.is_new(name):
            return
        old = context.all(Fact, name)
        if self.is_stale(name):  # what was assumed of its offspring, or had it as a size, goes too
            old += (
                each
                for each in context.all(Hypothesis) + context.all(Quality)
                if name in context.behind(each.names)
            )
            old += (
                each
                for each in context.all(Shape) + context.all(Range) + context.all(Size)
                if name in each.names
            )
        self._known.discard(name)
        context.drop(each for each in old if each not in self.new)
        context.used.discard(name)

    def reuse(self, name: str) -> None:
        """The letter now means something else, so what earlier sections made of it is forgotten too."""
        defined = [each.name for each in self.context.all(Definition) if self.is_stale(each.name)]
        for each in [name, *(each for each in defined if name in self.context.behind([each]))]:
            self.introduce(each)

    def add(self, fact: Fact) -> None:
        if isinstance(fact, Quality | Hypothesis | Definition) and not any(map(self.is_new, fact.names)):
            used = self.context.used
            is_in_use = bool(used) and fact.subjects - self.context.dimensions() <= used
            fact = replace(fact, lasts=self.lasts, narrows=is_in_use or self.lasts != "document")
        self.context.facts.append(fact)
        self.context.met |= fact.names
        self.new.append(fact)

    def qualify(self, name: str, line: int, *words: str) -> None:
        for word in words:
            if name and word not in self.context.qualities(name):
                self.add(Quality(line, name, word))

    def doubt(self, names: frozenset[str], text: str, line: int, *, in_words: bool = False) -> None:
        if about := names - self.context.dimensions() - {""}:
            lasts: Lifetime = "document" if any(map(self.is_new, about)) else self.lasts
            self.add(Doubt(line, about, text, in_words, lasts=lasts))

    def is_obscure(self, name: str) -> bool:
        return any(each.in_words for each in self.context.all(Doubt, name))

    def explain(self, names: frozenset[str]) -> None:
        """A formula has now said what some words meant."""
        self.context.drop(each for each in self.context.all(Doubt) if each.in_words and each.about & names)

    def conditions(self, letters: set[str]) -> tuple[Node, ...]:
        """Those in force that are about these indices."""
        found = (each for fact in self.context.all(Condition) for each in fact.conditions)
        return tuple(dict.fromkeys(each for each in found if set() < free_letters(each) <= letters))

    def assume(self, chain: syntax.Chain, line: int, *, is_written: bool = False) -> None:
        """One relation, with the conditions on its indices. λ_i ≠ λ_j can only be meant for i ≠ j."""
        [link], letters = chain.links, free_letters(chain)
        if (
            link.relation == "!="
            and letters == {"i", "j"}
            and not link.clause
            and not self.conditions(letters)
        ):
            self.add(Condition(line, tuple(filled("i != j", line)), lasts="section"))
        if not link.clause and (conditions := self.conditions(letters)):
            chain = replace(chain, links=(replace(link, clause=syntax.Clause(conditions, span=link.span)),))
        self.explain(names_in(chain))
        self.add(Hypothesis(line, chain, is_written=is_written))

    def assume_that(self, text: str, line: int, **values: Node) -> None:
        """The relations in a text of our notation, with these trees in place of its letters."""
        for chain in filled(text, line, **values):
            self.assume(chain, line)

    def may_define(self, left: Node, right: Node) -> bool:
        """Whether left = right could be a definition of the left, which has none yet."""
        name = head_of(left)
        if not name or self.context.last(Definition, name) or name in self.context.behind(names_in(right)):
            return False
        return free_letters(left) == free_letters(right) and not self.conditions(free_letters(left))

    def define(self, left: Node, right: Node, line: int, *, is_written: bool = False) -> None:
        """If it is made of known names, what this sentence says of it must follow, and is not assumed."""
        name, context = head_of(left), self.context
        letters = tuple(map(label_of, left.subscripts)) if isinstance(left, syntax.Subscripted) else ()
        if not any(self.is_new(each) and context.is_fresh(each) for each in names_in(right)):
            said = [each for each in context.all(Quality, name) if each.word in FORMULAS]
            related = [
                each
                for each in context.all(Hypothesis, name)
                if not each.is_written and not any(map(self.is_new, each.names - {name}))
            ]
            context.drop(each for each in (*said, *related) if each in self.new)
        context.drop(each for each in context.all(Doubt, name) if each.in_words or each.about == {name})
        self.add(Definition(line, name, right, letters, is_written=is_written))

    def define_as(self, left: Node, text: str, line: int, **values: Node) -> None:
        """By an expression in our notation, unless it has a definition."""
        value = filled(f"{text} = 0", line, **values)[0].start
        if self.may_define(left, value):
            self.define(left, value, line)

    def size(self, node: Node, line: int) -> Node:
        """A size such as n − 1 becomes a dimension of its own, with the hypothesis that says what it is."""
        size = self.resolved.limit(node)
        if all(isinstance(each, Name | syntax.Number | syntax.Sum) for each in syntax.parts(size)):
            return size
        name = Name(f"({written(size).replace(' ', '')})", span=size.span)
        if not self.context.knows(name.text):
            self.add(Size(line, size))
            self.assume_that("A = B", line, A=name, B=size)
        return name
