"""From the claims of one display to steps that can be judged."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from pcatheory.derivations.claims import Claim
from pcatheory.derivations.documents.doubts import doubts_on
from pcatheory.derivations.documents.formulas.names import free_letters
from pcatheory.derivations.documents.formulas.sharing import Sharing
from pcatheory.derivations.documents.formulas.sorts import FailureError
from pcatheory.derivations.documents.formulas.translation import Translation
from pcatheory.derivations.documents.prose.equations import Skipped
from pcatheory.derivations.notation.statements import Posed
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError
from pcatheory.reading.formulas.syntax import Link, Node
from pcatheory.reading.latex.nodes import Unread

_WEAK = {"=": "=", "≡": "=", "<=": "<=", ">=": ">=", "<": "<=", ">": ">="}


@dataclass(frozen=True)
class Side:
    """An expression of a chain, with the link that leads to it. `latex` is how its author wrote it."""

    node: Node
    latex: str
    link: Link | None = None
    is_claim: bool = False


@dataclass(frozen=True)
class Found:
    """A step. If it is `strict`, the claim is the weak one. `doubts` are reasons why a counterexample may not count."""

    posed: Posed
    latex: str
    doubts: tuple[str, ...]
    strict: str = ""


@dataclass(frozen=True)
class Misfit:
    """A relation whose shapes cannot fit. A claim has `reread`, to try small edits with."""

    line: int
    chain: syntax.Chain
    latex: str
    reason: str
    reread: Callable[[syntax.Chain], Claim] | None = None


class Steps:
    """`translate` reads some sides with the facts that hold at the display, and `conditions` limits indices."""

    def __init__(
        self,
        translate: Callable[[Sequence[Node]], Translation],
        conditions: Callable[[set[str]], tuple[Node, ...]],
        sharing: Sharing,
    ) -> None:
        self._translate, self._conditions, self._sharing = translate, conditions, sharing
        self.translation: Translation | None = None

    def of(self, sides: Sequence[Side]) -> Iterator[Found | Misfit | Skipped]:
        """Each side is compared with the last one before it that could be read."""
        failures = self._failures(sides)
        good = [place for place in range(len(sides)) if place not in failures]
        signs = list[str]()
        for place, side in enumerate(sides[1:], start=1):
            assert side.link
            line, above = side.link.span[1], max((each for each in good if each < place), default=None)
            signs = [*(signs if place - 1 in failures else []), side.link.relation]
            failure = failures.get(place) or (failures.get(0) if place == 1 else None)
            if not side.is_claim:
                continue
            if failure and failure.is_misfit and not (place > 1 and place - 1 in failures):
                yield self._misfit(sides[place - 1], side, str(failure))
            elif failure or above is None:
                yield Skipped(line, str(failure or "the line before it could not be read"))
            elif not set(signs) <= set(_WEAK) or len({_WEAK[each] for each in signs} - {"="}) > 1:
                yield Skipped(
                    line,
                    side.link.spelling if signs[-1] not in _WEAK else "the line before it could not be read",
                )
            else:
                sign = next((each for each in signs if _WEAK[each] != "="), "=")
                yield self._found(
                    sides[above],
                    side,
                    sign,
                    (good.index(above), good.index(place)),
                    is_next=above == place - 1,
                )

    def _failures(self, sides: Sequence[Side]) -> dict[int, FailureError]:
        """By their places. The others are left in `translation`."""
        failures = {
            k: FailureError(each.node.reason, None)
            for k, each in enumerate(sides)
            if isinstance(each.node, Unread)
        }
        places = [k for k in range(len(sides)) if k not in failures]
        for tried in ([places], [[k] for k in places]):
            good: list[int] = []
            for more in filter(None, tried):
                try:
                    translation = self._translate([sides[k].node for k in (*good, *more)])
                    for last in range(len(good), len(good) + len(more)):
                        translation.pose(last, Link("=", sides[0].node, span=sides[0].node.span), last)
                except FailureError as failure:
                    failures |= {more[0]: failure} if len(more) == 1 else {}
                else:
                    self.translation, good = translation, [*good, *more]
            if good or len(places) < 2:
                break
        return failures

    def _link(self, left: Side, right: Side, sign: str) -> Link:
        assert right.link
        conditions = self._conditions(free_letters(left.node) | free_letters(right.node))
        clause = syntax.Clause(conditions, span=right.link.span) if conditions else None
        return replace(right.link, relation=_WEAK.get(sign, sign), right=right.node, clause=clause)

    def _found(
        self, left: Side, right: Side, sign: str, places: tuple[int, int], *, is_next: bool
    ) -> Found | Skipped:
        link, translation = self._link(left, right, sign), self.translation
        assert translation
        try:
            posed = translation.pose(places[0], link, places[1])
        except FailureError as failure:
            return Skipped(link.span[1], str(failure))
        claim = self._sharing(posed.claim)
        if not is_next:
            claim = replace(
                claim, notes=(*claim.notes, "it is compared with the last line above it that could be read")
            )
        shared = Posed(claim, posed.chain, lambda chain: self._sharing(posed.reread(chain)))
        return Found(
            shared,
            _latex(left, right, sign),
            tuple(doubts_on(translation, claim)),
            sign if sign in "<>" else "",
        )

    def _misfit(self, left: Side, right: Side, reason: str) -> Misfit:
        link = self._link(left, right, right.link.relation if right.link else "=")

        def reread(chain: syntax.Chain) -> Claim:
            try:
                return self._translate([chain.start, chain.end]).pose(0, chain.links[0], 1).claim
            except FailureError as failure:
                raise NotationError(str(failure), chain.span) from None

        chain = syntax.Chain(left.node, (link,), span=link.span)
        return Misfit(link.span[1], chain, _latex(left, right, link.relation), reason, reread)


def _latex(left: Side, right: Side, sign: str) -> str:
    return f"{left.latex} {dict(zip(('<=', '>='), '≤≥', strict=True)).get(sign, sign)} {right.latex}"
