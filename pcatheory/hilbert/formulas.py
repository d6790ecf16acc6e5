"""A user's kernel, function and interval as exact sympy expressions. Text is never evaluated."""

import numbers
from collections.abc import Callable
from decimal import Decimal
from typing import Any, TypeAlias

import sympy

from pcatheory._support.arguments import Expression, Scalar
from pcatheory._support.decimals import as_printed
from pcatheory._support.errors import PCAError
from pcatheory.hilbert.domain import out_of_order, two_ends

Formula: TypeAlias = Expression | Scalar
KernelLike: TypeAlias = Formula | Callable[[Any, Any], Any]
FunctionLike: TypeAlias = Formula | Callable[[Any], Any]

s, t = sympy.Dummy("s", real=True), sympy.Dummy("t", real=True)


def read_kernel(kernel: Any, constants: set[Any]) -> Any:
    """A function of two arguments, or an expression in symbols named s and t."""
    return _read(kernel, "the kernel", {"s": s, "t": t}, constants)


def read_function(function: Any, constants: set[Any]) -> Any:
    """A function of one argument, or an expression in a symbol named t, or else in one named s."""
    variable = "s" if _names(function) & {"s", "t"} == {"s"} else "t"
    return _read(function, "the eigenfunction", {variable: t}, constants)


def read_constant(value: Any, name: str) -> Any:
    constant = _expression(value, name)
    if _names(constant) & {"s", "t"}:
        raise PCAError(f"{name} is {constant}, but s and t name the kernel's variables. Use another symbol.")
    return constant


def read_ends(interval: Any) -> tuple[Any, Any]:
    start, end = (read_constant(end, "an end of the interval") for end in two_ends(interval))
    is_ordered = (end - start).is_extended_positive
    if is_ordered and start.is_extended_real:
        return start, end
    if is_ordered is False and start.is_extended_real and end.is_extended_real:
        raise out_of_order(start, end)
    raise PCAError(
        f"the interval ({start}, {end}) is not known to be real and in order. Declare its length positive, "
        "as in (0, Symbol('T', positive=True))."
    )


def _names(expression: Any) -> set[str]:
    return {symbol.name for symbol in getattr(expression, "free_symbols", ())}


def _read(given: Any, name: str, variables: dict[str, Any], constants: set[Any]) -> Any:
    """An expression in other letters would pass for a constant, so it may hold only known `constants`."""
    if callable(given) and (isinstance(given, sympy.Lambda) or not isinstance(given, sympy.Basic)):
        try:
            value = given(*variables.values())
        except Exception as error:
            raise PCAError(
                f"{name} failed on symbols ({type(error).__name__}: {error}). Write it with sympy's "
                "functions, such as sympy.Min, sympy.sin and sympy.Piecewise."
            ) from error
        return _expression(value, name)
    expression = _expression(given, name)
    if expression.free_symbols - constants and not _names(expression) & set(variables):
        letters = ", ".join(variables)
        raise PCAError(
            f"{name} is {expression}, and its variables cannot be told. Write it in symbols named {letters}, "
            f"or as a function: lambda {letters}: …."
        )
    return expression.subs({x: variables[x.name] for x in expression.free_symbols if x.name in variables})


def _expression(value: Any, name: str) -> Any:
    """A float is the decimal that it prints as, so that k − 0.5 is exact."""
    if isinstance(value, sympy.Poly):
        value = value.as_expr()
    if not isinstance(value, sympy.Expr) and isinstance(value, numbers.Complex | Decimal):
        value = _real(value.real) + sympy.I * _real(value.imag)
    if not isinstance(value, sympy.Expr) or value.is_Matrix or isinstance(value, sympy.Lambda):
        raise PCAError(f"{name} must be a number or a sympy expression, not {type(value).__name__}.")
    if value.has(sympy.nan, sympy.zoo):
        raise PCAError(f"{name} is not finite: it is {value}.")
    return value.xreplace({x: _real(x) for x in value.atoms(sympy.Float)})


def _real(number: Any) -> Any:
    if number != number or abs(number) == float("inf"):
        return sympy.Float(float(number))
    return sympy.Rational(*as_printed(number))
