"""Checking a claimed eigenpair of a kernel, by symbolic integration."""

from __future__ import annotations  # so that `help` shows the short names of the types

import numbers
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

import sympy
from sympy.core.evalf import PrecisionExhausted

from pcatheory._support.arguments import Real
from pcatheory._support.errors import PCAError
from pcatheory._support.errors import UndecidedError as UndecidedError
from pcatheory.core.certificate import Certificate
from pcatheory.hilbert.domain import IntervalLike
from pcatheory.hilbert.formulas import (
    Formula,
    FunctionLike,
    KernelLike,
    read_constant,
    read_ends,
    read_function,
    read_kernel,
    s,
    t,
)
from pcatheory.hilbert.integrals import apply_kernel, as_exponentials, integral
from pcatheory.hilbert.timeout import OutOfTime, time_limit

EQUATION = "∫ k(s, t) f(t) dt = λ f(s) on the interval"
NORM = "0 < ∫ |f|² < ∞"

_TRIAL_VALUES = [*map(sympy.Integer, (1, 2, 0, -1, 3, -2)), sympy.Rational(1, 3), sympy.sqrt(2), sympy.I]
_MOST_TRIALS = 12
# A number is certainly not 0 if its values at these two precisions agree to so many digits.
_PRECISIONS, _AGREED_DIGITS = (20, 40), 10
# If the two sides agree to so many digits, the likely fault is a rounded constant, and the verdict says so.
_CLOSE_DIGITS = 3

Values = dict[Any, Any]


def verify_eigenpair(
    kernel: KernelLike,
    eigenvalue: Formula,
    eigenfunction: FunctionLike,
    interval: IntervalLike,
    *,
    seconds: Real = 20,
) -> Certificate:
    """Whether ∫ k(s, t) f(t) dt = λ f(s), for an f in L² that is not 0, and for all values of any symbols.

    A claim holds by an identity, and fails by a counterexample. A symbol stands for every value that its
    declaration allows. A float is read as the decimal that it prints as, so write `sympy.pi`, not `np.pi`.

    Parameters
    ----------
    kernel
        k: a function of two sympy symbols, or an expression in symbols named s and t.
    eigenvalue
        λ: a number or an expression.
    eigenfunction
        f: a function of one sympy symbol, or an expression in a symbol named t. It need not have norm 1.
    interval
        The two ends, the smaller first, or a sympy `Interval`. They may be infinite, or hold symbols.
    seconds
        How much processor time sympy may take.

    Returns
    -------
    Certificate
        It is true in an `if` when the claim holds. Otherwise it names the first failure, and where it is.

    Raises
    ------
    UndecidedError
        If neither an identity nor a counterexample is found in time. That does not make the claim false.

    Examples
    --------
    >>> k = sympy.Symbol("k", integer=True, positive=True)
    >>> omega = (k - sympy.S.Half) * sympy.pi
    >>> bool(verify_eigenpair(sympy.Min, 1 / omega**2, lambda t: sympy.sin(omega * t), (0, 1)))
    True
    """
    if not isinstance(seconds, numbers.Real) or not float(seconds) > 0:
        raise PCAError(f"seconds must be a positive number, not {seconds!r}.")
    value = read_constant(eigenvalue, "the eigenvalue")
    ends = read_ends(interval)
    constants = sympy.Tuple(value, *ends).free_symbols
    claim = _Claim(read_kernel(kernel, constants), value, read_function(eigenfunction, constants), *ends)
    claim.check_symbols()
    return _decide(claim, seconds)


def _decide(claim: _Claim, seconds: Real) -> Certificate:
    """One undecided check does not end it, since the next may still fail."""
    checks: dict[str, bool] = {}
    reason = None
    try:
        with time_limit(float(seconds)):
            for statement, check in ((EQUATION, claim.equation), (NORM, claim.norm)):
                try:
                    fault = check()
                except UndecidedError as error:
                    reason = reason or str(error)
                    continue
                if fault is not None:
                    return Certificate(checks | {statement + fault: False})
                checks[statement] = True
    except OutOfTime:
        reason = f"sympy did not finish within seconds={seconds}"
    if reason:
        raise UndecidedError(
            f"undecided, which is not false: {reason}. For numeric evidence, use karhunen_loeve."
        )
    return Certificate(checks)


