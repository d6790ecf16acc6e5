"""How one author writes: whether a prime transposes, a star marks a name, or bold tells two names apart."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node
from pcatheory.reading.latex.nodes import BOLD, Bracket, Listing
from pcatheory.reading.latex.statements import Statement

_MARKS = {"'": "′", "*": "*", "†": "†"}
_VARIANTS = str.maketrans("ϵϕϑϱ", "εφθρ")


def stem_of(node: Node) -> syntax.Name | None:
    """The letter of x or of x_i."""
    base = node.base if isinstance(node, syntax.Subscripted) else node
    return base if isinstance(base, syntax.Name) else None


def label_of(node: Node) -> str:
    """Such as "x" or "x_i". It is empty for what is no name."""
    match node:
        case syntax.Name(text):
            return text
        case syntax.Subscripted(syntax.Name(text), below):
            parts = [part for each in below for part in syntax.parts(each)]
            return f"{text}_{''.join(map(_text, parts))}"
    return ""


def _text(node: Node) -> str:
    if isinstance(node, syntax.Number):
        return str(node.value)
    return (
        node.text
        if isinstance(node, syntax.Name | syntax.Packed)
        else "-" * isinstance(node, syntax.Negative)
    )


class Habits:
    """`words` are the whole document's prose, in lower case."""

    def __init__(self, statements: Sequence[Statement], words: str) -> None:
        sides = [side for each in statements for side in each.sides]
        nodes = [part for side in sides for part in syntax.parts(side)]
        marks = {each.spelling for each in nodes if isinstance(each, syntax.Transpose)}
        self.words, self.has_pseudoinverse = words, bool(re.search("pseudo.?inverse|penrose", words))
        self.is_complex = bool(re.search(r"\b(complex\b|hermitian|unitar|conjugat)", words)) or bool(
            {"ℂ"} & set(map(label_of, nodes)) or "H" in marks or ("†" in marks and not self.has_pseudoinverse)
        )
        self.is_all_complex = bool(re.search(_ALL_COMPLEX, words))
        self.has_samples_in_columns = bool(re.search(_IN_COLUMNS, words))
        self._subjects = {node for each in statements for node in _subjects(each)}
        self._primes_transpose = "'" in marks and self._do_primes_transpose(nodes, marks)
        self._clashes = _clashes(nodes)
        self._survey([part for side in sides for part in syntax.parts(self.spelled(side))])

    def _do_primes_transpose(self, nodes: list[Node], marks: set[str]) -> bool:
        if re.search(r"prime[^.]{0,40}transpos|transpos[^.]{0,40}prime", self.words):
            return True
        primed = [each for each in nodes if isinstance(each, syntax.Transpose) and each.spelling == "'"]
        products = [each.factors for each in nodes if isinstance(each, syntax.Product)]
        leading = {factor for factors in products for factor in factors[:-1]}
        is_name = any(each in self._subjects and label_of(each.operand).islower() for each in primed)
        is_in_product = any(each in leading or isinstance(each.operand, Bracket) for each in primed)
        return (
            not marks & {"T", "⊤", "t"}
            and (is_in_product or not is_name)
            and not (is_name and re.search("frame|boost|lorentz", self.words))
        )

    def _survey(self, nodes: list[Node]) -> None:
        """`arrays` cannot be scalars. `blocks` stand in a written matrix, and `random` alone in a moment."""
        self.arrays, self.blocks, self.random, self.indices = set[str](), set[str](), set[str](), {"i", "j"}
        self.letters = {each.text for each in nodes if isinstance(each, syntax.Name | syntax.Packed)}
        for node in nodes:
            if stem := stem_of(node):
                self.arrays.update(_labels(node) if stem.spelling == "bold" else ())
            match node:
                case syntax.Transpose(operand) if not node.conjugate or node.spelling == "H":
                    self.arrays.update(_labels(operand))
                case syntax.Call("norm" | "inner" | "tr" | "det", arguments):
                    self.arrays.update(label for each in arguments for label in _labels(each))
                case syntax.Call("E" | "Var" | "Cov", arguments):
                    self.random.update(
                        label for each in arguments if stem_of(each) for label in _labels(each)
                    )
                case syntax.Matrix(rows):
                    self.blocks.update(label_of(each) for row in rows for each in row)
                case Bracket(items) if len(items) > 1:
                    self.blocks.update(map(label_of, items))
                case syntax.Summation(clause):
                    self.indices.update(summed_letters(clause))

    def spelled(self, node: Node) -> Node:
        """With each mark that belongs to a name made a part of its text."""
        if isinstance(node, syntax.Name):
            text = node.text if _bare(node.text) in self._clashes else _bare(node.text)
            spelling = "bold" if BOLD in node.text else node.spelling
            return replace(node, text=unicodedata.normalize("NFC", text), spelling=spelling)
        if isinstance(node, syntax.Packed):
            return replace(node, text=unicodedata.normalize("NFC", _bare(node.text)))
        spelled = syntax.mapped(node, self.spelled)
        if not isinstance(spelled, syntax.Transpose) or not (stem := stem_of(spelled.operand)):
            return spelled
        if not self._marks_a_name(node):
            return spelled
        marked = replace(stem, text=stem.text + _MARKS[node.spelling])
        return marked if spelled.operand is stem else syntax.substituted(spelled.operand, {stem: marked})

    def _marks_a_name(self, node: Node) -> bool:
        if node.spelling == "*":
            is_named = any(node == each and each.spelling == "*" for each in self._subjects)
            return not self.is_complex or (is_named and bool(re.search("optim|minimi|maximi", self.words)))
        if node.spelling == "†":
            return self.has_pseudoinverse and not self.is_complex
        return node.spelling == "'" and not self._primes_transpose


