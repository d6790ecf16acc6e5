"""What ∈ ℝⁿ, ∈ O(n), "an n × p matrix" and the like say."""

import re
from dataclasses import dataclass, field

from pcatheory.derivations.documents.facts import Sort
from pcatheory.derivations.documents.labels import is_number, label_of, names_in, word_node
from pcatheory.derivations.documents.prose.phrases import Phrase
from pcatheory.derivations.documents.prose.sentences import Sentence
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node
from pcatheory.reading.formulas.words import plain
from pcatheory.reading.latex.atoms import Atom, text_of_atoms
from pcatheory.reading.latex.nodes import Bracket
from pcatheory.reading.latex.statements import Statement

_SETS_OF_MATRICES = {
    "M": [],
    "Mat": [],
    "GL": ["invertible"],
    "O": ["orthogonal"],
    "SO": ["rotation"],
    "U": ["orthogonal", "complex"],
    "SU": ["rotation", "complex"],
    "S": ["symmetric"],
    "Sym": ["symmetric"],
}
_SIGNS = {r"\+\+|>0": "positive", r"(?<!\+)[_^]\+(?!\+)|≥0": "nonnegative", r"[∖⧵\\-]\{0\}": "nonzero"}
_VECTOR = r"(?:^|an? |are |be |is |the )(?:\w+ )??([NX]\d+) (?:dimensional )?(?:\w+ )??vectors?\b"


@dataclass
class Space:
    """One size is that of a vector, and none that of a scalar. `bounds` are the ends of an interval."""

    sizes: list[Node] = field(default_factory=list)
    qualities: list[str] = field(default_factory=list)
    bounds: list[tuple[str, Node]] = field(default_factory=list)

    @property
    def sort(self) -> Sort:
        has_rows, has_columns = ([not is_number(each, 1) for each in self.sizes] + [False] * 2)[:2]
        return ("matrix" if has_columns else "vector") if has_rows else "row" if has_columns else "scalar"


def space_in(statement: Statement, phrase: Phrase, sentence: Sentence) -> Space | None:
    """From the formula itself, or from the words around it."""
    if statement.links and statement.links[-1].relation == "∈":
        return space_of(statement.links[-1].right, statement.sources[-1])
    if found := re.search(r"(?:in|of|^[^·]*· on) (S\d+)", phrase.own):
        return space_of(sentence.formulas[found[1]].sides[0], sentence.formulas[found[1]].sources[0])
    found = re.search(r"(Z\d+)|vectors? of (?:length|size|dimension) (N\d+)", phrase.own)
    found = found or re.search(r"(N\d+) by (N\d+)", phrase.whole)

    found = found or re.search(_VECTOR, phrase.predicate) or re.search(rf"{_VECTOR} $", phrase.before)
    if order := re.search(r"of (?:the )?order ([NER]\d+)", phrase.own):
        return Space([sentence.formulas[order[1]].sides[0]] * 2)
    codes = filter(None, found.groups()) if found else ()
    sizes = [size for code in codes for size in sizes_in(sentence.formulas[code].sides[0])]
    return Space(sizes) if sizes else None


def space_of(node: Node, source: list[Atom]) -> Space | None:
    text = plain(text_of_atoms(source))
    letters = re.split("[^A-Za-z]", text)[0]
    signs = [word for pattern, word in _SIGNS.items() if re.search(pattern, text)]
    parts = list(syntax.parts(node))
    above = [each.exponent for each in parts if isinstance(each, syntax.Power)]
    if letters in ("R", "C", "N", "Z") and not isinstance(node, syntax.Product):
        if not above and "^" in text.replace("^+", ""):
            return None
        signs = [each for each in signs if not above or each == "nonzero"]
        return Space(sizes_in(above[0]) if above else [], ["complex" if letters == "C" else "real", *signs])
    if letters in _SETS_OF_MATRICES:
        below = [each.subscripts for each in parts if isinstance(each, syntax.Subscripted)]
        inside = [each.items for each in parts if isinstance(each, Bracket)]
        sizes = [size for each in next(filter(None, [above, *below, *inside]), ()) for size in sizes_in(each)]
        sizes = [each for each in sizes if label_of(each) not in ("ℝ", "ℂ")]
        qualities = [*_SETS_OF_MATRICES[letters], *signs, *(["complex"] if "C" in text else [])]
        qualities += [] if "complex" in qualities else ["real"]
        is_of_a_form = len(sizes) > 1 and not letters.startswith("M")  # as O(1, 3)
        return Space([sizes[0], sizes[-1]], qualities) if sizes and not is_of_a_form else None
    if isinstance(node, Bracket) and len(node.items) == 2 and node.spelling in "([":
        ends = zip((">", "<") if node.spelling == "(" else (">=", "<="), node.items, strict=True)
        return Space([], ["real"], [(sign, end) for sign, end in ends if "∞" not in names_in(end)])
    return None


def sizes_in(node: Node) -> list[Node]:
    """Of n, or of n × p."""
    if isinstance(node, syntax.Packed):
        return [word_node(node.text, node.span)]
    factors = list(node.factors) if isinstance(node, syntax.Product) else []
    if len(factors) == 3 and label_of(factors[1]) == "x":
        return [factors[0], factors[2]]
    for place, factor in enumerate(factors):
        if isinstance(factor, Bracket) and factor.spelling in ("×", "*"):
            halves = factors[:place], [*factor.items, *factors[place + 1 :]]
            return [
                each[0] if len(each) == 1 else syntax.Product(tuple(each), span=node.span) for each in halves
            ]
    return [node]