@dataclass(frozen=True)
class _Claim:
    """Each check returns None if it holds, or else words for where it fails."""

    kernel: Any
    eigenvalue: Any
    function: Any
    start: Any
    end: Any

    @property
    def symbols(self) -> list[Any]:
        return sorted(sympy.Tuple(*vars(self).values()).free_symbols - {s, t}, key=str)

    def check_symbols(self) -> None:
        """Mistakes that would otherwise come out as a false claim."""
        if self.eigenvalue.is_infinite:
            raise PCAError(f"the eigenvalue is not finite: it is {self.eigenvalue}.")
        named = [symbol.name for symbol in self.symbols] + ["s", "t"]
        if repeated := [name for name in named if named.count(name) > 1]:
            raise PCAError(
                f"the name {min(repeated)} stands for two different things. Declare each symbol once, and "
                "keep s and t for the variables."
            )

    def equation(self) -> str | None:
        image = _closed_form(apply_kernel(self.kernel, self.function, self.start, self.end))
        residual = image - self.eigenvalue * self.function.subs(t, s)
        if not _is_zero(residual):
            fault = self._counterexample(residual, image)
            if fault is not None:
                return fault
            if sympy.simplify(residual) != 0:
                raise UndecidedError(f"the two sides differ by {_text(residual)}, which may or may not be 0")
        for power in sorted(sympy.Tuple(image, self.eigenvalue).atoms(sympy.Pow), key=str):
            if power.exp.is_negative and not power.has(s) and sympy.factor(power.base).is_zero is not False:
                raise UndecidedError(f"it holds unless {_text(power.base)} = 0, which the symbols may allow")
        return None

    def norm(self) -> str | None:
        norm = _closed_form(integral(self.function * sympy.conjugate(self.function), self.start, self.end))
        if sympy.expand(norm).is_positive or (not norm.free_symbols and _is_nonzero(norm)):
            return None
        for values in self._trials():
            found = norm.xreplace(values)
            if found.is_infinite or (not _is_nonzero(found) and _is_zero(found)):
                return _where(values)
        if sympy.simplify(norm).is_positive:
            return None
        raise UndecidedError(f"∫ |f|² is {_text(norm)}, which may or may not be positive and finite")

    def _counterexample(self, residual: Any, image: Any) -> str | None:
        """Words for a place where the two sides of the equation differ, if one is found."""
        for values in self._trials():
            if self.eigenvalue.xreplace(values).is_infinite:
                return _where(values)
            for point in _inner_points(self.start.xreplace(values), self.end.xreplace(values)):
                at = values | {s: point}
                gap = residual.xreplace(at)
                if _is_nonzero(gap):
                    return _where(at) + _if_close(gap, image.xreplace(at))
        return None

    def _trials(self) -> Iterator[Values]:
        """Simple values of the symbols, among those that their declarations allow."""
        allowed = [
            [value for value in _TRIAL_VALUES if sympy.check_assumptions(value, symbol)]
            for symbol in self.symbols
        ]
        for values in islice(product(*allowed), _MOST_TRIALS):
            yield dict(zip(self.symbols, values, strict=True))


def _closed_form(result: Any) -> Any:
    if unevaluated := result.atoms(sympy.Integral):
        raise UndecidedError(f"sympy cannot integrate {_text(min(unevaluated, key=str).function)}")
    return result


def _inner_points(start: Any, end: Any) -> list[Any]:
    steps = [sympy.Rational(n, 7) for n in (1, 3, 6)]
    if start.is_finite and end.is_finite:
        return [start + (end - start) * step for step in steps]
    if start.is_finite:
        return [start + step for step in steps]
    if end.is_finite:
        return [end - step for step in steps]
    return steps


def _is_nonzero(number: Any) -> bool:
    """Only if its leading digits are certain: they stay when the precision is doubled."""
    try:
        rough, fine = (number.evalf(digits, strict=True) for digits in _PRECISIONS)
    except PrecisionExhausted:
        return False
    return bool(fine.is_number and fine.is_finite and abs(rough - fine) < abs(fine) / 10**_AGREED_DIGITS)


def _is_zero(expression: Any) -> bool:
    """By multiplying out over one denominator, which is quick, and finds most identities."""
    numerator, _ = sympy.together(as_exponentials(expression)).as_numer_denom()
    return bool(sympy.expand(numerator) == 0)


def _where(values: Values) -> str:
    return f" (not at {', '.join(f'{x.name} = {value}' for x, value in values.items())})" if values else ""


def _if_close(gap: Any, side: Any) -> str:
    """A true pair fails if it is typed with np.pi, or with a rounded eigenvalue."""
    size, beside = abs(gap.evalf(20)), abs(side.evalf(20))
    if not (beside.is_comparable and size * 10**_CLOSE_DIGITS < beside):
        return ""
    return f", but only by {size.evalf(2)!s}: if a constant is rounded, write it exactly, as sympy.pi"


def _text(expression: Any) -> str:
    text = str(expression.xreplace({s: sympy.Symbol("s"), t: sympy.Symbol("t")}))
    return text if len(text) <= 120 else text[:120] + "…"
