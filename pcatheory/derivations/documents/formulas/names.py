"""What each name in a formula stands for: a variable, a member of a family, an entry, or a function."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from pcatheory.derivations.documents.facts import (
    CONSTANT,
    INDEX,
    Context,
    Definition,
    Function,
    Range,
    names_in,
)
from pcatheory.derivations.documents.formulas.habits import Habits, label_of, stem_of, summed_letters
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Call, Name, Node, Number, Packed, Subscripted
from pcatheory.reading.formulas.writing import written
from pcatheory.reading.latex.nodes import Bracket, Listing, Unread, UnreadError

MOST_NODES = 3_000
_BAR = "\N{COMBINING MACRON}"
_EUCLIDEAN = r"F|2|[fF]ro(b.*)?|HS|E"


def family_of(node: Node) -> str:
    """The name of the family if the node is a member, and otherwise empty."""
    stem = stem_of(node)
    return stem.text if stem and stem.text.endswith("_") else ""


def free_letters(node: Node) -> set[str]:
    """The indices that no sum in it binds."""
    if isinstance(node, Name):
        return {node.text} if node.spelling == INDEX else set()
    found = {letter for child in syntax.children(node) for letter in free_letters(child)}
    return found - set(summed_letters(node.clause)) if isinstance(node, syntax.Summation) else found


def application(node: Node) -> tuple[str, tuple[Node, ...]] | None:
    """The name and the arguments, if it has the form of f(x, y), ⟨x, y⟩, ‖x‖, ‖x‖² or x · y."""
    match node:
        case syntax.Product([first, Bracket([second], spelling="·")]):
            return "·", (first, second)
        case syntax.Product([head, Bracket(items, spelling="(")]) if stem_of(head):
            return label_of(head), items
        case Call("inner" | "norm" as function, arguments):
            return function, arguments
        case Subscripted(Call("inner" | "norm" as function, arguments), below):
            return f"{function}_{','.join(map(written, below))}", arguments
        case syntax.Power(base, Number(value)) if value == 2 and (inner := application(base)):
            return (f"{inner[0]}²", inner[1]) if inner[0].startswith("norm") else None
    return None


class Names:
    """Resolves trees that `Habits.spelled` has given. What it cannot resolve raises UnreadError."""

    def __init__(self, context: Context, habits: Habits, bound: frozenset[str] = frozenset()) -> None:
        self._context, self._habits, self._bound = context, habits, bound

    def __call__(self, node: Node) -> Node:
        if (found := application(node)) and (function := self._context.last(Function, found[0])):
            return self._applied(function, found[1])
        match node:
            case Unread(reason):
                raise UnreadError(reason)
            case Listing():
                raise UnreadError("a list with no brackets")
            case Name():
                return self._name(node)
            case Subscripted():
                return self._subscripted(node)
            case syntax.Product():
                return self._product(node)
            case Bracket([inside], spelling="(" | "[" | "{") if not isinstance(inside, syntax.Run):
                return self(inside)
            case Bracket([first, second], spelling="[") if "commutator" in self._habits.words:
                turned = syntax.Negative(syntax.Product((second, first), span=node.span), span=node.span)
                return self(
                    syntax.Sum((syntax.Product((first, second), span=node.span), turned), span=node.span)
                )
            case syntax.Transpose(Number(value)) if value == 1:
                return replace(node, operand=Call("ones", (), span=node.span))
            case syntax.Power(Name("e"), exponent) if not isinstance(exponent, Number) or not self._knows(
                "e"
            ):
                return self(Call("exp", (exponent,), span=node.span))
            case syntax.Summation():
                return self._summation(node)
            case syntax.Run():
                return self._run(node)
            case Call():
                return self._call(node)
        return self._with_marks_inside(syntax.mapped(node, self))

    def _knows(self, name: str) -> bool:
        return self._context.knows(name)

    def _name(self, node: Name) -> Node:
        text = node.text
        if text in self._bound:
            return replace(node, spelling=INDEX)
        if function := self._context.last(Function, text):
            return function.body
        if text in ("𝟏", "𝟙", "I", "Id", "𝓘") and not self._context.last(Definition, text):
            is_ones = text == "𝟏" or (
                text == "𝟙" and (text in self._habits.arrays or not self._habits.is_complex)
            )
            is_ones &= text in self._habits.arrays or text == "𝟙"
            return Call("ones" if is_ones else "eye", (), span=node.span)
        if self._knows(text):
            return node
        if text == "π" or text == "i" or (text == "j" and self._habits.is_complex):
            return Name(text.replace("j", "i"), span=node.span, spelling=CONSTANT)
        if text in "ℝℂℕℤ𝕊∞":
            raise UnreadError(f"{text} in a formula")
        return self._conjugate(node) or node

    def _conjugate(self, node: Node) -> Node | None:
        """Among complex numbers, a bar that the text has not made a part of a name conjugates."""
        stem = stem_of(node)
        letters = unicodedata.normalize("NFD", stem.text) if stem else ""
        if (
            not stem
            or not letters.endswith(_BAR)
            or not self._habits.is_complex
            or self._knows(label_of(node))
        ):
            return None
        unbarred = replace(stem, text=unicodedata.normalize("NFC", letters[:-1]))
        if stem is node and self._context.last(Range, f"{unbarred.text}_") and not self._knows(unbarred.text):
            return None
        return Call("conj", (self(syntax.substituted(node, {stem: unbarred})),), span=node.span)

    def _subscripted(self, node: Subscripted) -> Node:
        base, stem = node.base, stem_of(node)
        if isinstance(base, Call) and base.function in ("norm", "inner", "bars"):
            return self._under_form(node, base)
        if isinstance(base, Number) and base.value == 0:
            return base
        if base == Number(Fraction(1), span=node.span) or (stem and stem.text in ("𝟏", "𝟙", "I", "Id")):
            [whole] = [self(base) if stem else Call("ones", (), span=node.span)]
            if isinstance(whole, Call):
                return replace(whole, arguments=self._size(node.subscripts))
        if conjugate := self._conjugate(node):
            return conjugate
        if function := self._context.last(Function, label_of(node)):
            return function.body
        places = self._places(node)
        if not stem:
            if places is None:
                raise UnreadError(f"the subscript of {written(node)}")
            return replace(node, base=self(base), subscripts=places)
        return self._with_stem(node, stem, places)

    def _with_stem(self, node: Subscripted, stem: Name, places: tuple[Node, ...] | None) -> Node:
        label, family = label_of(node), f"{stem.text}_"
        letters = {letter for place in places or () for letter in free_letters(place)}
        plain = Name(label, span=node.span, spelling=stem.spelling)
        if places is None or (self._knows(label) and not letters & self._bound):
            return plain
        if self._knows(family):
            is_numbered = all(isinstance(each, Number) for each in places)
            return _member(node, family, self._as_one(node) if is_numbered else places)
        if stem.text in ("δ", "e") and not self._knows(stem.text) and self._is_standard(stem.text, places):
            return replace(node, base=Name(stem.text, span=node.span, spelling=CONSTANT), subscripts=places)
        is_sliced = any(isinstance(each, syntax.Slice) for each in places)
        is_entry = stem.spelling != "bold" or len(places) > 1
        is_entry &= not {label, family if letters else label} & self._habits.arrays
        is_entry &= bool(letters) or label not in self._habits.blocks
        if is_sliced or (is_entry and (whole := self._whole(stem.text, len(places)))):
            return replace(
                node, base=replace(stem, text=stem.text if is_sliced else whole), subscripts=places
            )
        return _member(node, family, places) if letters else plain

    def _is_standard(self, letter: str, places: tuple[Node, ...]) -> bool:
        if letter == "δ":
            return len(places) == 2
        return bool(
            re.search("(standard|canonical|coordinate|unit) (basis|vector)|basis vector", self._habits.words)
        )

    def _whole(self, letter: str, count: int) -> str:
        """The vector or the matrix that something with so many subscripts is an entry of."""
        for name in (letter, letter.upper()) if count == 2 else (letter,):
            sort = self._context.sort(name)
            is_array = name in self._habits.arrays or self._context.last(Definition, name)
            fits = sort == ("vector" if count == 1 else "matrix")
            if fits or (not sort and is_array and name[0].isupper() == (count == 2)):
                return name
        return ""

    def _as_one(self, node: Subscripted) -> tuple[Node, ...]:
        return (Number(Fraction(label_of(node).rpartition("_")[2]), span=node.span),)

    def _places(self, node: Subscripted) -> tuple[Node, ...] | None:
        """The subscripts, or None if they are a label, as in S_W or x_0."""
        stem, items = stem_of(node), list(node.subscripts)
        if isinstance(packed := items[0], Packed):
            if packed.spelling == "word" or len(packed.text) > 3 or "0" in packed.text[:1]:
                return None
            items = [
                Number(Fraction(each), span=node.span) if each in "0123456789" else Name(each, span=node.span)
                for each in packed.text
            ]
        letters, sizes = names_in(*items), self._context.dimensions()
        is_family = bool(stem and self._knows(f"{stem.text}_"))
        is_sliced = any(isinstance(each, syntax.Slice) for each in items)
        indices = {
            each
            for each in letters
            if each in self._bound
            or (each not in sizes and each in self._habits.indices and not self._knows(each))
        }
        if is_family or is_sliced or not stem:
            indices |= {each for each in letters - sizes if each in "ijlmnkpqrst" and not self._knows(each)}
        if letters - indices - (sizes | set("kKMmrdDnNp") if is_family or is_sliced or not stem else set()):
            return None
        marked = {Name(each, span=node.span): Name(each, span=node.span, spelling=INDEX) for each in indices}
        return tuple(syntax.substituted(each, dict(marked.items())) for each in items)

    def _size(self, below: tuple[Node, ...]) -> tuple[Node, ...]:
        """That in I_n or I_{n×n}. Any other is left to be inferred."""
        size = (
            below[0].factors[0]
            if isinstance(below[0], syntax.Product) and "×" in _marks(below[0])
            else below[0]
        )
        if isinstance(size, Packed) and size.text.isascii() and size.text.isdecimal():
            return (Number(Fraction(size.text[:4]), span=size.span),)
        is_letter = (
            isinstance(size, Packed | Name) and len(size.text) == 1 and size.text not in self._habits.arrays
        )
        return (Name(size.text, span=size.span),) if is_letter and isinstance(size, Packed | Name) else ()

    def _under_form(self, node: Subscripted, measure: Call) -> Node:
        [below, *_], inside = node.subscripts, self._call(replace(measure, function=measure.function))
        text = below.text if isinstance(below, Packed) else ""
        if re.fullmatch(_EUCLIDEAN, text) and isinstance(inside, Call):
            return replace(inside, spelling="2" if text == "2" else "F")
        if isinstance(below, Packed) and (below.spelling == "word" or text in ("1", "p", "∞", "op", "q")):
            raise UnreadError(f"the norm with the subscript {text}")
        form = self(Name(text, span=below.span) if text else below)
        return replace(node, base=inside, subscripts=(form,))

    def _product(self, node: syntax.Product) -> Node:
        """A function takes the bracket after it, even where that has a power: f(x)² is (f(x))²."""
        factors: list[Node] = []
        for factor in node.factors:
            bracket = _inside_scripts(factor)
            head = factors[-1] if factors else None
            if head and stem_of(head) and isinstance(bracket, Bracket) and self._is_function(head, bracket):
                call = syntax.Product((factors.pop(), bracket), span=bracket.span, spelling="call")
                factor = syntax.substituted(factor, {bracket: call})
            factors.append(factor)
        if len(factors) == 1 and factors[0] == node:
            return self._unknown_function(node)
        return self(factors[0]) if len(factors) == 1 else replace(node, factors=tuple(map(self, factors)))

    def _is_function(self, head: Node, bracket: Bracket) -> bool:
        name = label_of(head)
        if bracket.spelling != "(":
            return False
        if self._context.last(Function, name) or (name == "E" and not self._knows(name)):
            return True
        is_plain = len(bracket.items) > 1 or bool(stem_of(bracket.items[0])) if bracket.items else True
        is_dotted = any(isinstance(each, syntax.Run) for each in bracket.items)
        return (
            is_plain and not (is_dotted and self._context.sort(name)) and self._context.sort(name) != "matrix"
        )

    def _unknown_function(self, node: syntax.Product) -> Node:
        name, arguments = application(node) or ("", ())
        if name == "E":
            return self(Call("E", arguments, span=node.span))
        if self._context.last(Definition, name) and names_in(*map(self, arguments)) <= self._context.behind(
            [name]
        ):
            return Name(name, span=node.span)
        raise UnreadError(f"the function {name} is not defined")

    def _applied(self, function: Function, arguments: Sequence[Node]) -> Node:
        values = [self(each) for each in arguments]
        if len(values) > len(function.parameters):
            raise UnreadError(f"{function.name} has {len(function.parameters)} arguments where it is defined")
        images = {old: new for old, new in zip(function.parameters, values, strict=False) if old != new}
        body = self.opened(function.body, names_in(*images))
        summed = {
            letter
            for each in syntax.parts(body)
            if isinstance(each, syntax.Clause)
            for letter in summed_letters(each)
        }
        if any(free_letters(each) & summed for each in images.values()):
            raise UnreadError(f"an argument of {function.name} has an index that its definition sums over")
        return _within_limit(syntax.substituted(body, images))

    def opened(self, node: Node, names: frozenset[str]) -> Node:
        """With the definitions written out that depend on these names, so that they can be replaced."""
        stem = stem_of(node)
        definition = self._context.last(Definition, stem.text) if stem and stem.text not in names else None
        if not definition or not names & self._context.behind([definition.name]):
            return syntax.mapped(node, lambda child: self.opened(child, names)) if names else node
        value = _within_limit(self.opened(definition.value, names))
        if not isinstance(node, Subscripted):
            return value
        if not definition.letters:
            return replace(node, base=value)
        letters: list[Node] = [Name(each, span=node.span) for each in definition.letters]
        return syntax.substituted(value, dict(zip(letters, node.subscripts, strict=False)))

    def _summation(self, node: syntax.Summation) -> Node:
        letters = frozenset(summed_letters(node.clause))
        inner = Names(self._context, self._habits, self._bound | letters)
        body = inner(node.body)
        if not node.clause.conditions:
            if len(free := free_letters(body)) != 1:
                raise UnreadError("a sum that does not say what it runs over")
            return replace(
                node, clause=replace(node.clause, conditions=(Packed(*free, span=node.span),)), body=body
            )
        conditions = tuple(
            each if isinstance(each, Packed) else inner.limit(each) for each in node.clause.conditions
        )
        upper = node.upper_limit and self.limit(node.upper_limit)
        return replace(node, clause=replace(node.clause, conditions=conditions), upper_limit=upper, body=body)

    def limit(self, node: Node) -> Node:
        """A limit of an index, or a size. Its letters are indices or dimensions, as n_1 may be."""
        if isinstance(node, Unread):
            raise UnreadError(node.reason)
        if label := label_of(node):
            return Name(label, span=node.span, spelling=INDEX if label in self._bound | {"i", "j"} else "")
        return (
            self.limit(node.items[0])
            if isinstance(node, Bracket) and node.items
            else syntax.mapped(node, self.limit)
        )

    def _run(self, node: syntax.Run) -> Node:
        """In x_1, …, x_n each item is a member, unless x is a vector that is known."""

        def item(part: Node) -> Node:
            if isinstance(part, Subscripted) and (stem := stem_of(part)) and stem.text + "_" in families:
                below = part.subscripts[0]
                text = below.text if isinstance(below, Packed) else ""
                place = (
                    Number(Fraction(text), span=part.span) if text.isdecimal() else Name(text, span=part.span)
                )
                is_entry = not self._knows(f"{stem.text}_") and self._context.sort(stem.text) == "vector"
                is_entry &= stem.spelling != "bold"
                return _member(part, stem.text if is_entry else f"{stem.text}_", (place if text else below,))
            return (
                syntax.mapped(part, item) if names_in(part) & {each[:-1] for each in families} else self(part)
            )

        ones = (each for each in syntax.parts(node.first[0]) if label_of(each).endswith("_1"))
        families = {label_of(each)[:-1] for each in ones}
        return syntax.mapped(node, item)

    def _call(self, node: Call) -> Node:
        arguments = node.arguments
        if node.function == "given":
            raise UnreadError("a condition after |")
        if node.function == "grad":
            return self._gradient(node)
        if (
            node.function in ("E", "Var", "Cov")
            and isinstance(last := arguments[-1], Call)
            and last.function == "given"
        ):
            if any(
                not label_of(each)[:1].isupper() or label_of(each) in self._habits.random
                for each in last.arguments
            ):
                raise UnreadError("a conditional expectation")
            arguments = arguments[:-1]  # given a matrix of data, that matrix is a constant
        if node.function == "norm" and re.search("(spectral|operator) norm", self._habits.words):
            node = replace(node, spelling="2")
        return replace(node, arguments=tuple(map(self, arguments)))

    def _gradient(self, node: Call) -> Node:
        """∇f(x) is in the first argument of f."""
        function, *unknowns = node.arguments
        name, arguments = application(function) or (label_of(function), ())
        defined = self._context.last(Function, name)
        if defined and not arguments:
            arguments = defined.parameters
        if not unknowns and not (defined and arguments):
            raise UnreadError("a gradient that does not say its variable")
        unknown = self(unknowns[0]) if unknowns else self(arguments[0])
        if defined and unknown in defined.parameters[: len(arguments)]:  # ∇_w f(v) is the gradient at v
            unknown = self(arguments[defined.parameters.index(unknown)])
        if defined and unknown not in defined.parameters and names_in(unknown) & names_in(defined.body):
            raise UnreadError("a gradient at a point that also stands in the function")
        return replace(node, arguments=(self(function), unknown))

    def _with_marks_inside(self, node: Node) -> Node:
        """Aᵀ_ij is an entry of the transpose. A⁻¹_ij may or may not be one of the inverse."""
        match node:
            case syntax.Transpose(Subscripted(Name() as base, [_, _]) as entry) if _is_entry(entry):
                if node.spelling != "*":
                    return replace(entry, base=replace(node, operand=base))
            case syntax.Power(Subscripted(Name(), [_, _]) as entry, syntax.Negative()) if _is_entry(entry):
                raise UnreadError(
                    f"{written(node)} may be an entry of an inverse, or the inverse of an entry"
                )
        return node


def _is_entry(node: Subscripted) -> bool:
    return not family_of(node) and not any(isinstance(each, syntax.Slice) for each in node.subscripts)


def _member(node: Subscripted, family: str, places: tuple[Node, ...]) -> Node:
    return replace(node, base=Name(family, span=node.span), subscripts=places)


def _marks(product: syntax.Product) -> set[str]:
    return {each.spelling for each in product.factors}


def _inside_scripts(node: Node) -> Node:
    match node:
        case syntax.Power(inside) | syntax.Transpose(inside) | Subscripted(inside):
            return _inside_scripts(inside)
    return node


def _within_limit(node: Node) -> Node:
    if any(count > MOST_NODES for count, _ in enumerate(syntax.parts(node))):
        raise UnreadError(
            f"with its functions written out, it is past the limit of {MOST_NODES:,} operations"
        )
    return node
