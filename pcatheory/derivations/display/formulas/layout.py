"""Putting formulas together: sums, products, fractions, powers and arrays.

TeX breaks a line inside plain brackets, but not inside a fraction, a root or an array. So the long ones of
those are written as they are in text.
"""

from collections.abc import Sequence
from itertools import groupby

from pcatheory._support.text import superscript
from pcatheory.derivations.display.typeset import Level, Typeset, fill, joined

_LONGEST_UNBROKEN, _MOST_COLUMNS = 50, 10


def added(parts: Sequence[Typeset]) -> Typeset:
    if len(parts) == 1:
        return parts[0]
    return joined(" ", " ", [parts[0], *map(signed, parts[1:])]).at(Level.SUM)


def signed(part: Typeset) -> Typeset:
    """As it stands after another summand."""
    if part.text.startswith("−"):
        return Typeset(f"− {part.text[1:]}", f"- {part.latex[1:]}", Level.SUM)
    return fill("+ %s", "+ %s", part).at(Level.SUM)


def negated(part: Typeset) -> Typeset:
    return fill("−%s", "-%s", part.at_least(Level.OPEN)).at(Level.SUM)


def multiplied(parts: Sequence[Typeset]) -> Typeset:
    if len(parts) == 1:
        return parts[0]
    closed = [*(each.at_least(Level.PRODUCT) for each in parts[:-1]), parts[-1].at_least(Level.OPEN)]
    text = "".join(each.text if each.text.endswith(("ᵀ", "ᴴ")) else f"{each.text} " for each in closed)
    latex = r"\,\allowbreak " if len(text) > _LONGEST_UNBROKEN else r"\,"
    level = min(Level.PRODUCT, closed[-1].level)
    return Typeset(text.rstrip(), latex.join(each.latex for each in closed), level)


def with_powers(parts: Sequence[Typeset]) -> list[Typeset]:
    runs = ((part, len(list(run))) for part, run in groupby(parts))
    return [part if count == 1 else power(part, count) for part, count in runs]


def divided(above: Typeset, below: Typeset) -> Typeset:
    slanted = fill("%s/%s", "%s/%s", above.at_least(Level.PRODUCT), below.at_least(Level.POWER))
    if len(slanted.text) > _LONGEST_UNBROKEN or above.level == Level.PRODUCT or r"\frac" in slanted.latex:
        return slanted.at(Level.OPEN)
    return Typeset(slanted.text, rf"\frac{{{above.latex}}}{{{below.latex}}}", Level.OPEN)


def raised(base: Typeset, text: str, latex: str) -> Typeset:
    base = base.at_least(Level.ATOM)
    return Typeset(base.text + text, f"{base.latex}^{{{latex}}}", Level.POWER)


def power(base: Typeset, exponent: int) -> Typeset:
    return raised(base, superscript(exponent).replace("-", "⁻"), str(exponent))


def marked(base: Typeset, is_transposed: bool, is_conjugated: bool, is_scalar: bool = False) -> Typeset:
    if not is_conjugated:
        return raised(base, "ᵀ", r"\mathsf{T}") if is_transposed else base
    return raised(base, "ᴴ", r"\mathsf{H}") if is_transposed or is_scalar else called("conj", base)


def called(function: str, *arguments: Typeset) -> Typeset:
    return fill(f"{function}(%s)", rf"\operatorname{{{function}}}(%s)", joined(", ", ", ", arguments))


def root(inner: Typeset) -> Typeset:
    text = f"√{inner.text}" if inner.text.isalnum() and inner.level == Level.ATOM else f"sqrt({inner.text})"
    is_long = len(inner.text) > _LONGEST_UNBROKEN
    latex = f"({inner.latex})^{{1/2}}" if is_long else rf"\sqrt{{{inner.latex}}}"
    return Typeset(text, latex, Level.POWER if is_long or text.startswith("√") else Level.ATOM)


def norm(inner: Typeset) -> Typeset:
    return fill("‖%s‖", r"\lVert %s\rVert", inner)


def array(rows: Sequence[Sequence[Typeset]], *, is_column: bool = False) -> Typeset:
    def listed(parts: Sequence[Typeset]) -> Typeset:
        return fill("[%s]", "[%s]", joined(", ", r",\allowbreak ", parts))

    nested = listed([row[0] if is_column else listed(row) for row in rows])
    width = sum(max(len(each.text) + 2 for each in column) for column in zip(*rows, strict=True))
    if width > _LONGEST_UNBROKEN or max(len(rows), len(rows[0])) > _MOST_COLUMNS:
        return nested
    body = r" \\ {}".join(" & ".join(each.latex for each in row) for row in rows)
    return Typeset(nested.text, rf"\begin{{pmatrix}} {{}}{body} \end{{pmatrix}}".replace("{}-", "-"))
