"""From the claims of a display to steps that can be judged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from pcatheory.derivations.claims import Claim
from pcatheory.derivations.documents.doubts import doubts_on
from pcatheory.derivations.documents.facts import (
    Context,
    Definition,
    Doubt,
    Fact,
    Function,
    Hypothesis,
    Quality,
    Remark,
)
from pcatheory.derivations.documents.formulas.fitting import FailureError
from pcatheory.derivations.documents.formulas.habits import Habits
from pcatheory.derivations.documents.formulas.sharing import Sharing
from pcatheory.derivations.documents.formulas.statements import Entry
from pcatheory.derivations.documents.formulas.translation import Translation
from pcatheory.derivations.documents.labels import equated, free_letters, member
from pcatheory.derivations.documents.notes import Notes
from pcatheory.derivations.notation.statements import Posed
from pcatheory.derivations.records import Skipped
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError
from pcatheory.reading.formulas.syntax import Chain, Link, Node
from pcatheory.reading.latex.nodes import Unread

_WEAK = {"=": "=", "≡": "=", ":=": "=", "<=": "<=", ">=": ">=", "<": "<=", ">": ">="}
_IN_LATEX = {"<=": r"\le", ">=": r"\ge"}
_AFTER_A_GAP = "it is compared with the last line above it that could be read"


@dataclass(frozen=True)
class Side:
    """An expression of a chain, with the link that leads to it. `latex` is how its author wrote it."""

    node: Node
    latex: str
    link: Link | None = None
    is_claim: bool = False


@dataclass(frozen=True)
class Found:
    """A step, and the facts that hold there. If its sign is `strict`, the claim has ≤ or ≥ in its place."""

    posed: Posed
    latex: str
    doubts: list[str]
    context: Context
    chain: Chain
    strict: str = ""


@dataclass(frozen=True)
class Misfit:
    """A relation whose shapes cannot fit. A claim has `reread`, to try small edits with."""

    line: int
    chain: Chain
    reason: str
    latex: str | None = None
    reread: Callable[[Chain], Claim] | None = None


class Reading:
    """`entries` are the names and hypotheses as the steps had them, and `stated` as they first stood."""

    def __init__(self, habits: Habits) -> None:
        self.steps: list[Found | Misfit] = []
        self.skipped: list[Skipped] = []
        self.entries: list[Entry] = []
        self.stated: list[Entry] = []
        self.tried: dict[Fact, None] = {}
        self._habits, self._sharing = habits, Sharing()

    def try_fact(self, fact: Fact, context: Context) -> None:
        self.tried[fact] = None
        sides = [fact.body] if isinstance(fact, Function) else []
        if isinstance(fact, Doubt) or not fact.subjects or any(isinstance(each, Unread) for each in sides):
            return
        try:
            self.stated += self._translation(context, sides, fact.line, fact.names).entries
        except FailureError as failure:
            self._report(fact, failure)

    def _translation(
        self, context: Context, sides: Sequence[Node], line: int, names: frozenset[str] | None = None
    ) -> Translation:
        """A fact that cannot be read gives way to a doubt. It is reported if it is just being tried."""
        while True:
            try:
                return Translation(context, self._habits, sides, line, names or frozenset())
            except FailureError as failure:
                if not (fact := failure.fact) or fact not in context.facts:
                    raise
                text = f'"{fact.word}"' if isinstance(fact, Quality) else str(failure)
                context.facts[context.facts.index(fact)] = Doubt(
                    fact.line, fact.subjects, text, lasts=fact.lasts
                )
                if names and (fact not in self.tried or fact.line == line):
                    self._report(fact, failure)

    def _report(self, fact: Fact, failure: FailureError) -> None:
        if not fact.is_written:
            return
        if not failure.is_misfit or not isinstance(fact, Hypothesis | Definition | Function):
            self.skipped.append(Skipped(fact.line, str(failure)))
        elif isinstance(fact, Hypothesis):
            self.steps.append(Misfit(fact.line, fact.chain, str(failure)))
        else:
            value = fact.value if isinstance(fact, Definition) else fact.body
            chain = equated(member(fact.name, fact.line), value)
            self.steps.append(Misfit(fact.line, chain, str(failure)))

    def add_chain(self, sides: Sequence[Side], notes: Notes) -> None:
        """Each side is compared with the last one before it that could be read."""
        context = notes.context.having()  # edits are tried later, with the facts that hold here
        failures, translation = self._fitting(sides, context)
        good = [place for place in range(len(sides)) if place not in failures]
        self.entries += translation.entries if translation else []
        for place, side in enumerate(sides):
            if not side.link or not side.is_claim:
                continue
            line, above = side.link.span[1], max((each for each in good if each < place), default=-1)
            failure = failures.get(place) or failures.get(0 if place == 1 else -1)
            signs = [each.link.relation for each in sides[above + 1 : place + 1] if each.link]
            sign = next((each for each in signs if _WEAK.get(each) != "="), "=")
            link = _link(sides[above].node, side.link, side.node, sign, notes)
            if failure and failure.is_misfit and not (place > 1 and place - 1 in failures):
                chain = Chain(sides[place - 1].node, (link,), span=link.span)
                latex = _latex(sides[place - 1], side, sign)
                self.steps.append(Misfit(line, chain, str(failure), latex, partial(self.claim_of, context)))
            elif failure or side.link.relation not in _WEAK:
                self.skipped.append(Skipped(line, str(failure or side.link.spelling)))
            elif (
                not translation
                or above < 0
                or not {_WEAK.get(each) for each in signs} <= {"=", _WEAK.get(sign, "=")}
            ):
                self.skipped.append(Skipped(line, "the line before it could not be read"))
            else:
                places, latex = (good.index(above), good.index(place)), _latex(sides[above], side, sign)
                chain = Chain(sides[above].node, (link,), span=link.span)
                try:
                    posed = self._posed(translation, places, link, is_next=above == place - 1)
                except FailureError as error:
                    self.skipped.append(Skipped(line, str(error)))
                    continue
                doubts, strict = (
                    list(doubts_on(translation, posed.claim, context)),
                    sign if sign in "<>" else "",
                )
                self.steps.append(Found(posed, latex, doubts, context, chain, strict))

    def _fitting(
        self, sides: Sequence[Side], context: Context
    ) -> tuple[dict[int, FailureError], Translation | None]:
        """Why some sides cannot be read, by their places, and the translation of the others."""
        nodes = dict(enumerate(each.node for each in sides))
        failures = {
            k: FailureError(each.reason, None) for k, each in nodes.items() if isinstance(each, Unread)
        }
        places = [k for k in nodes if k not in failures]

        def translation_of(chosen: list[int]) -> Translation:
            translation = self._translation(context, [nodes[k] for k in chosen], nodes[chosen[0]].span[1])
            for k, side in enumerate(translation.sides):
                translation.pose(k - 1, Link("=", side, span=side.span), k)
            return translation

        try:
            return failures, translation_of(places) if places else None
        except FailureError:
            good, found = list[int](), None
        for place in places:
            try:
                found = translation_of([*good, place])
                good.append(place)
            except FailureError as failure:
                failures[place] = failure
        return failures, found

    def _posed(
        self, translation: Translation, places: tuple[int, int], link: Link, *, is_next: bool
    ) -> Posed:
        posed = translation.pose(places[0], link, places[1])
        claim = self._sharing(posed.claim)
        claim = claim if is_next else replace(claim, notes=(*claim.notes, _AFTER_A_GAP))
        return Posed(claim, posed.chain, lambda chain: self._sharing(posed.reread(chain)))

    def whole(self, chain: Sequence[Found]) -> Translation:
        """Of steps that follow one another, with every fact that holds at the last of them."""
        sides, context = [chain[0].chain.start, *(each.chain.end for each in chain)], chain[-1].context
        facts = (each for each in context.facts if not isinstance(each, Doubt | Function | Remark))
        names = frozenset[str]().union(*(each.subjects for each in facts))
        return self._translation(context, sides, chain[-1].chain.span[1], names)

    def claim_of(self, context: Context, chain: Chain) -> Claim:
        """For trying a step with an edit, or with other facts. It may raise NotationError."""
        try:
            translation = self._translation(context, [chain.start, chain.end], chain.span[1])
            return translation.pose(0, chain.links[0], 1).claim
        except FailureError as failure:
            raise NotationError(str(failure), chain.span) from None


def _link(left: Node, link: Link, right: Node, sign: str, notes: Notes) -> Link:
    conditions = notes.conditions(free_letters(left) | free_letters(right))
    clause = syntax.Clause(conditions, span=link.span) if conditions else None
    return replace(link, relation=_WEAK.get(sign, sign), right=right, clause=clause)


def _latex(left: Side, right: Side, sign: str) -> str:
    return f"{left.latex} {_IN_LATEX.get(sign, sign)} {right.latex}"
