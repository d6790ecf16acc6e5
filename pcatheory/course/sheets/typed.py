"""One typed answer as numbers. The text is parsed, and never executed."""

import cmath
import re
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.reading.formulas import parse_expression, syntax
from pcatheory.reading.quotes import quote

LONGEST_ANSWER = 300
# Answers are small, and floats must stay far from the ends of their range.
_LARGEST = 1e30

# What students type, and what the grammar calls it.
_SPELLINGS = {
    r",? and\b": ",",
    r"(^|[,;(\[\n]|\d ) *[^\W\d](\w|\(t\))* *[=≈]": r"\1",  # the names in "λ₁ = 6, λ₂ = 1"
    r"^\s*[=≈~]|(?<=[\d)\]])[.,;]\s*$": "",
    r"(?i)sqrt *(?=\d)": "√",
    r"(?i)sqrt": "sqrt",
    r"(?<![A-Za-z])([iIj])(?=sqrt|\d)": r"\1*",
    r"(?<=\d)\.(?![\d.])": ".0",
    r" *%": "/100",
    r"[‐‑‒—﹣－]": "-",
    r"[{⟨〈<]": "[",
    r"[}⟩〉>]": "]",
    r"(?<=[,;(\[])\s*\n|\n\s*(?=[,;)\]])": "",
    r"\n": ";",
    r"[,;] *(?=\])": "",
}
# As in MATLAB, "1 -2" is two entries, and "1 - 2" is one.
_GAP = re.compile(r"(?<=[\w\0])\s+(?=[-−–+]?[\w\0√.])")
_GROUP = re.compile(r"([(\[])([^()\[\]]*)([)\]])")
_ASIDE = re.compile(r"\0(\d+)\0")


def example(shape: tuple[int, ...]) -> str:
    """What to type, in words that give nothing away."""
    if len(shape) == 2:
        return "a 2×2 matrix, row by row, as in [[a, b], [c, d]]"
    return f"{shape[0]} numbers, as in ({', '.join('abc'[: shape[0]])})" if shape else "one number"


def read_answer(text: str, shape: tuple[int, ...], *, is_polynomial: bool = False) -> Array:
    """A number, vector or matrix of that shape. A polynomial a + bt gives (a, b).

    >>> read_answer("(1/2) [2 −4; 6i √4]", (2, 2)).tolist()
    [[(1+0j), (-2+0j)], [3j, (1+0j)]]
    """
    if len(text) > LONGEST_ANSWER:
        raise PCAError(f"it is longer than the limit of {LONGEST_ANSWER} characters.")
    try:
        plain = _respelled(text)
        is_formula = is_polynomial and re.search("(?<![A-Za-z])t", plain)
        tree = _parse(plain, by_spaces=bool(shape) and not is_formula and "," not in plain)
        value = _coefficients(tree) if is_formula else _value(tree, {}).squeeze()
        if value.shape != shape:
            size = "×".join(map(str, value.shape))
            raise PCAError(f"it has {size} entries." if size else "it is one number.")
    except PCAError as error:
        comma = " If a comma marks decimals, use a point: 0.5, not 0,5." if re.search(r"\d,\d", text) else ""
        wanted = "a polynomial, as in a + b t" if is_polynomial else example(shape)
        raise PCAError(f"{error}{comma} Write {wanted}.") from None
    return value


def _respelled(text: str) -> str:
    for pattern, replacement in _SPELLINGS.items():
        text = re.sub(pattern, replacement, text)
    return text.strip()


def _parse(text: str, *, by_spaces: bool) -> syntax.Node:
    if "=" in text or "≈" in text:
        raise PCAError("it holds a calculation, where only the result belongs.")
    if "\\" in text or "$" in text:
        raise PCAError("LaTeX is not read: type 1/2 and sqrt(5).")
    if "\0" in text:
        raise PCAError("it holds a control character.")
    listed = _with_commas(text, by_spaces=by_spaces)
    try:
        return parse_expression(listed)
    except PCAError as error:  # past its first sentence, the parser speaks of derivations
        cause = re.split(r"\.\s", str(error).removeprefix("line 1: "))[0]
        if "divisor" in cause:
            cause += ": use brackets, as in (1/2) i or 1/(2 i)"
        raise PCAError(f"{cause}.") from None


