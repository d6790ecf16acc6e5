"""∫ k(s, t) f(t) dt in closed form, taken on each side of the diagonal."""

from functools import reduce
from typing import Any

import sympy
from sympy.core.relational import Relational

from pcatheory.hilbert.formulas import s, t

# c for each (n, w), in a sum of c tⁿ exp(wt).
Terms = dict[tuple[int, Any], Any]
# A power from this one up is left to sympy, and not multiplied out.
LARGE_POWER = 1000


def apply_kernel(kernel: Any, function: Any, start: Any, end: Any) -> Any:
    """The integral as a formula in s, for s inside the interval. It may still hold an `Integral`."""
    below = _on_one_side(kernel, t, s, start, end)
    above = _on_one_side(kernel, s, t, start, end)
    if below == above:
        return integral(below * function, start, end)
    return integral(below * function, start, s) + integral(above * function, s, end)


def integral(integrand: Any, start: Any, end: Any) -> Any:
    """In t. Sums of c tⁿ exp(wt), sines and cosines among them, are done here: sympy takes seconds."""
    terms = _exponential_terms(as_exponentials(integrand))
    if terms is None or not (start.is_finite and end.is_finite):
        return sympy.integrate(integrand, (t, start, end))
    return sympy.Add(*(c * _by_parts(n, sympy.factor(w), start, end) for (n, w), c in terms.items()))


def as_exponentials(expression: Any) -> Any:
    return expression.rewrite([sympy.sin, sympy.cos, sympy.sinh, sympy.cosh], sympy.exp)


def _by_parts(n: int, w: Any, start: Any, end: Any) -> Any:
    """∫ tⁿ exp(wt) dt. If symbols leave open whether w is 0, the answer has both cases."""
    power = (end ** (n + 1) - start ** (n + 1)) / (n + 1)
    if w.is_zero:
        return power
    total = 0
    for j in range(n + 1):
        total = (end**j * sympy.exp(w * end) - start**j * sympy.exp(w * start) - j * total) / w
    return total if w.is_zero is False else sympy.Piecewise((power, sympy.Eq(w, 0)), (total, True))


def _exponential_terms(expression: Any) -> Terms | None:
    """The expression as Σ c tⁿ exp(wt), if it is such a sum."""
    if not expression.has(t):
        return {(0, sympy.S.Zero): expression}
    if expression == t:
        return {(1, sympy.S.Zero): sympy.S.One}
    if isinstance(expression, sympy.exp):
        w = sympy.expand(expression.exp.diff(t))
        is_linear = expression.exp.is_polynomial(t) and not w.has(t)
        return {(0, w): expression.subs(t, 0)} if is_linear else None
    if expression.is_Pow and expression.exp.is_Integer and 0 < expression.exp < LARGE_POWER:
        operands = [expression.base] * expression.exp
    elif expression.is_Add or expression.is_Mul:
        operands = expression.args
    else:
        return None
    parts = [part for part in map(_exponential_terms, operands) if part is not None]
    if len(parts) < len(operands):
        return None
    return reduce(_add if expression.is_Add else _multiply, parts)


def _add(left: Terms, right: Terms) -> Terms:
    return {key: left.get(key, 0) + right.get(key, 0) for key in left | right}


def _multiply(left: Terms, right: Terms) -> Terms:
    rows = ({(n + m, w + v): c * d for (m, v), d in right.items()} for (n, w), c in left.items())
    return reduce(_add, rows)


def _on_one_side(kernel: Any, lower: Any, upper: Any, start: Any, end: Any) -> Any:
    """The kernel where start < lower < upper < end, without the branches that cannot be taken there."""
    p, q, r = (sympy.Dummy(positive=True) for _ in range(3))
    # Each substitution reaches every such pair, so a sign that holds for all positive p, q and r holds there.
    substitutions = [{upper: lower + q}]
    if start.is_finite:
        substitutions.append({lower: start + p, upper: start + p + q})
    length = end - start
    if length.is_finite:
        substitutions.append({lower: start + length * p / (p + q + r), upper: end - length * r / (p + q + r)})

    def sign(expression: Any) -> Any:
        signs = (sympy.sign(sympy.factor(expression.subs(at, simultaneous=True))) for at in substitutions)
        return next((found for found in signs if found in (-1, 0, 1)), None)

    def resolve(node: Any) -> Any:
        if isinstance(node, sympy.Min | sympy.Max):
            beaten = 1 if isinstance(node, sympy.Min) else -1
            return node.func(*(x for x in node.args if all(sign(x - y) != beaten for y in node.args)))
        if isinstance(node, Relational):
            found = sign(node.lhs - node.rhs)
            return node if found is None else node.func(found, 0)
        found = sign(node.args[0])
        if found is None:
            return node
        return found * node.args[0] if isinstance(node, sympy.Abs) else node.func(found)

    branching = (sympy.Min, sympy.Max, sympy.Abs, sympy.sign, sympy.Heaviside, Relational)
    return kernel.replace(lambda node: isinstance(node, branching), resolve)
