"""From a syntax tree to a term: names are looked up, and shapes are checked."""

import re
from fractions import Fraction
from functools import lru_cache

from pcatheory._support.text import counted
from pcatheory.derivations import limits
from pcatheory.derivations.gradients import GradientError, gradient
from pcatheory.derivations.scope import Remarks, Scope
from pcatheory.derivations.terms.idioms import ones
from pcatheory.derivations.terms.operations import (
    Add,
    Determinant,
    Exp,
    Identity,
    Inverse,
    Number,
    Power,
    Product,
    Root,
    Scale,
    Size,
    Symbol,
    Term,
    Trace,
    Written,
    Zero,
    is_integer,
    number,
    total,
)
from pcatheory.derivations.terms.shapes import (
    SCALAR,
    shape_text,
)
from pcatheory.derivations.terms.trees import subterms
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError

_HALF = Fraction(1, 2)


class Reader:
    """Reads expressions in a scope, and gathers their `remarks`."""

    def __init__(self, scope: Scope) -> None:
        self.scope, self.remarks = scope, Remarks()

    def __call__(self, node: syntax.Node) -> Term:
        return self._within_limits(getattr(self, f"_{type(node).__name__.lower()}")(node), node)

    def _within_limits(self, term: Term, node: syntax.Node) -> Term:
        if term.depth > limits.MOST_DEPTH:
            message = (
                f"with its definitions, this is past the limit of {limits.MOST_DEPTH} nested operations."
            )
            raise NotationError(message, node.span)
        if _degree(term) > limits.MOST_DEGREE:
            message = (
                f"multiplied out, this is past the limit of {limits.MOST_DEGREE:,} factors in a product."
            )
            raise NotationError(message, node.span)
        return term

    def whole(self, node: syntax.Node) -> Term:
        """A definition, or one side of a relation."""
        self.note(*self.scope.source.doubts(node.span))
        return self(node)

    def note(self, *notes: str) -> None:
        self.remarks.notes |= dict.fromkeys(notes)

    def square(self, node: syntax.Node, user: str) -> Term:
        term = self(node)
        if term.shape[0] != term.shape[1]:
            raise NotationError(
                f"{user} needs a square matrix, and this is {shape_text(term.shape)}.", node.span
            )
        return term

    def scalar(self, node: syntax.Node, user: str, advice: str = "") -> Term:
        term = self(node)
        if term.shape != SCALAR:
            raise NotationError(
                f"{user} must be a scalar, and this is {shape_text(term.shape)}.{advice}", node.span
            )
        return term

    def _quote(self, node: syntax.Node) -> str:
        return self.scope.source.quote(node.span)

    def _need(self, operand: Term, text: str) -> None:
        if not _is_plainly_positive(operand):
            self.remarks.needs[text] = None

    def _number(self, node: syntax.Number) -> Term:
        name = re.search(r"[eE]\d*", self._quote(node))
        if name and name[0] in self.scope:
            message = (
                f"this could be one number, or a product with {name[0]}. Add a space, or write a power of 10."
            )
            raise NotationError(message, node.span)
        return number(node.value)

    def _name(self, node: syntax.Name) -> Term:
        term, remarks = self.scope.find(node)
        self.remarks.include(remarks)
        return term

    def _negative(self, node: syntax.Negative) -> Term:
        return -self(node.operand)

    def _sum(self, node: syntax.Sum) -> Term:
        return total(alike([self(term) for term in node.terms], node.terms, "added to"))

    def _divisor(self, node: syntax.Divisor) -> Term:
        advice = " Multiply by an inverse, or put the whole divisor in brackets."
        divisor = self.scalar(node.operand, "a divisor", advice)
        self._need(divisor, f"1/{self._quote(node.operand)}")
        return divisor**-1

    def _product(self, node: syntax.Product) -> Term:
        """From the left. A row that does not fit may yet start a scalar, as in A xᵀy, so it waits."""
        waiting: list[tuple[Term, syntax.Node]] = []
        for place, factor in enumerate(node.factors):
            term = self(factor)
            if place and node.factors[place - 1].spelling == "/ b c" and term.shape == SCALAR:
                self.note("a divisor is one factor: a/b c is (a/b) c")
            while waiting and _fit(waiting[-1][0], term):
                left, factor = waiting.pop()
                term = self._within_limits(left * term, node)
            waiting.append((term, factor))
        if len(waiting) > 1:
            (left, _), (right, factor) = waiting[:2]
            shapes = f"{shape_text(left.shape)} cannot be multiplied by {shape_text(right.shape)}."
            if left.shape == right.shape and left.shape[1] == 1:
                shapes += " A dot product is written x^T y."
            raise NotationError(shapes + _on_names(left.shape[1], right.shape[0]), factor.span)
        return waiting[0][0]

    def _transpose(self, node: syntax.Transpose) -> Term:
        term = self(node.operand)
        if term.is_complex and node.spelling == "'":
            raise NotationError("on a complex matrix, ' could mean ^T or ^H. Write one of them.", node.span)
        return term.adjoint() if node.conjugate else term.transpose()

    def _power(self, node: syntax.Power) -> Term:
        base, exponent = self.square(node.base, "a power or an inverse"), self(node.exponent)
        if exponent.dimensions and is_integer(exponent):
            if not _is_plainly_positive(exponent):
                self._need(base, self._quote(node))
            return Power(base, exponent)
        value = _constant(exponent)
        if value is None or value.denominator > 2:
            message = (
                "an exponent is an integer, half of one, or a sum or product of integers and dimensions."
            )
            raise NotationError(message, node.exponent.span)
        if abs(value) > limits.MOST_EXPONENT:
            raise NotationError(f"the limit for an exponent is {limits.MOST_EXPONENT}.", node.exponent.span)
        if value < 0 or value.denominator == 2:
            self._need(base, self._quote(node))
        if value.denominator == 2:
            if base.shape != SCALAR or base.is_complex:
                self.note("only what is Hermitian and ≥ 0 has a root here, and that root is ≥ 0")
            return Root(base) ** value.numerator
        if isinstance(base, Root) and base.is_norm and value % 2 == 0:
            return base.matrix ** (value.numerator // 2)
        return base**value.numerator

    def _matrix(self, node: syntax.Matrix) -> Term:
        if node.spelling == "list" and len(node.rows) == 1:
            message = "square brackets make a list, with commas between its entries. Group with round ones."
            raise NotationError(message, node.span)
        for size in (len(node.rows), len(node.rows[0])):
            self.scope.dimension(syntax.Number(Fraction(size), span=node.span))
        entries = [self.scalar(entry, "an entry") for row in node.rows for entry in row]
        return Written(tuple(entries), len(node.rows[0])) if len(entries) > 1 else entries[0]

    def _call(self, node: syntax.Call) -> Term:
        name, first = node.function, node.arguments[0]
        count = 2 if name in ("ones", "grad") else 1
        if len(node.arguments) != count:
            example = {"ones": ", as in ones(n, 1)", "grad": ", as in grad(f, x)"}.get(name, "")
            raise NotationError(f"{name} takes {counted(count, 'argument')}{example}.", node.span)
        match name:
            case "eye":
                return Identity(self.scope.dimension(first))
            case "ones":
                return ones(self.scope.dimension(first), self.scope.dimension(node.arguments[1]))
            case "tr":
                return Trace(self.square(first, name))
            case "det":
                return Determinant(self.square(first, name))
            case "sqrt":
                return self._power(syntax.Power(first, syntax.Number(_HALF, span=node.span), span=node.span))
            case "norm":
                return self._norm(node)
            case "grad":
                return self._gradient(node)
        return self._hyperbolic(node)

    def _norm(self, node: syntax.Call) -> Term:
        term = self(node.arguments[0])
        if node.spelling == "2" and 1 not in term.shape:
            raise NotationError("a matrix's 2-norm is not available. ‖A‖ is the Frobenius norm.", node.span)
        return Root(term.squared_norm(), is_norm=True)

    def _hyperbolic(self, node: syntax.Call) -> Term:
        angle = self.scalar(node.arguments[0], f"the argument of {node.function}")
        if angle.is_complex:
            self.remarks.needs[f"{self._quote(node)} with a real argument"] = None
        growing = Exp(angle)
        even, odd = growing + growing**-1, growing - growing**-1
        return (
            odd * even**-1
            if node.function == "tanh"
            else number(_HALF) * (odd if node.function == "sinh" else even)
        )

    def _gradient(self, node: syntax.Call) -> Term:
        function, name = self.scalar(node.arguments[0], "what grad differentiates"), node.arguments[1]
        unknown = self(name)
        if not isinstance(unknown, Symbol) or unknown.is_complex:
            raise NotationError(
                "grad's second argument must be a name that is declared, and real.", name.span
            )
        moving = [term for term in subterms(function) if unknown.variable in term.variables]
        if any(each.argument and unknown.variable in each.argument.variables for each in function.variables):
            message = (
                "another name in this function is declared in terms of this one, and cannot be held still."
            )
            raise NotationError(message, name.span)
        if any(isinstance(term, Determinant | Root) for term in moving):
            self.remarks.needs[f"{self._quote(node)} with no determinant, root or norm in it being 0"] = None
        if unknown.shape != SCALAR and (unknown.variable.is_hermitian or unknown.variable.kind == "diagonal"):
            self.note(
                f"grad varies each entry of {self._quote(name)} alone, as in a matrix of no special kind"
            )
        try:
            return gradient(function, unknown)
        except GradientError as error:
            raise NotationError(str(error), node.span) from None


def alike(terms: list[Term], nodes: tuple[syntax.Node, ...], verb: str) -> list[Term]:
    """The terms, which must have one shape. The number 0 takes any."""
    is_zero = [isinstance(term, Number) and not term.value for term in terms]
    shape = next((term.shape for term, zero in zip(terms, is_zero, strict=True) if not zero), SCALAR)
    for term, node, zero in zip(terms, nodes, is_zero, strict=True):
        if term.shape != shape and not zero:
            advice = _on_names(term.shape[0], shape[0]) or _on_names(term.shape[1], shape[1])
            if SCALAR in (shape, term.shape) and shape == shape[::-1] and term.shape == term.shape[::-1]:
                advice = " A multiple of the identity is written a eye(n)."
            raise NotationError(
                f"{shape_text(term.shape)} cannot be {verb} {shape_text(shape)}.{advice}", node.span
            )
    return [term if term.shape == shape else Zero(*shape) for term in terms]


def _fit(left: Term, right: Term) -> bool:
    return SCALAR in (left.shape, right.shape) or left.shape[1] == right.shape[0]


def _on_names(first: object, second: object) -> str:
    differ = first != second and 1 not in (first, second) and str in (type(first), type(second))
    return f" The dimensions {first} and {second} never match." if differ else ""


@lru_cache(maxsize=4096)  # definitions share their parts
def _degree(term: Term) -> int:
    """The most factors in a product, once the term is multiplied out."""
    degrees = [_degree(argument) for argument in term.arguments] or [1]
    if isinstance(term, Power) and isinstance(term.exponent, Number):
        return degrees[0] * int(term.exponent.value)
    return sum(degrees) if isinstance(term, Product | Scale) else max(degrees)


def _constant(term: Term) -> Fraction | None:
    """The value of a signed number or of a ratio of two."""
    if isinstance(term, Number):
        return term.value
    if not isinstance(term, Scale | Inverse) or term.depth > 5:
        return None
    first, last = _constant(term.arguments[0]), _constant(term.arguments[-1])
    if first is None or last is None:
        return None
    return first * last if isinstance(term, Scale) else 1 / first if first else None


def _is_plainly_positive(term: Term) -> bool:
    return all(
        part.shape == SCALAR
        and (
            isinstance(part, Size | Add | Scale | Inverse | Root | Power)
            or (isinstance(part, Number) and part.value > 0)
            or (isinstance(part, Symbol) and part.variable.kind == "inner_product")
        )
        for part in subterms(term)
    )
