"""What a subscript is: a part of a name, as in S_W, or the number of a member or of an entry."""

from dataclasses import replace

from pcatheory.derivations.documents.facts import Context, Definition
from pcatheory.derivations.documents.formulas.functions import one_step_on, with_parameter
from pcatheory.derivations.documents.formulas.habits import Habits
from pcatheory.derivations.documents.labels import (
    CONSTANT,
    INDEX,
    free_letters,
    label_of,
    names_in,
    stem_of,
    word_node,
)
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Name, Node, Packed, Subscripted
from pcatheory.reading.formulas.writing import written
from pcatheory.reading.latex.nodes import BOLD, UnreadError

_MAY_BE_INDICES, _MAY_BE_SIZES = set("ijklmnpqrst"), set("kKMmrdDnNp")


class Subscripts:
    """`bound` are the indices of the sums around the place."""

    def __init__(self, context: Context, habits: Habits, bound: frozenset[str]) -> None:
        self._context, self._habits, self._bound = context, habits, bound

    def places(self, node: Subscripted) -> tuple[Node, ...] | None:
        """The subscripts, with their indices marked. It is None if they are a label, as in S_W or x_0."""
        context, stem, items = self._context, stem_of(node), list(node.subscripts)
        is_family = bool(stem and context.knows(f"{stem.text}_"))
        if isinstance(packed := items[0], Packed):
            if packed.spelling == "word" or len(packed.text) > 3 or packed.text.startswith("0"):
                return None
            words = [packed.text] if is_family and packed.text.isdecimal() else packed.text
            items = [word_node(each, node.span) for each in words]
        is_sure = is_family or not stem or any(isinstance(each, syntax.Slice) for each in items)
        letters, sizes = names_in(*items), context.dimensions()
        usual = self._habits.indices | _MAY_BE_INDICES if is_sure else self._habits.indices
        indices = (letters & self._bound) | {
            each for each in (letters & usual) - sizes if not context.knows(each)
        }
        if letters - indices - (sizes | _MAY_BE_SIZES if is_sure else set()):
            return None
        marked: dict[Node, Node] = {
            Name(each, span=node.span): Name(each, span=node.span, spelling=INDEX) for each in indices
        }
        return tuple(syntax.substituted(each, marked) for each in items)

    def on_a_name(self, node: Subscripted, stem: Name) -> Node:
        context, places = self._context, self.places(node)
        label, family = label_of(node), f"{stem.text}_"
        letters = {letter for place in places or () for letter in free_letters(place)}
        if not letters and not context.knows(label) and (value := with_parameter(stem.text, label, context)):
            return value
        if value := one_step_on(label, context):
            return value
        is_worked_out = isinstance(node.subscripts[0], syntax.Sum)
        if places is None and is_worked_out and context.knows(family) and not context.knows(label):
            raise UnreadError(f"{written(node)}, whose subscript is no index here")
        if places is None or (context.knows(label) and not letters & self._bound):
            return Name(label, span=node.span, spelling=stem.spelling)
        node = replace(node, subscripts=places)
        if context.knows(family):
            return replace(node, base=Name(family, span=node.span))
        if self._is_standard(stem, len(places)):
            return replace(node, base=replace(stem, spelling=CONSTANT))
        if any(isinstance(each, syntax.Slice) for each in places):
            return node
        is_array = {label, family if letters else label} & self._habits.arrays or (
            stem.spelling == "bold" and len(places) == 1
        )
        is_array = is_array and not (len(letters) == 2 and context.sort(stem.text) == "matrix")
        is_block = label in self._habits.blocks and not letters
        if not is_array and not is_block and (whole := self._whole(stem.text, len(places))):
            return replace(node, base=replace(stem, text=whole))
        return (
            replace(node, base=Name(family, span=node.span))
            if letters
            else Name(label, span=node.span, spelling=stem.spelling)
        )

    def _is_standard(self, stem: Name, count: int) -> bool:
        """δ_ij, or the column e_i of the identity."""
        if self._context.knows(stem.text):
            return False
        return (stem.text, count) == ("δ", 2) or (
            (stem.text, count) == ("e", 1) and self._habits.has_unit_vectors
        )

    def _whole(self, letter: str, count: int) -> str:
        """The vector or the matrix that something with so many subscripts is an entry of, as a_ij is of A."""
        for name in (letter, letter.upper(), letter.upper() + BOLD) if count == 2 else (letter,):
            sort = self._context.sort(name)
            is_named = count == 2 and name.startswith(letter) and name in self._context.met
            is_array = is_named or name in self._habits.arrays or self._context.last(Definition, name)
            if sort == ("vector" if count == 1 else "matrix") or (
                not sort and is_array and name[0].isupper() == (count == 2)
            ):
                return name
        return ""

    def in_a_run(self, node: Subscripted, stem: Name) -> Node:
        """In x₁, …, xₙ each item is a member, unless x is a vector that is known."""
        below, family = node.subscripts[0], f"{stem.text}_"
        place = word_node(below.text, node.span) if isinstance(below, Packed) else below
        is_entry = (
            not self._context.knows(family)
            and self._context.sort(stem.text) == "vector"
            and stem.spelling != "bold"
        )
        return replace(node, base=stem if is_entry else Name(family, span=node.span), subscripts=(place,))
