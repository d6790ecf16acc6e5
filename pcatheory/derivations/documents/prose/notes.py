"""Putting what one sentence says into the context."""

import unicodedata
from dataclasses import replace

from pcatheory.derivations.documents.facts import (
    INDEX,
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
    names_in,
)
from pcatheory.derivations.documents.formulas.habits import Habits, label_of
from pcatheory.derivations.documents.formulas.names import Names, family_of, free_letters
from pcatheory.derivations.documents.formulas.qualities import FORMULAS, filled, member
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Name, Node
from pcatheory.reading.formulas.writing import written


class Notes:
    """`new` are the facts of this sentence. Those that narrow down names in use last as `lasts` says."""

    def __init__(self, context: Context, habits: Habits) -> None:
        self.context, self.habits, self.resolved = context, habits, Names(context, habits)
        self.new: list[Fact] = []
        self.settled: set[Fact] = set()
        self.after_display: list[tuple[str, int, Node]] = []
        self.introduced: set[str] = set()
        self.lasts: Lifetime = "document"
        self._met = set(context.met)

    def is_new(self, name: str) -> bool:
        return name in self.introduced or name not in self._met

    def introduce(self, name: str) -> None:
        if name not in self.introduced:
            self.introduced.add(name)
            self.context.introduce(name)
            self.context.facts += [
                each for each in self.new if name in each.subjects and each not in self.context.facts
            ]

    def add(self, fact: Fact) -> None:
        if isinstance(fact, Quality | Hypothesis | Definition) and not any(map(self.is_new, fact.names)):
            fact = replace(
                fact,
                lasts=self.lasts,
                narrows=self.lasts != "document" or bool(fact.subjects & self.context.used),
            )
        self.context.facts.append(fact)
        self.context.met |= fact.names
        self.new.append(fact)

    def doubt(self, names: frozenset[str], text: str, line: int, *, in_words: bool = False) -> None:
        if about := names - self.context.dimensions():
            self.add(
                Doubt(
                    line,
                    about,
                    text,
                    in_words,
                    lasts="document" if any(map(self.is_new, about)) else self.lasts,
                )
            )

    def explain(self, names: frozenset[str]) -> None:
        """A formula has now said what some words meant."""
        self.context.drop(each for each in self.context.all(Doubt) if each.in_words and each.about & names)

    def assume(self, chain: syntax.Chain, line: int) -> None:
        """One relation, with the conditions that the sentence puts on its indices."""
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
        self.add(Hypothesis(line, chain))

    def conditions(self, letters: set[str]) -> tuple[Node, ...]:
        """Those in force that are about these indices."""
        found = (each for fact in self.context.all(Condition) for each in fact.conditions)
        return tuple(
            dict.fromkeys(each for each in found if free_letters(each) and free_letters(each) <= letters)
        )

    def assume_that(self, text: str, line: int, **values: Node) -> None:
        for chain in filled(text, line, **values):
            if not (chain.links[0].relation == "=" and self.may_define(chain.end, chain.start)):
                self.assume(chain, line)
            else:
                self.define(chain.end, chain.start, line)

    def may_define(self, left: Node, right: Node) -> bool:
        """Whether left = right could be a definition of the left, which has none yet."""
        name = head_of(left)
        if not name or self.context.last(Definition, name) or name in self.context.behind(names_in(right)):
            return False
        return free_letters(left) == free_letters(right) and not self.conditions(free_letters(left))

    def define(self, left: Node, right: Node, line: int) -> None:
        """What the same sentence says of the name is taken to follow from its definition."""
        name = head_of(left)
        letters = tuple(map(label_of, left.subscripts)) if isinstance(left, syntax.Subscripted) else ()
        if not all(map(self.is_new, names_in(right))):
            self.context.drop(
                each
                for each in self.new
                if isinstance(each, Quality) and each.name == name and each.word in FORMULAS
            )
        self.context.drop(
            each for each in self.context.all(Doubt, name) if each.in_words or each.about == {name}
        )
        self.add(Definition(line, name, right, letters))

    def define_mean(self, name: Node, family: str, line: int) -> None:
        if count := self.context.last(Range, family):
            self.assume_that("(1/N) sum_i X = A", line, A=name, N=count.size, X=member(family, line))

    def is_vector(self, name: str) -> bool:
        """Or a scalar."""
        sort = self.context.sort(name)
        return sort != "matrix" if sort else unicodedata.normalize("NFD", name)[0].islower()

    def size(self, node: Node, line: int) -> Node:
        """A size such as n − 1 becomes a dimension of its own, with the hypothesis that says what it is."""
        size = self.resolved.limit(node)
        if all(isinstance(each, Name | syntax.Number | syntax.Sum) for each in syntax.parts(size)):
            return size
        name = Name(f"({written(size).replace(' ', '')})", span=size.span)
        if not self.context.knows(name.text):
            self.add(Shape(line, name.text, "scalar"))
            self.add(Hypothesis(line, filled("A = B", line, A=name, B=size)[0]))
            self.add(Range(line, f"{name.text} as a size", size))
        return name


def head_of(node: Node) -> str:
    """The name that the node would define: x for x, and the family for x_i. Otherwise it is empty."""
    if isinstance(node, Name):
        return next(iter(names_in(node)), "")
    places = node.subscripts if isinstance(node, syntax.Subscripted) else ()
    are_letters = all(each.spelling == INDEX for each in places) and len(set(places)) == len(places)
    return family_of(node) if are_letters else ""
