"""From users' numbers and sympy expressions to exact scalars. The field grows to hold what it reads."""

from math import prod
from typing import Any

import numpy as np
import sympy
from flint import fmpq

from pcatheory._support.decimals import as_printed
from pcatheory._support.errors import PCAError, TooLargeError, UndecidedError
from pcatheory.exact import limits
from pcatheory.exact.algebra import angles
from pcatheory.exact.algebra.balls import BITS, ball, working_precision
from pcatheory.exact.algebra.factorization import factor
from pcatheory.exact.algebra.generators import (
    IMAGINARY,
    Conjugates,
    Free,
    InverseRoot,
    Root,
    SquareRoot,
    conjugate,
    imaginary_part,
    is_real,
    real_part,
)
from pcatheory.exact.algebra.polynomials import as_polynomial
from pcatheory.exact.algebra.scalars import (
    Generator,
    Number,
    Scalar,
    closure,
    evaluate,
    generators_in,
    generators_of,
)
from pcatheory.exact.algebra.squares import root_in_field
from pcatheory.exact.output.expressions import generator_expression
from pcatheory.exact.signs.facts import Facts

_PARTS = {sympy.re: real_part, sympy.im: imaginary_part, sympy.conjugate: conjugate}


class Field:
    """Each root in `tower` is irreducible over those before it, so that 0 has only one form.

    An entry that does not fit is carried along as it is. That is enough to multiply matrices, but not to
    decide a rank or a sign, and `flaw` then says why.
    """

    def __init__(self) -> None:
        self.facts = Facts()
        self.tower: list[Generator] = []
        self.angles = angles.Angles(self._adjoin)
        self.symbols: set[Any] = set()
        self.flaw: str | None = None
        self._known: dict[Any, Scalar] = {}
        self._square_roots: dict[Any, Scalar] = {}

    def read(self, entry: Any) -> Scalar:
        if isinstance(entry, sympy.Basic):
            return self.parse(entry)
        if isinstance(entry, complex | np.complexfloating) or hasattr(entry, "_mpc_"):
            return self.read(entry.real) + self.read(entry.imag) * IMAGINARY.scalar
        return fmpq(*as_printed(entry))

    def parse(self, expression: Any) -> Scalar:
        if expression.is_Rational or expression.is_Float:
            return fmpq(*as_printed(expression))
        if expression not in self._known:
            self._known[expression] = self._parse(expression)
        return self._known[expression]

    def remember(self, scalar: Scalar) -> None:
        """So that a result that is handed back, such as scores, is read as the same generators."""
        for generator in closure(generators_of(scalar)):
            if isinstance(generator, Root) or (isinstance(generator, SquareRoot) and generator.below):
                # sympy may have taken a factor out of the root.
                factors = sympy.Mul.make_args(generator_expression(generator))
                *outside, root = sorted(factors, key=_nesting)
                if root not in self._known and all(factor.is_number for factor in outside):
                    self._known[root] = generator.scalar / self.parse(sympy.Mul(*outside))

    def _parse(self, expression: Any) -> Scalar:
        if expression is sympy.I:
            return IMAGINARY.scalar
        if expression.is_Symbol:
            return self._symbol(expression)
        if expression.is_Add:
            return sum(map(self.parse, expression.args))
        if expression.is_Mul:
            return prod(map(self.parse, expression.args))
        if type(expression) in _PARTS:
            return _PARTS[type(expression)](self.parse(expression.args[0]))
        if isinstance(expression, sympy.Abs):
            return self._power(expression, sympy.S.One)
        if expression.is_Pow and expression.exp.is_Rational and expression.exp.q <= 2:
            return self._power(*expression.args)
        if isinstance(expression, sympy.exp) and (angle := expression.args[0] / sympy.I).is_real:
            return self.parse(sympy.cos(angle) + sympy.I * sympy.sin(angle))
        if isinstance(expression, angles.FUNCTIONS) and expression.free_symbols:
            return self._angle(expression)
        if expression is sympy.pi:  # transcendental, so it behaves as a symbol does
            return Free(expression).scalar
        if not expression.free_symbols and expression.is_real and expression.is_algebraic:
            return self._algebraic(expression)
        return self._carried(expression)

    def _symbol(self, symbol: Any) -> Scalar:
        if not symbol.is_complex:
            raise PCAError(
                f"the symbol {symbol} must be declared real, positive or complex, as in "
                f"Symbol('{symbol}', real=True)."
            )
        self.symbols.add(symbol)
        limits.require(len(self.symbols), limits.MOST_SYMBOLS, "the number of symbols")
        return _free(symbol)

    def _power(self, base: Any, exponent: Any) -> Scalar:
        limits.require(abs(exponent.p), limits.MOST_POWER, "an exponent")
        if isinstance(base, sympy.Abs) and exponent.q == 1:
            inside = self.parse(base.args[0])
            value, exponent = inside * conjugate(inside), exponent / 2
        else:
            value = self.parse(base)
        if not value and exponent < 0:
            raise PCAError(f"an entry divides by {base}, which is 0.")
        if exponent.q == 2 and not is_real(value):
            return self._carried(base**exponent)
        if exponent < 0 and not self.facts.settled:
            self.facts.require_nonzero(value * conjugate(value))
        if exponent.q == 2:
            value = self.adjoin_square_root(value)
        return value ** int(exponent.p)

    def adjoin_square_root(self, radicand: Scalar) -> Scalar:
        try:
            sign = self.facts.weak_sign(radicand)
        except UndecidedError:
            self.facts.nonnegative.append(self.facts.simplified(radicand))
            sign = 1
        if sign == 0:
            return fmpq(0)
        if sign < 0:
            return self.adjoin_square_root(-radicand) * IMAGINARY.scalar
        parts = self._factor([-radicand, fmpq(0), fmpq(1)])
        if len(parts) == 2:  # it is in the field already
            return parts[0][0] * self.facts.weak_sign(parts[0][0])
        return self._adjoin(SquareRoot(radicand))

    def _algebraic(self, number: Any) -> Scalar:
        """Any other real algebraic number: find which factor of its polynomial it is a root of."""
        order = prod(power.exp.q for power in number.atoms(sympy.Pow) if power.exp.is_Rational)
        limits.require(order, limits.MOST_ROOT_ORDER, "the order of a root")
        descending = sympy.minimal_polynomial(number, polys=True).monic().all_coeffs()
        minimal = [self.parse(coefficient) for coefficient in reversed(descending)]
        limits.require(len(minimal) - 1, limits.MOST_ROOT_DEGREE, f"the degree of {number}")
        parts, everything = self._factor(minimal), Conjugates(minimal, minimal)
        for bits in BITS:
            with working_precision(bits):
                near = Free(number).ball()
                places = [k for k, root in enumerate(everything.balls()) if root.overlaps(near)]
                fitting = [part for part in parts if evaluate(map(ball, part), near).contains(0)]
            if len(places) == len(fitting) == 1:
                break
        [part], [place] = fitting, places
        return -part[0] if len(part) == 2 else self._adjoin(Root(Conjugates(part, minimal), place, number))

    def _angle(self, function: Any) -> Scalar:
        phase, angle = function.args[0].as_independent(*function.free_symbols, as_Add=True)
        if phase and not isinstance(function, sympy.exp):  # as in cos(θ + π/3)
            rest = sympy.Dummy()
            return self.parse(sympy.expand_trig(function.func(rest + phase)).xreplace({rest: angle}))
        for symbol in function.free_symbols:
            self.parse(symbol)
        try:
            return self.angles.parse(function) or self._carried(function)
        except TooLargeError as error:
            self.flaw = self.flaw or str(error)
            return self._carried(function)

    def _carried(self, expression: Any) -> Scalar:
        for symbol in expression.free_symbols:
            self.parse(symbol)
        if not expression.free_symbols and not expression.is_real:
            real, imaginary = expression.as_real_imag()
            if not (real.has(sympy.re) or imaginary.has(sympy.im)):
                return self.parse(real) + self.parse(imaginary) * IMAGINARY.scalar
        self.flaw = self.flaw or (
            f"the exact layer cannot tell when an expression in {expression} is 0. "
            "Put a symbol or a decimal in its place, or use the numeric layer."
        )
        return _free(expression)

    def _factor(self, polynomial: list[Scalar]) -> list[Any]:
        known = generators_in(polynomial).union(self.tower)
        if self._degree(known) > limits.MOST_FIELD_DEGREE:
            self._flag_degree()
            return [as_polynomial(polynomial)]
        return [part for part, _ in factor(as_polynomial(polynomial), known)]

    def _adjoin(self, root: Generator) -> Scalar:
        self.tower.append(root)
        if self._degree(self.tower) > limits.MOST_FIELD_DEGREE:
            self._flag_degree()
        return root.scalar

    def _degree(self, generators: Any) -> int:
        return prod(generator.degree or 1 for generator in generators if generator is not IMAGINARY)

    def _flag_degree(self) -> None:
        self.flaw = self.flaw or (
            "too large for the exact layer: the surds make a field of degree over "
            f"{limits.MOST_FIELD_DEGREE}, which is the limit. Use the numeric layer, numeric.pca, with "
            "digits= if float64 is not enough."
        )

    def square_root(self, radicand: Scalar) -> Scalar:
        """√r for a result, where r ≥ 0. Nothing is decided from it, so it need not join the tower."""
        if (outside := self.facts.square_factor(radicand)) != 1:
            return outside * self.square_root(radicand / outside**2)
        if not isinstance(radicand, Number) and (root := root_in_field(radicand, [])) is not None:
            return root
        return self._once(SquareRoot, radicand)

    def inverse_square_root(self, radicand: Scalar) -> Scalar:
        if isinstance(radicand, Number):
            return self._once(InverseRoot, radicand)
        return self.square_root(1 / radicand)

    def _once(self, kind: type[SquareRoot], radicand: Scalar) -> Scalar:
        key = (kind, frozenset(generators_of(radicand)), radicand)
        if key not in self._square_roots:
            self._square_roots[key] = kind(radicand).scalar
        return self._square_roots[key]


def _nesting(factor: Any) -> int:
    """An order in which a rational comes first, and the most deeply nested root last."""
    if factor.is_Pow:
        return len(factor.base.args) + 1
    return 0 if factor.is_Rational else 1


def _free(expression: Any) -> Scalar:
    if expression.is_real:
        return Free(expression).scalar
    parts = [Free(part).scalar if part != 0 else 0 for part in (sympy.re(expression), sympy.im(expression))]
    return parts[0] + parts[1] * IMAGINARY.scalar
