"""The names that a derivation has introduced so far."""

from dataclasses import dataclass, field
from difflib import get_close_matches

from pcatheory.derivations import limits
from pcatheory.derivations.terms.operations import (
    ImaginaryUnit,
    Number,
    Size,
    Term,
)
from pcatheory.derivations.terms.shapes import (
    Dimension,
)
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError, Source
from pcatheory.reading.formulas.tokens import FUNCTIONS
from pcatheory.reading.quotes import quote

_USUAL = {
    "I": "The identity is eye(n), and `let I = eye(n)` names it.",
    "T": "A transpose is written A^T.",
    "trace": "The trace is tr(A).",
    "Tr": "The trace is tr(A).",
    "inv": "An inverse is written A^-1.",
    "transpose": "A transpose is written A^T.",
    "conj": "A conjugate is written (A^H)^T.",
    "diag": "Declare a diagonal matrix, as in `let D: diagonal(n)`, or write its entries.",
    "Σ": "Declare it above with `let`, or if it is a sum, write that with matrices, such as X X^T.",
} | dict.fromkeys(
    ("exp", "log", "ln", "sin", "cos", "tan", "rank", "Var", "var", "Cov", "cov"),
    f"The only functions are {', '.join(FUNCTIONS)}.",
)


@dataclass
class Remarks:
    """The inverses and roots that an expression needs, and notes on how it was read. Both keep order."""

    needs: dict[str, None] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)

    def include(self, other: "Remarks") -> None:
        self.needs |= other.needs
        self.notes |= other.notes


class Scope:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._meanings: dict[str, tuple[Term, Remarks]] = {}
        self._lines: dict[str, int] = {}
        self._dimensions: set[str] = set()

    def __contains__(self, name: str) -> bool:
        return name in self._meanings

    def add(self, name: syntax.Name, term: Term, remarks: Remarks) -> None:
        if name.text in self._meanings:
            message = f"{quote(name.spelling)} already has a meaning, from line {self._lines[name.text]}."
            raise NotationError(f"{message} Choose another name.", name.span)
        self._meanings[name.text], self._lines[name.text] = (term, remarks), self.source.line(name.span)

    def find(self, name: syntax.Name) -> tuple[Term, Remarks]:
        if name.text == "i" and "i" not in self._meanings:
            self.add(name, ImaginaryUnit(), Remarks(notes={"i is the imaginary unit": None}))
        if name.text not in self._meanings:
            message = f"the name {quote(name.spelling)} is unknown. {self._advice(name.text)}"
            raise NotationError(message, name.span, advise=True)
        return self._meanings[name.text]

    def dimension(self, node: syntax.Node) -> Dimension:
        """A new name becomes a dimension by being used as one."""
        if isinstance(node, syntax.Number) and node.value.denominator == 1 and node.value > 0:
            if node.value > limits.MOST_SIZE:
                message = (
                    f"the limit for a size is {limits.MOST_SIZE}. A name, such as n, stands for every size."
                )
                raise NotationError(message, node.span)
            return int(node.value)
        if not isinstance(node, syntax.Name):
            raise NotationError("a size is a name or a whole number from 1 up.", node.span)
        if node.text not in self._meanings:
            self.add(node, Size(node.text), Remarks())
            self._dimensions.add(node.text)
            if len(self._dimensions) > limits.MOST_DIMENSIONS:
                raise NotationError(f"the limit is {limits.MOST_DIMENSIONS} named dimensions.", node.span)
        term = self._meanings[node.text][0]
        if isinstance(term, Number):
            return self.dimension(syntax.Number(term.value, span=node.span))
        if not isinstance(term, Size):
            message = f"{quote(node.spelling)} is not a dimension: see line {self._lines[node.text]}."
            raise NotationError(message, node.span)
        return term.name

    def _advice(self, text: str) -> str:
        if text in _USUAL:
            return _USUAL[text]
        if factors := self._split(text):
            return f"A product needs spaces: {' '.join(factors)}."
        close = get_close_matches(text[:40], [*self._meanings, *FUNCTIONS], 1, 0.7)
        return f"Did you mean {close[0]}?" if close else "Declare it above with `let`."

    def _split(self, text: str) -> list[str]:
        """Known names that spell it, the longest first."""
        factors: list[str] = []
        while text and len(factors) < 12:
            factors.append(max(filter(text.startswith, self._meanings), key=len, default=""))
            text = text.removeprefix(factors[-1])
        return [] if text else factors
