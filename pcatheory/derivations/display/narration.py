"""Numbering the lines of an outline, and saying each with its reason."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from pcatheory._support.text import counted
from pcatheory.derivations.claims import Claim, Relation, Sign
from pcatheory.derivations.display.argument.lines import Line, Link, Part, lines_up_to
from pcatheory.derivations.display.formulas import layout
from pcatheory.derivations.display.formulas.printer import Printer
from pcatheory.derivations.display.formulas.symbols import Symbols
from pcatheory.derivations.display.laws import laws_of_algebra, laws_of_signs
from pcatheory.derivations.display.pages import Row
from pcatheory.derivations.display.reasons import law_of, letters_of, origin_of
from pcatheory.derivations.display.typeset import (
    TooLongError,
    Typeset,
    fill,
    inline,
    joined,
    listed,
    sentence,
)
from pcatheory.derivations.kernel.facts import equal
from pcatheory.derivations.proofs.algebra.ring import Ring
from pcatheory.derivations.proofs.functions.invertibility import said_invertible
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term
from pcatheory.derivations.terms.shapes import SCALAR
from pcatheory.derivations.terms.trees import subterms

# A reason, and below it formulas with their remarks.
Work = tuple[Typeset, Sequence[tuple[Typeset, Typeset | None]]]
_MOST_LINES, _MOST_PARTS, _MOST_PARTS_WITH_CANCELLATIONS = 60, 12, 3
_FEWEST_LINES_WITH_ABBREVIATIONS = 5
_CASES: tuple[Sign, Sign] = ("=", "!=")
_TOO_LONG = sentence("(a formula that is too long to show)")


class Narration:
    """`rows` end with the step as it was written. `notes` go below them.

    Raises TooLongError if there are too many lines to read.
    """

    def __init__(self, claim: Claim, last: Line, ring: Ring, symbols: Symbols) -> None:
        self.claim, self.last, self.ring, self.symbols = claim, last, ring, symbols
        self.numbers: dict[Line, int] = {}
        lines = lines_up_to(last)
        if len(lines) > _MOST_LINES:
            raise TooLongError
        if len(lines) >= _FEWEST_LINES_WITH_ABBREVIATIONS:
            symbols.abbreviate_by(ring.expand)
        rows = [*self._gradients(lines), *self._block(lines, 0)]
        self.rows = [Row(0, "", each) for each in symbols.preface]
        self.rows += rows if len(lines) > 1 else [row._replace(label="") for row in rows]
        laws = list(self._laws(lines))
        self.notes = [*symbols.legend, *laws]

    def _printer(self, terms: Iterable[Term], zeros: Sequence[Term] = ()) -> Printer:
        indices = {index for term in terms for index in term.indices}
        return Printer(self.symbols, self.symbols.with_indices({}, indices), zeros)

    def _expanded(self, term: Term) -> Term:
        return self.ring.term(self.ring.expand(term))

    def _laws(self, lines: Sequence[Line]) -> Iterator[Typeset]:
        worked = [line for line in lines if line.parts is not None]
        parts = [part for line in worked for part in line.parts or ()]
        terms = [*(line.statement.difference for line in worked), *(part.term for part in parts)]
        if laws := list(laws_of_algebra(terms, self.symbols)):
            yield sentence("To multiply out, use: ", joined("; ", "; ", laws), ".")
        if laws := list(
            dict.fromkeys(law for part in parts if part.sign for law in laws_of_signs(part.sign))
        ):
            yield sentence("For the signs, use: ", joined("; ", "; ", laws), ".")

    def _gradients(self, lines: Sequence[Line]) -> Iterator[Row]:
        said = [line.source.statement for line in lines if line.source]
        terms = subterms(*(each.difference for each in (*said, self.claim.relation)))
        facts = [equal(each, self._expanded(each)) for each in terms if isinstance(each, op.Gradient)]
        shown = (_or_too_long(partial(self._printer([fact.difference]).relation, fact)) for fact in facts)
        for each in dict.fromkeys(shown):
            yield Row(0, "", each, sentence("By the rules of differentiation."))

    def _block(self, lines: Sequence[Line], depth: int) -> Iterator[Row]:
        """What rests on neither case comes before both."""
        for line in lines:
            if line in self.numbers or (line.cases and not depth):
                continue
            if line.source and line.rule == "cases":
                for sign, end in zip(_CASES, line.cites, strict=True):
                    yield from self._case(Relation(line.source.arguments[0], sign, op.Zero(1, 1)), end, depth)
            yield from self._rows(line, depth)

    def _case(self, assumption: Relation, end: Line, depth: int) -> Iterator[Row]:
        label = "".join(map(self._label, end.cases))
        shown = _or_too_long(partial(self._printer([]).relation, assumption))
        yield Row(depth, label, sentence("Case ", shown, ":"))
        yield from self._block(lines_up_to(end), depth + 1)

    def _label(self, line: Line) -> str:
        return f"({self.numbers.setdefault(line, len(self.numbers) + 1)})"

    def _by(self, lines: Iterable[Line]) -> Typeset:
        return listed([sentence(f"({number})") for number in sorted({self.numbers[each] for each in lines})])

    def _rows(self, line: Line, depth: int) -> Iterator[Row]:
        parts = line.parts or ()
        terms = [
            line.statement.difference,
            *(part.term for part in parts),
            *(link.term for link in line.chain),
        ]
        printer = self._printer(terms, [part.zero for part in parts if part.zero])
        statement = self._statement(line, printer)
        reason, work = (self._reason(line, printer), []) if line.parts is None else self._work(line, printer)
        yield Row(depth, self._label(line), statement, reason)
        yield from (Row(depth + 1, "", body, remark) for body, remark in work)

    def _statement(self, line: Line, printer: Printer) -> Typeset:
        """Text keeps the step's own spelling, which LaTeX could not set as a formula."""
        fact, matrix = line.statement, said_invertible(line.statement)
        if line is self.last:
            aside = Printer(self.symbols, printer.names)
            formula, written = (
                _or_too_long(partial(aside.relation, self.claim.relation)),
                sentence(self.claim.text),
            )
            return written if formula is _TOO_LONG else Typeset(written.text, formula.latex)
        if not matrix or line.parts is not None:
            return _or_too_long(partial(printer.relation, fact))
        if matrix.shape == SCALAR:
            return _or_too_long(partial(printer.relation, Relation(matrix, "!=", op.Zero(1, 1))))
        return _or_too_long(lambda: sentence(inline(printer.formula(matrix)), " is invertible"))

    def _reason(self, line: Line, printer: Printer) -> Typeset:
        if not line.source:
            return sentence("This follows at once from ", self._by(line.cites), ".")
        if line.rule == "cases":
            return sentence("It holds in both cases, by ", self._by(line.cites), ".")
        if line.rule == "given":
            origin = origin_of(line.source.arguments[0], self.claim, printer)
            return sentence(origin, " It applies by ", self._by(line.cites), ".") if line.cites else origin
        law = sentence(law_of(line.source), letters_of(line.source, printer))
        return sentence("From ", self._by(line.cites), ". ", law) if line.cites else sentence(law)

    def _work(self, line: Line, printer: Printer) -> Work:
        if not line.parts:
            return self._alike(line.statement, printer), []
        is_flipped = line is self.last and "<" in self.claim.relation.sign
        subject = "Right minus left" if is_flipped else "Left minus right"
        if isinstance(line.statement.right, op.Zero) and not is_flipped:
            subject = "The left side"
        try:
            return self._chain(line, printer) if line.chain else self._sum(subject, line, printer)
        except TooLongError:
            groups = (
                [part for part in line.parts if bool(part.zero) == is_zero] for is_zero in (False, True)
            )
            counts = [
                sentence(counted(len(group), "term"), " (each ", self._why(group), ")")
                for group in groups
                if group
            ]
            return sentence(f"{subject} is a sum of ", listed(counts), ". It is too long to show."), []

    def _alike(self, fact: Relation, printer: Printer) -> Typeset:
        side = fact.left
        if fact.condition and self.ring.expand(side) != self.ring.expand(fact.right):
            side = op.Where(fact.condition, side)
        try:
            return sentence("Both sides multiply out to ", inline(printer.formula(self._expanded(side))), ".")
        except TooLongError:
            count = counted(len(self.ring.expand(side).terms), "term")
            return sentence(f"Both sides multiply out to the same {count}, too long to show.")

    def _sum(self, subject: str, line: Line, printer: Printer) -> Work:
        parts = line.parts or ()
        canceled = (
            [part for part in parts if part.cancels] if len(parts) > _MOST_PARTS_WITH_CANCELLATIONS else []
        )
        shown = [part for part in parts if part not in canceled]
        if len(shown) > _MOST_PARTS:
            raise TooLongError
        formulas = [printer.formula(part.term) for part in shown]
        if (
            len(parts) == 1
            and not parts[0].zero
            and _is_printed_as(formulas[0], line.statement.difference, printer)
        ):
            return sentence("By its form", *self._with(parts[0].cites, " and "), "."), []
        formulas[1:] = map(layout.signed, formulas[1:])
        rows = [
            (_continued("", formula), self._why([part]))
            for formula, part in zip(formulas, shown, strict=True)
        ]
        if canceled:
            rows.append(
                (sentence("+ " if rows else "", "terms in which inverses cancel"), self._why(canceled))
            )
        return sentence(f"{subject} equals:"), rows

    def _chain(self, line: Line, printer: Printer) -> Work:
        first, *others = line.chain
        start = printer.formula(first.term)
        rows = [(_continued("= ", printer.formula(link.term)), self._how(link)) for link in others]
        if line is self.last or not _is_printed_as(start, line.statement.left, printer):
            return sentence("From left to right, multiplied out:"), [(inline(start), None), *rows]
        if len(others) == 1 and others[0].cancels:
            return sentence("Inverses cancel", *self._with(others[0].cites, ", by "), "."), []
        return sentence("Starting from the left side:"), rows

    def _with(self, cites: Sequence[Line], word: str) -> list[Typeset]:
        return [sentence(word, self._by(cites))] if cites else []

    def _how(self, link: Link) -> Typeset:
        if link.cancels or not link.cites:  # n/n is 1 without a line
            return sentence("as inverses cancel", *self._with(link.cites, ", by "))
        return sentence("by ", self._by(link.cites))

    def _why(self, parts: Sequence[Part]) -> Typeset:
        cites = [line for part in parts for line in part.cites]
        return sentence("is 0" if parts[0].zero else "is ≥ 0", *self._with(cites, " by "))


def _continued(sign: str, formula: Typeset) -> Typeset:
    """The empty group keeps TeX's spacing around a sign at the start of a row."""
    return inline(fill(f"{sign}%s", f"{{}}{sign}%s", formula))


def _is_printed_as(formula: Typeset, term: Term, printer: Printer) -> bool:
    return _or_too_long(partial(printer.formula, term)).text == formula.text


def _or_too_long(show: Callable[[], Typeset]) -> Typeset:
    try:
        return show()
    except TooLongError:
        return _TOO_LONG
