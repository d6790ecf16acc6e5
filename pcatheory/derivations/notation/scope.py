"""The names that a derivation has introduced so far."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches

from pcatheory.derivations import limits
from pcatheory.derivations.constructions.errors import ConstructionError
from pcatheory.derivations.constructions.measures import indexed_operations, total_size
from pcatheory.derivations.constructions.ranges import summands
from pcatheory.derivations.terms.operations import ImaginaryUnit, Pi, Size, Term, Variable
from pcatheory.derivations.terms.shapes import Dimension, Index, Shape, Subscript
from pcatheory.derivations.terms.trees import renamed
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError, Source
from pcatheory.reading.formulas.words import ELEMENTARY, FUNCTIONS, MOMENTS
from pcatheory.reading.quotes import quote

_ALL_FUNCTIONS = (*FUNCTIONS, *ELEMENTARY, "diag", *MOMENTS)
_USUAL = {
    "I": "The identity is eye(n), and `let I = eye(n)` names it.",
    "T": "A transpose is written A^T.",
    "e": "The exponential is exp(t), and a column of the identity is e_i.",
    "trace": "The trace is tr(A).",
    "Tr": "The trace is tr(A).",
    "inv": "An inverse is written A^-1.",
    "transpose": "A transpose is written A^T.",
    "conj": "A conjugate is written (A^H)^T.",
    "logdet": "Write ln det(A).",
    "var": "The variance is Var(x).",
    "cov": "The covariance is Cov(x) or Cov(x, y).",
    "E": "Declare it above with `let`, or if it is an expectation, write E[x].",
} | dict.fromkeys(
    ("rank", "arcsin", "arccos", "arctan", "cot", "sign", "vec"),
    f"The only functions are {', '.join(_ALL_FUNCTIONS)}.",
)
_LONGEST_PRODUCT, _LONGEST_GUESS, _LIKENESS = 12, 40, 0.7


@dataclass
class Remarks:
    """The inverses and roots that an expression needs, and notes on how it was read. All keep order.

    `cautions` are notes that an assumption hands on to the steps that rest on it.
    """

    needs: dict[str, None] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)
    cautions: dict[str, None] = field(default_factory=dict)

    def include(self, other: "Remarks") -> None:
        self.needs |= other.needs
        self.notes |= other.notes
        self.cautions |= other.cautions


@dataclass(frozen=True)
class Family:
    """Its member with the subscripts `indices` is `value`."""

    indices: tuple[Index, ...]
    value: Term
    remarks: Remarks
    line: int


@contextmanager
def at(node: syntax.Node) -> Iterator[None]:
    """Gives the place of this node to what cannot be built."""
    try:
        yield
    except ConstructionError as error:
        raise NotationError(str(error), node.span) from None


class Scope:
    """A letter may name both a family and something plain, as u does in u_i^T u."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.families: dict[str, Family] = {}
        self.origins: dict[Variable, frozenset[Variable]] = {}  # what a declaration was made in terms of
        self.has_random = False
        self._meanings: dict[str, tuple[Term, Remarks]] = {}
        self._lines: dict[str, int] = {}
        self._stems: set[str] = set()
        self._dimensions: set[str] = set()
        self._assumed_for_all: dict[str, int] = {}
        self._copies = 0

    def __contains__(self, name: str) -> bool:
        return name in self._meanings

    def declares(self, name: str) -> bool:
        return name in self and not (name == "i" and isinstance(self._meanings[name][0], ImaginaryUnit))

    def shape_of(self, name: str) -> Shape | None:
        return self._meanings[name][0].shape if name in self else None

    def definitions(self) -> tuple[tuple[str, Term], ...]:
        return tuple((name, term) for name, (term, _) in self._meanings.items() if term.arguments)

    def has_subscripted(self, stem: str) -> bool:
        """Whether a plain name such as x_1 starts with it."""
        return stem in self._stems

    def add(self, name: syntax.Name, term: Term, remarks: Remarks) -> None:
        self._refuse_taken(name.text, name)
        self._meanings[name.text], self._lines[name.text] = (term, remarks), self.source.line(name.span)
        self._stems.add(name.text.rpartition("_")[0])

    def add_family(
        self, stem: str, node: syntax.Node, indices: Sequence[Index], value: Term, remarks: Remarks
    ) -> None:
        first = node.first[0] if isinstance(node, syntax.Run) else node
        self._refuse_taken(f"{stem}_", first)
        if isinstance(first, syntax.Name):
            self._refuse_taken(first.text, first)
        self.families[stem] = Family(tuple(indices), value, remarks, self.source.line(node.span))
        self.reserve(f"{stem}_", node)

    def reserve(self, name: str, node: syntax.Node) -> None:
        """It has been read as an entry or a member, and must not come to mean something else."""
        if name not in self._lines:
            self._lines[name] = self.source.line(node.span)

    def assume_for_all(self, letter: str, line: int) -> None:
        self._assumed_for_all.setdefault(letter, line)

    def _refuse_taken(self, name: str, node: syntax.Node) -> None:
        if name in self._lines:
            shown = quote(node.spelling or self.source.quote(node))
            message = f"{shown} already has a meaning, from line {self._lines[name]}. Choose another name."
            raise NotationError(message, node.span)

    def find(self, name: syntax.Name) -> tuple[Term, Remarks]:
        if name.text == "i" and "i" not in self:
            self.add(name, ImaginaryUnit(), Remarks(notes={"i is the imaginary unit": None}))
        if name.text == "π" and "π" not in self:
            self.add(name, Pi(), Remarks())
        if name.text not in self:
            raise self.unknown(name)
        return self._meanings[name.text]

    def member(self, family: Family, subscripts: Sequence[Subscript]) -> Term:
        self.spend(indexed_operations(family.value))
        return renamed(family.value, dict(zip(family.indices, subscripts, strict=True)))

    def spend(self, operations: int) -> None:
        """Counts what a few characters make many operations of."""
        self._copies += operations
        if self._copies > limits.MOST_COPIES:
            raise ConstructionError(
                f"written out, the text's families, blocks and ranges are past the limit of "
                f"{limits.MOST_COPIES:,} operations."
            )

    def is_size(self, node: syntax.Node) -> bool:
        """Whether `dimension` could take it."""
        if isinstance(node, syntax.Name):
            return node.text not in self or summands(self._meanings[node.text][0]) is not None
        if isinstance(node, syntax.Sum):
            return all(map(self.is_size, node.terms))
        return isinstance(node, syntax.Number)

    def dimension(self, node: syntax.Node) -> Dimension:
        """A new name becomes a dimension by being used as one."""
        parts = self._parts(node)
        if not parts or any(isinstance(part, int) and part < 1 for part in parts):
            message = "a size is a name or a whole number from 1 up, or a sum of those."
            raise NotationError(message, node.span)
        with at(node):
            return total_size(*parts)

    def _parts(self, node: syntax.Node) -> list[int | str]:
        """Of a sum of sizes. Anything else counts as 0, which is no size."""
        if isinstance(node, syntax.Number) and node.value.denominator == 1:
            return [int(node.value)]
        if isinstance(node, syntax.Sum):
            return [part for term in node.terms for part in self._parts(term)]
        if not isinstance(node, syntax.Name):
            return [0]
        if node.text not in self:
            self.add_dimension(node)
        parts = summands(self._meanings[node.text][0])
        if parts is None:
            message = f"{quote(node.spelling)} is not a dimension: see line {self._lines[node.text]}."
            raise NotationError(message, node.span)
        return parts

    def add_dimension(self, name: syntax.Name) -> None:
        if name.text in self._assumed_for_all:
            message = (
                f"line {self._assumed_for_all[name.text]} is assumed for every {name.text}, and here it is "
                f"one size. Choose another letter, or put `let {name.text}: dimension` above that line."
            )
            raise NotationError(message, name.span)
        self.add(name, Size(name.text), Remarks())
        self._dimensions.add(name.text)
        if len(self._dimensions) > limits.MOST_DIMENSIONS:
            raise NotationError(f"the limit is {limits.MOST_DIMENSIONS} named dimensions.", name.span)

    def unknown(self, name: syntax.Name, advice: str = "") -> NotationError:
        message = (
            f"the name {quote(name.spelling or name.text)} is unknown. {advice or self._advice(name.text)}"
        )
        return NotationError(message, name.span, advise=not advice)

    def _advice(self, text: str) -> str:
        if text in self.families:
            return f"The family of line {self.families[text].line} needs a subscript."
        if text in _USUAL:
            return _USUAL[text]
        if text.endswith("_"):
            return "A longer subscript goes in braces, as in x_{k+1}."
        if text.startswith(("Σ_", "sum_")):
            return "The text uses this word as a name, so write a sum with ∑, or as in sum_{i=1}^n."
        if factors := self._split(text):
            return f"A product needs spaces: {' '.join(factors)}."
        close = get_close_matches(text[:_LONGEST_GUESS], [*self._meanings, *FUNCTIONS], 1, _LIKENESS)
        return f"Did you mean {close[0]}?" if close else "Declare it above with `let`."

    def _split(self, text: str) -> list[str]:
        """Known names that spell it, the longest first."""
        factors: list[str] = []
        while text and len(factors) < _LONGEST_PRODUCT:
            factors.append(max(filter(text.startswith, self._meanings), key=len, default=""))
            text = text.removeprefix(factors[-1])
        return [] if text else factors