_ALL_COMPLEX = r"\b(all|every\w*|throughout)\b[^.]{0,60}\b(is|are|have) complex|over the complex numbers"
_IN_COLUMNS = (
    r"(sample|observation|point|example|image|vector)s?[a-z ]{0,20} (as|in|are|per|form) (the |its )?columns?\b"
    r"|columns? (is|are|holds?|per|for each) (an? |one |the |each )?(\w+ )?(sample|observation|point|example|image)"
)


def summed_letters(clause: syntax.Clause) -> Iterator[str]:
    """Those that a sum with this below it may run over."""
    for each in clause.conditions:
        if isinstance(each, syntax.Packed):
            yield from each.text
        elif isinstance(each, syntax.Chain):
            sides = [label_of(side) for side in (each.start, *(link.right for link in each.links))]
            first = sides[1] if len(sides) > 2 else sides[0]
            yield from (side for side in sides if side and side in (first, "i", "j"))
        elif isinstance(each, syntax.Name):
            yield each.text


def _bare(text: str) -> str:
    return text.replace(BOLD, "").translate(_VARIANTS)


def _clashes(nodes: list[Node]) -> set[str]:
    """The letters that stand in two fonts, both times with a subscript or both times without."""
    below = {id(each.base): each for each in nodes if isinstance(each, syntax.Subscripted)}
    forms: dict[tuple[str, bool], set[str]] = {}
    for node in nodes:
        if isinstance(node, syntax.Name):
            forms.setdefault((_bare(node.text), id(node) in below), set()).add(node.text)
    return {letter for (letter, _), texts in forms.items() if len(texts) > 1} - {"I"}


def _subjects(statement: Statement) -> Sequence[Node]:
    """What stands alone in the prose, or alone before a relation."""
    start = statement.start
    return start.items if isinstance(start, Listing) else [start] if start else []


def _labels(node: Node) -> Iterator[str]:
    """Of a name, and of its family. A sum has those of its terms."""
    match node:
        case Bracket([inside]) | syntax.Negative(inside):
            yield from _labels(inside)
        case syntax.Sum(terms):
            yield from (label for each in terms for label in _labels(each))
        case syntax.Subscripted(syntax.Name(text)):
            yield label_of(node)
            if label_of(node).rpartition("_")[2] in tuple("ijklmnt"):
                yield f"{text}_"
        case syntax.Name(text):
            yield text
