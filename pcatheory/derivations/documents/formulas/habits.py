"""How one author writes: whether a prime transposes, a star marks a name, or bold tells two names apart."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from pcatheory.derivations.documents.labels import is_number, label_of, stem_of, summed_letters
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node
from pcatheory.reading.formulas.words import MOMENTS
from pcatheory.reading.latex.nodes import BOLD, Bracket, Listing
from pcatheory.reading.latex.statements import Statement

_MARKS = {"'": "′", "*": "*", "†": "†"}
_VARIANTS = str.maketrans("ϵϕϑϱ", "εφθρ")
_SAMPLE = r"(sample|observation|point|example|image|vector|snapshot)"
_IN_COLUMNS = (
    rf"{_SAMPLE}s?[a-z, ]{{0,24}} (as|in|are|per|form) (the |its )?columns?\b"
    rf"|columns? (is|are|holds?|per|for each) (an? |one |the |each )?(\w+ )?{_SAMPLE}"
)
_ALL_COMPLEX = r"\b(all|every\w*|throughout)\b[^.]{0,60}\b(is|are|have) (a )?complex|over the complex numbers"
_UNIT_VECTORS = r"(standard|canonical|coordinate) (basis|unit|vector)|basis vector|columns? of the identity"


class Habits:
    """`words` are the whole document's prose, in lower case. Most sets here hold labels, such as x or x_i."""

    def __init__(self, statements: Sequence[Statement], words: str) -> None:
        sides = [side for each in statements for side in each.sides]
        nodes = [part for side in sides for part in syntax.parts(side)]
        marks = {each.spelling for each in nodes if isinstance(each, syntax.Transpose)}
        self.words = words
        self._has_pseudoinverse = self._says("pseudo.?inverse|penrose")
        has_adjoint = "H" in marks or ("†" in marks and not self._has_pseudoinverse)
        has_complex_set = "ℂ" in map(label_of, nodes)
        self.is_complex = (
            has_adjoint or has_complex_set or self._says(r"\bcomplex\b|hermitian|unitar|conjugate")
        )
        self.is_all_complex = self._says(_ALL_COMPLEX)
        self.has_samples_in_columns = self._says(_IN_COLUMNS)
        self.has_unit_vectors = self._says(_UNIT_VECTORS)
        self.has_spectral_norm = self._says("(spectral|operator) norm")
        self.has_moments = self._says(r"expect|random|\bvariance") or any(
            isinstance(each, syntax.Call) and each.function in MOMENTS for each in nodes
        )
        self._subjects = [node for each in statements for node in _subjects(each)]
        products = (each for each in nodes if isinstance(each, syntax.Product))
        self._leading = {factor.spelling for each in products for factor in each.factors[:-1]}  # as in x*y
        self._primes_transpose = self._do_primes_transpose(marks)
        self._is_t_a_power = bool(marks & {"T", "⊤"}) and "t" in map(label_of, nodes)
        applied = sum(len(_variances(each)) for each in nodes)
        self._is_v_a_variance = self.has_moments and applied == [*map(label_of, nodes)].count("V")
        self._clashes = _clashes(nodes)
        self.arrays = set[str]()  # these cannot be scalars
        self.transposed = set[str]()
        # These stand alone, or in a matrix that is written out. So x_1 among them is a name, and no entry.
        self.blocks = {label_of(self.spelled(each)) for each in self._subjects}
        self.random = set[str]()  # these stand alone in E[·] or the like
        self.indices = {"i", "j"}
        self.letters = set[str]()
        self.terms = set[str]()  # these are added to something
        self.counts: dict[str, Node] = {}  # how far the first sum over each family goes
        for side in sides:
            self._survey(self.spelled(side))

    def _says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.words))

    def _do_primes_transpose(self, marks: set[str]) -> bool:
        """They do if nothing else does, unless they are used as in x′ = γ (x − v t)."""
        if self._says(r"prime[^.]{0,40}transpos|transpos[^.]{0,40}prime"):
            return True
        if marks & {"T", "⊤", "t"}:
            return False
        primed = [
            each for each in self._subjects if isinstance(each, syntax.Transpose) and each.spelling == "'"
        ]
        if not any(label_of(each.operand).islower() for each in primed):
            return True
        return "'" in self._leading and not self._says("frame|boost|lorentz")

    def _survey(self, node: Node) -> None:
        if isinstance(node, syntax.Name | syntax.Packed):
            self.letters.add(node.text)
        if (stem := stem_of(node)) and stem.spelling == "bold":
            self.arrays.update(_labels(node))
        match node:
            case syntax.Transpose(operand) if not _is_argument(operand):
                self.transposed.update(_labels(operand))
                self.arrays.update(_labels(operand) if not node.conjugate or node.spelling == "H" else ())
            case syntax.Call("norm" | "inner" | "tr" | "det", arguments):
                self.arrays.update(label for each in arguments for label in _labels(each))
            case syntax.Call(function, arguments) if function in MOMENTS:
                self.random.update(label for each in arguments if stem_of(each) for label in _labels(each))
            case syntax.Sum(terms):
                self.terms.update(
                    label_of(each.operand if isinstance(each, syntax.Negative) else each) for each in terms
                )
            case syntax.Matrix(rows):
                self.blocks.update(label_of(each) for row in rows for each in row)
            case Bracket(items) if len(items) > 1:
                self.blocks.update(map(label_of, items))
            case syntax.Summation(clause, upper, body):
                self.indices.update(summed_letters(clause))
                members = (each for each in syntax.parts(body) if isinstance(each, syntax.Subscripted))
                self.counts = {f"{label_of(each.base)}_": upper for each in members if upper} | self.counts
        for child in syntax.children(node):
            self._survey(child)

    def spelled(self, node: Node) -> Node:
        """With the marks that belong to a name made part of its text. Bold stays only where it is needed."""
        if isinstance(node, syntax.Name | syntax.Packed):
            is_kept = isinstance(node, syntax.Name) and _bare(node.text) in self._clashes
            text = unicodedata.normalize("NFC", node.text if is_kept else _bare(node.text))
            is_bold = isinstance(node, syntax.Name) and BOLD in node.text
            return replace(node, text=text, spelling="bold" if is_bold else node.spelling)
        if isinstance(node, syntax.Power) and label_of(node.base) == "χ" and is_number(node.exponent, 2):
            return syntax.Name("χ²", span=node.span)
        if self._is_v_a_variance and (calls := _variances(node)):
            factors = [
                calls.get(k, each) for k, each in enumerate(syntax.children(node)) if k - 1 not in calls
            ]
            return self.spelled(syntax.Product(tuple(factors), span=node.span) if factors[1:] else factors[0])
        spelled = _without_one(syntax.mapped(node, self.spelled))
        if isinstance(spelled, syntax.Transpose) and node.spelling == "t" and self._is_t_a_power:
            return syntax.Power(spelled.operand, syntax.Name("t", span=node.span), span=node.span)
        if (
            isinstance(spelled, syntax.Transpose)
            and (stem := stem_of(spelled.operand))
            and self._marks_a_name(node)
        ):
            return syntax.substituted(
                spelled.operand, {stem: replace(stem, text=stem.text + _MARKS[node.spelling])}
            )
        return spelled

    def _marks_a_name(self, node: Node) -> bool:
        if node.spelling == "*":
            is_named = any(node == each and each.spelling == "*" for each in self._subjects)
            return not self.is_complex or (
                is_named and "*" not in self._leading and self._says("optim|m..imi[sz]")
            )
        if node.spelling == "†":
            return not self.is_complex
        return node.spelling == "'" and not self._primes_transpose


