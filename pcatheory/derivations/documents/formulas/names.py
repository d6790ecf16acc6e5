"""What each name in a formula stands for at one place: a variable, a constant, an index or a function."""

import re
import unicodedata
from dataclasses import replace

from pcatheory.derivations.documents.facts import Context, Definition, Doubt, Function, Range
from pcatheory.derivations.documents.formulas.functions import application, applied, extreme
from pcatheory.derivations.documents.formulas.habits import Habits
from pcatheory.derivations.documents.formulas.qualities import filled
from pcatheory.derivations.documents.formulas.subscripts import Subscripts
from pcatheory.derivations.documents.labels import (
    CONSTANT,
    INDEX,
    family_of,
    free_letters,
    is_number,
    label_of,
    names_in,
    stem_of,
    summed_letters,
    word_node,
)
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Call, Name, Node, Number, Packed, Subscripted
from pcatheory.reading.formulas.words import MOMENTS
from pcatheory.reading.formulas.writing import written
from pcatheory.reading.latex.nodes import Bracket, Listing, Unread, UnreadError

_ONES_AND_IDENTITIES = ("𝟏", "𝟙", "I", "Id", "𝓘")


class Names:
    """Resolves trees that `Habits.spelled` has given. What it cannot resolve raises UnreadError."""

    def __init__(self, context: Context, habits: Habits, bound: frozenset[str] = frozenset()) -> None:
        self._context, self._habits, self._bound = context, habits, bound
        self._subscripts = Subscripts(context, habits, bound)

    def __call__(self, node: Node) -> Node:
        name, arguments = application(node) or (label_of(node), ())
        if name and name not in self._bound and (function := self._context.last(Function, name)):
            return applied(function, [self(each) for each in arguments], self._context)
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
            case Bracket([first, second], spelling="[") if self._is_commutator(node):
                turned = syntax.Negative(syntax.Product((second, first), span=node.span), span=node.span)
                return self(
                    syntax.Sum((syntax.Product((first, second), span=node.span), turned), span=node.span)
                )
            case syntax.Transpose(one) if is_number(one, 1):
                return replace(node, operand=Call("ones", (), span=node.span))
            case syntax.Power(Name("e") as base, Name("t")) if self._context.sort("e") == "vector":
                return syntax.Transpose(base, False, span=node.span, spelling="t")
            case syntax.Power(Name("e"), exponent) if not (
                isinstance(exponent, Number) and self._context.knows("e")
            ):
                return self(Call("exp", (exponent,), span=node.span))
            case syntax.Summation():
                return self._summation(node)
            case syntax.Run():
                return self._run(node)
            case Call():
                return self._call(node)
        return _with_marks_inside(syntax.mapped(node, self))

    def _is_commutator(self, node: Bracket) -> bool:
        return "commutator" in self._habits.words and not any(label_of(each).islower() for each in node.items)

    def _name(self, node: Name) -> Node:
        text, habits = node.text, self._habits
        if text in self._bound:
            return replace(node, spelling=INDEX)
        if text in _ONES_AND_IDENTITIES and not self._context.last(Definition, text):
            is_ones = text in "𝟏𝟙" and (
                text in habits.transposed or not (habits.is_complex or text in habits.terms)
            )
            return Call("ones" if is_ones else "eye", (), span=node.span)
        if self._context.knows(text):
            return node
        if text in ("π", "i") or (text == "j" and habits.is_complex):
            return Name(text.replace("j", "i"), span=node.span, spelling=CONSTANT)
        if text in "ℝℂℕℤ𝕊∞":
            raise UnreadError(f"{text} in a formula")
        return self._conjugate(node) or node

    def _conjugate(self, node: Node) -> Node | None:
        """Among complex numbers, a bar conjugates, unless the text has made it a part of a name."""
        stem, knows = stem_of(node), self._context.knows
        letters = unicodedata.normalize("NFD", stem.text) if stem else ""
        if not stem or not letters.endswith("\N{COMBINING MACRON}") or not self._habits.is_complex:
            return None
        bare = replace(stem, text=unicodedata.normalize("NFC", letters[:-1]))
        is_mean = stem is node and self._context.last(Range, f"{bare.text}_") and not knows(bare.text)
        if is_mean or knows(label_of(node)):
            return None
        return Call("conj", (self(syntax.substituted(node, {stem: bare})),), span=node.span)

    def _subscripted(self, node: Subscripted) -> Node:
        base, stem = node.base, stem_of(node)
        if isinstance(base, Call) and base.function in ("norm", "inner", "bars"):
            return self._under_form(node, base)
        if is_number(base, 0):
            return base
        whole = self(stem) if stem and stem.text in _ONES_AND_IDENTITIES else base
        if is_number(base, 1) or (stem and isinstance(whole, Call)):
            function = whole.function if isinstance(whole, Call) else "ones"
            return Call(function, self._size(node.subscripts[0]), span=node.span)
        if stem:
            return self._conjugate(node) or self._subscripts.on_a_name(node, stem)
        if (places := self._subscripts.places(node)) is None:
            raise UnreadError("a label below a bracket")
        return replace(node, base=self(base), subscripts=places)

    def _size(self, below: Node) -> tuple[Node, ...]:
        """That in I_n or I_{n×n}. Any other is left to be inferred."""
        if isinstance(below, syntax.Product) and below.factors[-1].spelling == "×":
            below = below.factors[0]
        text = below.text if isinstance(below, Packed | Name) else ""
        is_size = text.isdecimal() or (len(text) == 1 and text not in self._habits.arrays)
        return (word_node(text, below.span),) if is_size else ()

    def _under_form(self, node: Subscripted, measure: Call) -> Node:
        below, inside = node.subscripts[0], replace(measure, arguments=tuple(map(self, measure.arguments)))
        text = below.text if isinstance(below, Packed) else ""
        if text in ("2", "op") and measure.function == "norm":
            return self._spectral_norm(inside)
        if re.fullmatch(r"F|2|[fF]ro(b.*)?|HS|E", text):
            return replace(inside, spelling="F")
        if text in ("*", "tr") and measure.function == "norm":  # the sum of the singular values
            return filled("tr(sqrt(A^H A)) = 0", node.span[1], A=inside.arguments[0])[0].start
        if text and (below.spelling == "word" or text in ("1", "p", "q", "∞")):
            raise UnreadError(f"the norm with the subscript {text}")
        return replace(node, base=inside, subscripts=(self(Name(text, span=below.span) if text else below),))

    def _spectral_norm(self, norm: Call) -> Node:
        """Of a vector it is the Euclidean one. Of a formula that turns out to be a matrix it is not read."""
        [inside] = norm.arguments
        largest = self._is_matrix(inside) and extreme("σ_max", inside, self._context)
        return largest or replace(norm, spelling="2")

    def _is_matrix(self, node: Node) -> bool:
        if name := label_of(node):
            sort = self._context.sort(name)
            return sort == "matrix" or (not sort and name[0].isupper())
        if isinstance(node, syntax.Power):
            return self._is_matrix(node.base)
        is_made_of_its_parts = isinstance(
            node, syntax.Sum | syntax.Product | syntax.Negative | syntax.Transpose
        )
        return is_made_of_its_parts and all(map(self._is_matrix, syntax.children(node)))

    def _product(self, node: syntax.Product) -> Node:
        """A function takes the bracket after it, even where that has a power: f(x)² is (f(x))²."""
        factors: list[Node] = []
        for factor in node.factors:
            bracket = _inside_scripts(factor)
            if factors and isinstance(bracket, Bracket) and self._is_function(factors[-1], bracket):
                call = syntax.Product((factors.pop(), bracket), span=bracket.span)
                factor = syntax.substituted(factor, {bracket: call})
            if (
                factors
                and isinstance(bracket, Bracket)
                and (point := self._gradient_at(factors[-1], bracket))
            ):
                factors.pop()
                factor = syntax.substituted(factor, {bracket: point})
            factors.append(factor)
        if factors == [node]:
            return self._undefined_function(node)
        return self(factors[0]) if len(factors) == 1 else replace(node, factors=tuple(map(self, factors)))

    def _gradient_at(self, head: Node, bracket: Bracket) -> Node | None:
        """In ∂f/∂x (a, b), the bracket has the arguments of f."""
        match head:
            case Call("grad", [function, *unknown]) if self._context.last(Function, label_of(function)):
                if bracket.spelling == "(" and all(map(stem_of, bracket.items)):
                    return replace(
                        head, arguments=(syntax.Product((function, bracket), span=head.span), *unknown)
                    )
        return None

    def _is_function(self, head: Node, bracket: Bracket) -> bool:
        """Nobody writes a product as f(x) or f(x, y), unless f is a matrix."""
        name, context = label_of(head), self._context
        if not name or bracket.spelling != "(":
            return False
        if (
            context.last(Function, name)
            or (name == "E" and not context.knows(name))
            or name[1:] in ("_max", "_min")
        ):
            return True
        if context.last(Definition, name) and all(map(self._is_matrix, (head, *bracket.items))):
            return False
        if len(bracket.items) > 1 and is_number(bracket.items[0], 1):
            return False  # as in γ(1, v)
        is_list = any(isinstance(each, syntax.Run) for each in bracket.items)
        is_plain = len(bracket.items) != 1 or stem_of(bracket.items[0]) or is_list
        return bool(is_plain) and not (is_list and context.sort(name)) and context.sort(name) != "matrix"

    def _undefined_function(self, node: syntax.Product) -> Node:
        name, arguments = application(node) or ("", ())
        if name == "E" and arguments:
            return self(Call("E", arguments, span=node.span))
        values = list(map(self, arguments))
        if len(values) == 1 and (value := extreme(name, values[0], self._context)):
            return value
        if self._context.last(Definition, name) and names_in(*values) <= self._context.behind([name]):
            return Name(name, span=node.span)
        raise UnreadError(f"the function {name} is not defined")

    def _summation(self, node: syntax.Summation) -> Node:
        inner = Names(self._context, self._habits, self._bound | frozenset(summed_letters(node.clause)))
        body, conditions = inner(node.body), tuple(map(inner.limit, node.clause.conditions))
        if not conditions:
            if len(free := free_letters(body) - self._bound) != 1:
                raise UnreadError("a sum that does not say what it runs over")
            conditions = (Packed(*free, span=node.span),)
        upper = node.upper_limit and self.limit(node.upper_limit)
        return replace(node, clause=replace(node.clause, conditions=conditions), upper_limit=upper, body=body)

    def limit(self, node: Node) -> Node:
        """A limit of an index, or a size. Its letters are indices or dimensions, as n_1 may be."""
        if isinstance(node, Unread | Call):
            raise UnreadError(node.reason if isinstance(node, Unread) else f"{written(node)} as a size")
        if label := label_of(node):
            return Name(label, span=node.span, spelling=INDEX if label in self._bound | {"i", "j"} else "")
        return (
            self.limit(node.items[0])
            if isinstance(node, Bracket) and node.items
            else syntax.mapped(node, self.limit)
        )

    def _run(self, node: syntax.Run) -> Node:
        stems = {
            label[:-2] for each in syntax.parts(node.first[0]) if (label := label_of(each)).endswith("_1")
        }

        def item(part: Node) -> Node:
            if isinstance(part, Subscripted) and (stem := stem_of(part)) and stem.text in stems:
                return self._subscripts.in_a_run(part, stem)
            return syntax.mapped(part, item) if names_in(part) & stems else self(part)

        return syntax.mapped(node, item)

    def _call(self, node: Call) -> Node:
        *arguments, last = node.arguments
        if node.function == "given":
            raise UnreadError("a condition after |")
        if node.function == "grad":
            return self._gradient(node)
        if node.function in MOMENTS and arguments and isinstance(last, Call) and last.function == "given":
            given = list(map(label_of, last.arguments))
            if not all(each[:1].isupper() and each not in self._habits.random for each in given):
                raise UnreadError("a conditional expectation")
            return self(replace(node, arguments=tuple(arguments)))  # a matrix that is given is a constant
        node = replace(node, arguments=tuple(map(self, node.arguments)))
        match node:
            case Call("log" | "ln", [Call("exp", [inside], spelling="of a log")]):
                return inside
        return (
            self._spectral_norm(node) if node.function == "norm" and self._habits.has_spectral_norm else node
        )

    def _gradient(self, node: Call) -> Node:
        """∇f(x) is in the first argument of f, and ∇_w f(v) is the gradient at v."""
        function, *unknowns = node.arguments
        name, arguments = application(function) or (label_of(function), ())
        defined = self._context.last(Function, name)
        parameters = defined.parameters if defined else ()
        values = dict(zip(parameters, map(self, arguments), strict=False))
        if not unknowns and not parameters:
            raise UnreadError("a gradient that does not say its variable")
        unknown = self(unknowns[0]) if unknowns else parameters[0]
        point = values.get(unknown, unknown)
        if self._context.last(Definition, label_of(point)):
            raise UnreadError(f"a derivative with respect to {written(point)}, which has a definition")
        for each in sorted(self._context.behind(names_in(self(function))) - names_in(point)):
            is_unread = any(not doubt.in_words for doubt in self._context.all(Doubt, each))
            is_labelled = each.partition("_")[2] == label_of(point) != ""  # as K_t is
            if (is_unread or is_labelled) and not self._context.last(Definition, each):
                raise UnreadError(f"a derivative of {each}, which may depend on {written(point)}")
        if defined and point != unknown and names_in(point) & self._context.behind(names_in(defined.body)):
            raise UnreadError("a gradient at a point that also stands in the function")
        return replace(node, arguments=(self(function), point))


def _with_marks_inside(node: Node) -> Node:
    """Aᵀ_ij is an entry of the transpose. A⁻¹_ij may or may not be one of the inverse."""
    match node:
        case syntax.Transpose(Subscripted(Name() as base, [_, _]) as entry) if (
            _is_entry(entry) and node.spelling != "*"
        ):
            return replace(entry, base=replace(node, operand=base))
        case syntax.Power(Subscripted(Name(), [_, _]) as entry, syntax.Negative()) if _is_entry(entry):
            raise UnreadError(f"{written(node)} may be an entry of an inverse, or the inverse of an entry")
    return node


def _is_entry(node: Subscripted) -> bool:
    return not family_of(node) and not any(isinstance(each, syntax.Slice) for each in node.subscripts)


def _inside_scripts(node: Node) -> Node:
    match node:
        case syntax.Power(inside) | syntax.Transpose(inside) | Subscripted(inside):
            return _inside_scripts(inside)
    return node