def _with_commas(text: str, *, by_spaces: bool) -> str:
    """Rewrites [1 2; 3 4] as [(1, 2), (3, 4)], from the innermost brackets out."""
    groups: list[str] = []

    def set_aside(group: re.Match[str]) -> str:
        opening, body, closing = group.groups()
        # In "1/3 (1 2)", what stands before the list is its factor, and not an entry.
        has_factor = sum("," in groups[int(k)] for k in _ASIDE.findall(body)) == 1
        rows = [_GAP.sub(",", row) if by_spaces and not has_factor else row for row in body.split(";")]
        body = rows[0] if len(rows) == 1 else ",".join(f"({row})" for row in rows)
        groups.append(opening + restored(body) + closing)
        return f"\0{len(groups) - 1}\0"

    def restored(part: str) -> str:
        return _ASIDE.sub(lambda mark: groups[int(mark[1])], part)

    while _GROUP.search(text):
        text = _GROUP.sub(set_aside, text)
    if re.search(r"[][()]", text):
        raise PCAError("a bracket has no partner.")
    return restored(_GROUP.sub(set_aside, f"({text})"))


def _coefficients(tree: syntax.Node) -> Array:
    """Two values fix a line, and two more at unlikely places confirm that it is one."""
    places = np.array([0, 1, cmath.pi, -cmath.e])
    values = np.array([_scalar(tree, {"t": place}) for place in places])
    if not np.allclose(
        values, values[0] + (values[1] - values[0]) * places, rtol=0, atol=1e-9 * abs(values).max()
    ):
        raise PCAError("it is not of degree 1 in t.")
    return np.array([values[0], values[1] - values[0]])


def _scalar(node: syntax.Node, names: dict[str, Any]) -> complex:
    value = _value(node, names)
    if value.size > 1:
        raise PCAError("a list stands where one number belongs.")
    return complex(value.item())


def _value(node: syntax.Node, names: dict[str, Any]) -> Array:
    try:
        value = np.array(_evaluate(node, names), complex)
    except ZeroDivisionError:
        raise PCAError("it divides by 0.") from None
    except OverflowError:
        value = np.array(np.inf)
    if not all(entry == 0 or 1 / _LARGEST <= abs(entry) <= _LARGEST for entry in value.flat):
        raise PCAError("a number in it is too large or too small.")
    return value


def _evaluate(node: syntax.Node, names: dict[str, Any]) -> Any:
    match node:
        case syntax.Number(value):
            return float(value)
        case syntax.Name("i" | "I" | "j"):
            return 1j
        case syntax.Name(name):
            if name not in names:
                raise PCAError(f"{quote(name)} is not a number.")
            return names[name]
        case syntax.Negative(operand):
            return 0 - _value(operand, names)  # -0.0 would pick the other square root
        case syntax.Divisor(operand):
            return 1 / _scalar(operand, names)
        case syntax.Power(base, exponent):
            return _scalar(base, names) ** _scalar(exponent, names)
        case syntax.Call("sqrt", (operand,)):
            return cmath.sqrt(_scalar(operand, names))
        case syntax.Transpose(operand, conjugate):
            return _value(operand, names).conj().T if conjugate else _value(operand, names).T
        case syntax.Sum(terms):
            return _stacked(terms, names, "its terms differ in shape.").sum(0)
        case syntax.Matrix(rows):
            return _rows(rows, names)
        case syntax.Product(factors):
            return _product([_value(factor, names) for factor in factors])
        case syntax.Run() | syntax.Subscripted() | syntax.Summation():
            raise PCAError("it holds dots, a subscript or a sum, where only numbers belong.")
    raise PCAError("the only function that an answer may use is sqrt.")


def _stacked(nodes: tuple[syntax.Node, ...], names: dict[str, Any], complaint: str) -> Array:
    values = [_value(node, names).squeeze() for node in nodes]
    if len({value.shape for value in values}) > 1:
        raise PCAError(complaint)
    return np.array(values)


def _rows(rows: tuple[tuple[syntax.Node, ...], ...], names: dict[str, Any]) -> Array:
    entries = _stacked(sum(rows, ()), names, "its rows differ in length.")
    return entries.reshape(len(rows), -1, *entries.shape[1:]).squeeze()


def _product(factors: list[Array]) -> Array:
    if sum(factor.size > 1 for factor in factors) > 1:
        raise PCAError("two lists stand side by side. Put a comma between rows, and multiply products out.")
    result = np.array(1 + 0j)
    with np.errstate(all="ignore"):  # the caller refuses what overflows
        for factor in factors:
            result = result * factor
    return result
