"""Numbering the lines of an outline, and saying each with its reason."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from pcatheory._support.text import counted
from pcatheory.derivations.claims import Claim, Relation
from pcatheory.derivations.display import layout
from pcatheory.derivations.display.formulas import Printer
from pcatheory.derivations.display.outline import Line, Part
from pcatheory.derivations.display.pages import Row
from pcatheory.derivations.display.reasons import law_of, laws_of_algebra, listed, origin_of
from pcatheory.derivations.display.symbols import Symbols
from pcatheory.derivations.display.typeset import TooLongError, Typeset, fill, inline, joined, sentence
from pcatheory.derivations.kernel.facts import equal
from pcatheory.derivations.proofs.algebra.ring import Ring
from pcatheory.derivations.proofs.functions.inverses import said_invertible
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term
from pcatheory.derivations.terms.shapes import SCALAR
from pcatheory.derivations.terms.trees import subterms

_MOST_PARTS, _MOST_PARTS_WITH_CANCELLATIONS = 12, 3
_TOO_LONG = sentence("(too long to show)")


class Narration:
    """`rows` end with the step as it was written. `notes` go below them."""

    def __init__(self, claim: Claim, last: Line, ring: Ring, symbols: Symbols) -> None:
        self.claim, self.last, self.ring, self.symbols = claim, last, ring, symbols
        self.numbers: dict[Line, int] = {}
        self._multiplied: list[Term] = []
        lines = _in_order(last)
        self.rows = [*self._gradients(lines), *self._block(lines, 0)]
        if len(lines) == 1:
            self.rows = [row._replace(label="") for row in self.rows]
        laws = list(laws_of_algebra(self._multiplied, symbols))
        self.notes = list(symbols.legend)
        if laws:
            self.notes.append(sentence("To multiply out, use: ", joined("; ", "; ", laws), "."))

    def _printer(self, terms: Iterable[Term], zeros: Sequence[Term] = ()) -> Printer:
        indices = {index for term in terms for index in term.indices}
        return Printer(self.symbols, self.symbols.with_indices({}, indices), zeros)

    def _gradients(self, lines: Sequence[Line]) -> Iterator[Row]:
        terms = subterms(*(line.statement.difference for line in lines))
        facts = [equal(each, self._expanded(each)) for each in terms if isinstance(each, op.Gradient)]
        shown = (_or_too_long(self._printer([fact.difference]).relation, fact) for fact in facts)
        for each in dict.fromkeys(shown):
            yield Row(0, "", each, sentence("By the rules of differentiation."))

    def _expanded(self, term: Term) -> Term:
        return self.ring.term(self.ring.expand(term))

    def _block(self, lines: Sequence[Line], depth: int) -> Iterator[Row]:
        """What rests on neither case comes before both."""
        for line in lines:
            if line in self.numbers or (line.cases and not depth):
                continue
            if _rule(line) == "cases":
                yield from self._cases(line, depth)
            self.numbers[line] = len(self.numbers) + 1
            yield from self._rows(line, depth)

    def _cases(self, line: Line, depth: int) -> Iterator[Row]:
        [scalar] = line.source.arguments if line.source else ()
        for sign, end in zip(("=", "!="), line.cites, strict=True):
            case = _or_too_long(self._printer([]).relation, Relation(scalar, sign, op.Zero(1, 1)))  # type: ignore[arg-type]
            yield Row(depth, "", sentence("Case ", case, ":"))
            yield from self._block(_in_order(end), depth + 1)

    def _by(self, lines: Iterable[Line]) -> Typeset:
        return listed([sentence(f"({number})") for number in sorted({self.numbers[each] for each in lines})])

    def _rows(self, line: Line, depth: int) -> Iterator[Row]:
        parts = line.parts or ()
        terms = [line.statement.difference, *(part.term for part in parts)]
        printer = self._printer(terms, [part.zero for part in parts if part.zero])
        label, statement = f"({self.numbers[line]})", self._statement(line, printer)
        if line.parts is None:
            yield Row(depth, label, statement, self._reason(line, printer))
            return
        self._multiplied += terms
        reason, work = self._work(line, printer)
        yield Row(depth, label, statement, reason)
        yield from (Row(depth + 1, "", body, remark) for body, remark in work)

    def _statement(self, line: Line, printer: Printer) -> Typeset:
        """Text keeps the step's own spelling, which LaTeX could not set as a formula."""
        fact, matrix = line.statement, said_invertible(line.statement)
        if line is self.last:
            formula = _or_too_long(printer.relation, self.claim.relation)
            written = sentence(self.claim.text)
            return written if formula is _TOO_LONG else Typeset(written.text, formula.latex)
        if not matrix or line.parts is not None:
            return _or_too_long(printer.relation, fact)
        if matrix.shape == SCALAR:
            return _or_too_long(printer.relation, Relation(matrix, "!=", op.Zero(1, 1)))
        return _or_too_long(lambda term: sentence(inline(printer.formula(term)), " is invertible"), matrix)

    def _reason(self, line: Line, printer: Printer) -> Typeset:
        cited = self._by(line.cites) if line.cites else None
        if not line.source:
            return sentence("This restates ", cited or "", ".")
        if line.source.rule == "cases":
            return sentence("It holds in both cases, by ", cited or "", ".")
        if line.source.rule == "given":
            origin = _or_too_long(
                lambda given: origin_of(given, self.claim, printer), line.source.arguments[0]
            )
            return sentence(origin, " It applies by ", cited, ".") if cited else origin
        law = law_of(line.source)
        return sentence("From ", cited, ". ", law) if cited else sentence(law)

    def _work(self, line: Line, printer: Printer) -> tuple[Typeset, list[tuple[Typeset, Typeset | None]]]:
        """The reason, and the rows below it."""
        parts = list(line.parts or ())
        if not parts:
            return self._alike(line.statement, printer)
        is_flipped = line.statement is self.last.statement and "<" in self.claim.relation.sign
        difference = "Right minus left" if is_flipped else "Left minus right"
        canceled = (
            [part for part in parts if part.cancels] if len(parts) > _MOST_PARTS_WITH_CANCELLATIONS else []
        )
        shown = [part for part in parts if part not in canceled]
        try:
            if len(shown) > _MOST_PARTS:
                raise TooLongError
            formulas = [printer.formula(part.term) for part in shown]
        except TooLongError:
            return self._summary(difference, parts), []
        formulas[1:] = map(layout.signed, formulas[1:])
        work: list[tuple[Typeset, Typeset | None]] = [
            (inline(fill("%s", "{}%s", formula)), self._why([part]))
            for formula, part in zip(formulas, shown, strict=True)
        ]
        if canceled:
            work.append(
                (sentence("+ " if work else "", "terms in which inverses cancel"), self._why(canceled))
            )
        return sentence(f"{difference} equals:"), work

    def _alike(
        self, fact: Relation, printer: Printer
    ) -> tuple[Typeset, list[tuple[Typeset, Typeset | None]]]:
        side = fact.left
        if self.ring.expand(side) != self.ring.expand(fact.right) and fact.condition:
            side = op.Where(fact.condition, side)
        try:
            return sentence(
                "Both sides multiply out to ", inline(printer.formula(self._expanded(side))), "."
            ), []
        except TooLongError:
            count = counted(len(self.ring.expand(side).terms), "term")
            return sentence(f"Both sides multiply out to the same {count}, too long to show."), []

    def _why(self, parts: Sequence[Part]) -> Typeset:
        cites = [line for part in parts for line in part.cites]
        verdict = "is 0" if parts[0].zero else "is ≥ 0"
        return sentence(verdict, " by ", self._by(cites)) if cites else sentence(verdict)

    def _summary(self, difference: str, parts: Sequence[Part]) -> Typeset:
        groups = ([part for part in parts if bool(part.zero) == is_zero] for is_zero in (False, True))
        counts = [
            sentence(f"{counted(len(group), 'term')} of which each ", self._why(group))
            for group in groups
            if group
        ]
        return sentence(f"{difference} is a sum that is too long to show: ", listed(counts), ".")


def _or_too_long(show: Callable[..., Typeset], what: object) -> Typeset:
    try:
        return show(what)
    except TooLongError:
        return _TOO_LONG


def _rule(line: Line) -> str | None:
    return line.source.rule if line.source else None


def _in_order(last: Line) -> list[Line]:
    """What the text gives comes first, and each other line after those that it cites."""
    found: dict[Line, None] = {}

    def visit(line: Line) -> None:
        if line not in found:
            for cited in line.cites:
                visit(cited)
            found[line] = None

    visit(last)
    return sorted(found, key=lambda line: line is last or bool(line.cites) or _rule(line) != "given")
