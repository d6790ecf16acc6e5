"""The shape of a formula, given those of its names. On the way it settles what only shapes can tell apart.

So |A| becomes a determinant or a norm, u · v an inner product or a product, and I gets its size.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce

from pcatheory.derivations.documents.formulas.sizes import MisfitError, Sizes, size_node
from pcatheory.derivations.documents.labels import (
    CONSTANT,
    INDEX,
    family_of,
    is_number,
    names_in,
    stem_of,
    summed_letters,
)
from pcatheory.derivations.terms.shapes import SCALAR, Dimension, Shape, stacked
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Call, Name, Node, Number
from pcatheory.reading.formulas.writing import written
from pcatheory.reading.latex.nodes import Bracket, UnreadError

Typed = tuple[Node, Shape]


class Shapes:
    """`ranges` are those of the families, and `limits` the upper limits that sums have put on open ones."""

    def __init__(self, sizes: Sizes, aliases: Mapping[str, Node]) -> None:
        self.sizes, self._aliases = sizes, aliases
        self.of: dict[str, Shape] = {}
        self.ranges: dict[str, list[Dimension]] = {}
        self.limits: list[tuple[Dimension, Dimension]] = []
        self.ones: list[Dimension] = []
        self.identities: list[Dimension] = []
        self.letters: dict[str, Dimension] = {}

    def size(self, node: Node) -> Dimension:
        match node:
            case Number(value) if value.denominator == 1 and value >= 1:
                return int(value)
            case Name(text) if node.spelling != INDEX:
                return self.size(self._aliases[text]) if text in self._aliases else text
            case syntax.Sum(terms):
                return stacked(*map(self.size, terms))
        raise UnreadError(f"the size {written(node)}")

    def relation(self, sides: Sequence[Node]) -> list[Node]:
        self.letters = {}
        return self._alike(sides, "{} cannot be compared with {}")[0]

    def __call__(self, node: Node) -> Typed:
        match node:
            case Name(text):
                return node, SCALAR if node.spelling in (INDEX, CONSTANT) else self.of.get(text, SCALAR)
            case syntax.Negative(operand):
                operand, shape = self(operand)
                return replace(node, operand=operand), shape
            case syntax.Divisor(operand):
                return replace(node, operand=self._scalar(operand, "a divisor")), SCALAR
            case syntax.Sum(terms):
                typed, shape = self._alike(terms, "{} and {} cannot be added")
                return replace(node, terms=tuple(typed)), shape
            case syntax.Product():
                return self._product(node)
            case syntax.Transpose(operand):
                return self._transpose(node, *self(operand))
            case syntax.Power():
                return self._power(node)
            case syntax.Subscripted():
                return self._subscripted(node)
            case syntax.Summation():
                return self._summation(node)
            case Bracket(items):
                return self._matrix(syntax.Matrix((items,), span=node.span, spelling="bracket"))
            case syntax.Matrix():
                return self._matrix(node)
            case Call():
                return self._call(node)
        return node, SCALAR

    def _same(self, first: Shape, second: Shape) -> bool:
        return all(map(self.sizes.match, first, second))

    def _alike(self, nodes: Sequence[Node], complaint: str) -> tuple[list[Node], Shape]:
        """0 takes any shape, and beside a square matrix 1 is the identity."""
        typed = [self(each) for each in nodes]
        shapes = [shape for node, shape in typed if _value(node) not in (0, 1)]
        shape = shapes[0] if shapes else SCALAR
        for place, (node, own) in enumerate(typed):
            if _value(node) == 1 and 1 not in shape:
                one = node.operand if isinstance(node, syntax.Negative) else node
                node, own = self(syntax.substituted(node, {one: Call("eye", (), span=node.span)}))
                typed[place] = node, own
            if _value(node) != 0 and not self._same(shape, own):
                raise MisfitError(complaint, shape, own)
        return [node for node, _ in typed], shape

    def _scalar(self, node: Node, user: str) -> Node:
        node, shape = self(node)
        if shape != SCALAR:
            raise MisfitError(f"{user} must be a scalar, and is {{}}", shape)
        return node

    def _square(self, node: Node, user: str) -> Typed:
        node, shape = self(node)
        if not self.sizes.match(*shape):
            raise MisfitError(f"{user} needs a square matrix, and has {{}}", shape)
        return node, shape

    def _product(self, node: syntax.Product) -> Typed:
        """As in our notation, a row that does not fit may yet start a scalar."""
        factors, waiting = self._factors(self._with_whole_divisor(node)), list[Shape]()
        for place, (factor, shape) in enumerate(factors):
            follows_divisor = place and factors[place - 1][0].spelling == "/ b c"
            if follows_divisor and shape == SCALAR and not isinstance(factor, syntax.Summation | Call):
                raise UnreadError("it is unclear where the divisor after / ends")
            while waiting and (SCALAR in (waiting[-1], shape) or self.sizes.match(waiting[-1][1], shape[0])):
                left = waiting.pop()
                shape = shape if left == SCALAR else left if shape == SCALAR else (left[0], shape[1])
            waiting.append(shape)
        if len(waiting) > 1:
            raise MisfitError("{} cannot be multiplied by {}", *waiting[:2])
        nodes = tuple(factor for factor, _ in factors)
        return replace(node, factors=nodes) if len(nodes) > 1 else nodes[0], waiting[0]

    def _with_whole_divisor(self, node: syntax.Product) -> syntax.Product:
        """Nothing is divided by a row, so in a / uᵀMu the divisor goes on to the column."""
        for start, first in enumerate(node.factors):
            if not (isinstance(first, syntax.Divisor) and isinstance(first.operand, syntax.Transpose)):
                continue
            if first.spelling != "/ b c" or not self._is_a_column(first.operand.operand):
                continue
            for end in range(start + 1, len(node.factors)):
                if self._is_a_column(node.factors[end]):
                    below = syntax.Product(
                        (first.operand, *node.factors[start + 1 : end + 1]), span=first.span
                    )
                    whole = syntax.Divisor(below, span=first.span, spelling=first.spelling)
                    return replace(node, factors=(*node.factors[:start], whole, *node.factors[end + 1 :]))
        return node

    def _is_a_column(self, name: Node) -> bool:
        rows, columns = self(name)[1] if stem_of(name) else SCALAR
        return columns == 1 != rows

    def _factors(self, node: syntax.Product) -> list[Typed]:
        """A dot between two columns makes their inner product."""
        factors: list[Typed] = []
        for place, factor in enumerate(node.factors):
            if not (isinstance(factor, Bracket) and factor.spelling in ("·", "×", "*")):
                factors.append(self(factor))
                continue
            rest = (*factor.items, *node.factors[place + 1 :])
            left = self._product(replace(node, factors=node.factors[:place]))
            if (
                left[1][1] == 1 != left[1][0]
                and (right := self._product(replace(node, factors=rest)))[1][0] != 1
            ):
                if factor.spelling != "·":
                    raise UnreadError(f"{factor.spelling} between vectors")
                if self._same(left[1], right[1]):
                    return [(Call("inner", (left[0], right[0]), span=node.span), SCALAR)]
            factors.append(self(factor.items[0]))
        return factors

    def _transpose(self, node: syntax.Transpose, operand: Node, shape: Shape) -> Typed:
        """(a, b, c)ᵀ is the column that (a, b, c) has already been read as."""
        if isinstance(node.operand, Bracket) and operand.spelling == "list" and shape[1] == 1:
            return operand, shape
        return replace(node, operand=operand), (shape[1], shape[0])

    def _power(self, node: syntax.Power) -> Typed:
        exponent, shape = self(node.exponent)
        if shape != SCALAR:
            raise UnreadError(f"the exponent {written(exponent)}")
        base, shape = self(node.base)
        if shape[1] == 1 != shape[0] and _value(exponent) == 2 and node.base.spelling == "bold":
            return Call("inner", (base, base), span=node.span), SCALAR
        if not self.sizes.match(*shape):
            raise MisfitError("a power or an inverse needs a square matrix, and has {}", shape)
        match exponent.operand if isinstance(exponent, syntax.Negative) else exponent:
            case syntax.Product([count, syntax.Divisor(two)]) as half if is_number(two, 2) and names_in(
                count
            ):
                base = Call("sqrt", (base,), span=node.span)
                exponent = syntax.substituted(exponent, {half: count})
        return replace(node, base=base, exponent=exponent), shape

    def _index(self, node: Node, size: Dimension) -> None:
        """An index has one range. Where it cannot, the notation's reader says so."""
        for part in syntax.parts(node):
            if isinstance(part, Name) and part.spelling == INDEX:
                self.sizes.match(self.letters.setdefault(part.text, size), size)

    def _subscripted(self, node: syntax.Subscripted) -> Typed:
        base, places = node.base, node.subscripts
        if family := family_of(node):
            ranges = self.ranges.setdefault(
                family, [self.sizes.new(f"{family} {k}") for k in range(len(places))]
            )
            if len(ranges) != len(places):
                raise UnreadError(f"{family[:-1]} has {len(ranges)} and {len(places)} subscripts")
            for place, size in zip(places, ranges, strict=True):
                self._index(place, size)
            return node, self.of.get(family, SCALAR)
        if isinstance(base, Name) and base.spelling == CONSTANT:
            size = self.sizes.new()
            for place in places:
                self._index(place, size)
            return node, (size, 1) if base.text == "e" else SCALAR
        if isinstance(base, Call) and base.function in ("norm", "inner"):
            sides, shape = self._alike(base.arguments, "{} cannot be paired with {}")
            form, own = self(places[0])
            if own == SCALAR or not self._same(own, (shape[0], shape[0])):
                raise MisfitError("{} cannot be measured by {}", shape, own)
            return replace(node, base=replace(base, arguments=tuple(sides)), subscripts=(form,)), SCALAR
        base, shape = self(base)
        axes = [axis for axis in (0, 1) if shape[axis] != 1]
        if len(axes) != len(places):
            raise MisfitError(f"{written(node)} does not pick a part of {{}}", shape)
        picked = list(shape)
        for axis, place in zip(axes, places, strict=True):
            self._index(place, shape[axis])
            if not isinstance(place, syntax.Slice):
                picked[axis] = 1
            elif place.ends:
                picked[axis] = self.size(place.ends[-1])
                if _value(place.ends[0]) != 1:
                    raise UnreadError("a range of subscripts that does not start at 1")
        return replace(node, base=base), (picked[0], picked[1])

    def _summation(self, node: syntax.Summation) -> Typed:
        outer, own = self.letters, {letter: self.sizes.new() for letter in summed_letters(node.clause)}
        self.letters = outer | own
        body, shape = self(node.body)
        self.letters = {letter: size for letter, size in self.letters.items() if letter not in own} | outer
        if isinstance(node.upper_limit, Name | Number) and node.upper_limit.spelling != INDEX:
            self.limits += [(size, self.size(node.upper_limit)) for size in own.values()]
        return replace(node, body=body), shape

    def _run(self, node: syntax.Run) -> tuple[Node, Shape, Dimension]:
        """With the shape of an item, and how many there are."""
        (*first, last), shape = self._alike([*node.first, node.last], "a list has both {} and {}")
        members = [each for each in syntax.parts(last) if isinstance(each, syntax.Subscripted)]
        if not members:
            raise UnreadError("dots between things without subscripts")
        count = self.size(members[0].subscripts[-1])
        self.limits += [(self.ranges[family_of(each)][-1], count) for each in members if family_of(each)]
        return replace(node, first=tuple(first), last=last), shape, count

    def _matrix(self, node: syntax.Matrix) -> Typed:
        """Scalars in a bracket make a column, as (t, x) does. Anything else in one stands side by side."""
        if isinstance(first := node.rows[0][0], syntax.Run):
            run, (rows, columns), count = self._run(first)
            is_row = node.spelling == "rows" or (node.spelling == "bracket" and rows != 1)
            shape = (rows, count) if is_row else (count, columns)
            return replace(node, rows=((run,),), spelling="rows" if is_row else "list"), shape
        cells = [[self(each) for each in row] for row in node.rows]
        shapes = [shape for _, shape in cells[0]]
        is_column = SCALAR in shapes and all(columns == 1 for _, columns in shapes)
        if node.spelling == "bracket" and (is_column or all(rows == 1 for rows, _ in shapes)):
            cells = [[cell] for cell in cells[0]]
        is_list = node.spelling == "bracket" and all(shape == SCALAR for row in cells for _, shape in row)
        heights = [self._common(row, 0) for row in cells]
        widths = [self._common(column, 1) for column in zip(*cells, strict=True)]
        rows_of_nodes = tuple(tuple(each for each, _ in row) for row in cells)
        typed = replace(node, rows=rows_of_nodes, spelling="list" if is_list else "rows")
        return typed, (stacked(*heights), stacked(*widths))

    def _common(self, cells: Sequence[Typed], axis: int) -> Dimension:
        def joined(first: Shape, second: Shape) -> Shape:
            if not self.sizes.match(first[axis], second[axis]):
                raise MisfitError("blocks that are {} and {} do not line up", first, second)
            return first

        return reduce(joined, [shape for node, shape in cells if _value(node) != 0] or [SCALAR])[axis]

    def _call(self, node: Call) -> Typed:
        arguments, shape = self._arguments(node)
        function = node.function
        if function == "bars":
            inside = self(node.arguments[0])[1]
            function = "det" if 1 not in inside and self.sizes.match(*inside) else "norm"
        return replace(node, function=function, arguments=tuple(arguments)), shape

    def _arguments(self, node: Call) -> tuple[Sequence[Node], Shape]:
        function, arguments = node.function, node.arguments
        match function:
            case "eye" | "ones":
                size = self.size(arguments[0]) if arguments else self.sizes.new()
                shape = (size, size if function == "eye" else 1)
                (self.ones if function == "ones" else self.identities).append(size)
                return [size_node(each, node.span) for each in shape[: 1 if function == "eye" else 2]], shape
            case "tr" | "det" | "sqrt":
                argument, shape = self._square(arguments[0], function)
                return [argument, *arguments[1:]], shape if function == "sqrt" else SCALAR
            case "inner":
                return self._alike(arguments, "{} cannot be paired with {}")[0], SCALAR
            case "diag":
                return self._diagonal(arguments)
        nodes, shapes = zip(*map(self, arguments), strict=True)
        if function in ("Var", "Cov") and (shapes[0][1], shapes[-1][1]) != (1, 1):
            raise MisfitError("a covariance needs columns, and has {} and {}", shapes[0], shapes[-1])
        if function in ("Var", "Cov"):
            return nodes, (shapes[0][0], shapes[-1][0])
        if function in ("norm", "bars", "E", "conj", "Re", "Im"):
            return nodes, SCALAR if function in ("norm", "bars") else shapes[0]
        if shapes[0] != SCALAR:
            raise UnreadError(f"{'a derivative' if function == 'grad' else function} of a vector or a matrix")
        return nodes, shapes[-1]

    def _diagonal(self, arguments: Sequence[Node]) -> tuple[Sequence[Node], Shape]:
        if isinstance(arguments[0], syntax.Run):
            run, shape, count = self._run(arguments[0])
            if shape != SCALAR:
                raise MisfitError("diag with dots needs scalars, and these are {}", shape)
            return [run], (count, count)
        if len(arguments) > 1:
            nodes, shapes = zip(*(self._square(each, "diag") for each in arguments), strict=True)
            return nodes, (stacked(*(rows for rows, _ in shapes)),) * 2
        node, (rows, columns) = self(arguments[0])
        size = rows if columns == 1 else columns
        return [node], (size, size if 1 in (rows, columns) else 1)


def _value(node: Node) -> object:
    """Of a number, without its sign."""
    inside = node.operand if isinstance(node, syntax.Negative) else node
    return inside.value if isinstance(inside, Number) else None