def _variances(node: Node) -> dict[int, Node]:
    """Each V[x] in a product, by its place. It is a variance if V stands in no other way."""
    pairs = pairwise(node.factors) if isinstance(node, syntax.Product) else ()
    return {
        place: syntax.Call("Var", after.items, span=after.span)
        for place, (letter, after) in enumerate(pairs)
        if label_of(letter) == "V" and isinstance(after, Bracket) and after.spelling == "["
    }


def _without_one(node: Node) -> Node:
    """β₍ᵢ₎ and β₋ᵢ leave out case i. They are a family, and no entries of β."""
    stem, below = stem_of(node), label_of(node).partition("_")[2]
    if not stem or not (found := re.fullmatch(r"\(-?([ij])\)|-([ij])", below)):
        return node
    index = syntax.Packed(found[1] or found[2], span=node.span)
    return syntax.Subscripted(replace(stem, text=f"{stem.text}₋"), (index,), span=node.span)


def _bare(text: str) -> str:
    return text.replace(BOLD, "").translate(_VARIANTS)


def _clashes(nodes: list[Node]) -> set[str]:
    """The letters that stand in two fonts, both times with a subscript or both times without."""
    subscripted = {id(each.base) for each in nodes if isinstance(each, syntax.Subscripted)}
    forms: dict[tuple[str, bool], set[str]] = {}
    for node in nodes:
        if isinstance(node, syntax.Name):
            forms.setdefault((_bare(node.text), id(node) in subscripted), set()).add(node.text)
    return {letter for (letter, _), texts in forms.items() if len(texts) > 1} - {"I"}


def _subjects(statement: Statement) -> Sequence[Node]:
    """What stands alone in the prose, or alone before a relation."""
    start = statement.start
    return start.items if isinstance(start, Listing) else [start] if start else []


def _is_argument(node: Node) -> bool:
    """In B(φ)ᵀ and B(φ + ψ)ᵀ, it is not φ that is transposed."""
    letters = (each.text for each in syntax.parts(node) if isinstance(each, syntax.Name))
    return isinstance(node, Bracket) and all(each in "φϕψχθαβηtv" for each in letters)


def _labels(node: Node) -> Iterator[str]:
    """Of a name, and of its family. A sum has those of its terms."""
    match node:
        case Bracket([inside]) | syntax.Negative(inside):
            yield from _labels(inside)
        case syntax.Sum(terms):
            yield from (label for each in terms for label in _labels(each))
        case syntax.Name() | syntax.Subscripted(syntax.Name()):
            stem, _, below = label_of(node).rpartition("_")
            yield from (
                [label_of(node), f"{stem}_"] if stem and below in tuple("ijklmnt") else [label_of(node)]
            )
