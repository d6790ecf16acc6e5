"""Mathematical prose, written once and set as text, Markdown, LaTeX or HTML.

A template is our own text, in which `$…$` is a formula in Unicode, and `{}` is the place of a value.
Values are never parsed, so a user's names stay text.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import sympy

_SCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀᴴ", "0123456789ijk0123456789-TH")
_TOKEN = re.compile(r"(det|tr|rank|ker|\d+|\S)([₀-₉ᵢⱼₖ]*)([⁰¹²³⁴-⁹⁻ᵀᴴ]*)")


class Token(NamedTuple):
    base: str
    below: str
    above: str


def tokens(notation: str) -> Iterator[Token]:
    for base, *scripts in _TOKEN.findall(notation):
        yield Token(base, *(script.translate(_SCRIPTS) for script in scripts))


class Coefficient(NamedTuple):
    """A value that multiplies what follows, and so may need brackets."""

    value: Any


@dataclass(frozen=True)
class Formula:
    """Its pieces are strings of notation, sympy objects and coefficients."""

    pieces: tuple[Any, ...]

    @property
    def is_rounded(self) -> bool:
        values = (piece.value if isinstance(piece, Coefficient) else piece for piece in self.pieces)
        return any(value.has(sympy.Float) for value in values if not isinstance(value, str))


@dataclass(frozen=True)
class Prose:
    """Its pieces are plain strings and formulas."""

    pieces: tuple[str | Formula, ...]


@dataclass(frozen=True)
class Rows:
    """A table, whose first row holds the headings."""

    cells: Sequence[Sequence[Prose]]


Block: TypeAlias = Prose | Formula | Rows


class Section(NamedTuple):
    title: str
    blocks: Sequence[Block]


def formula(template: str, *values: Any) -> Formula:
    """The last "=" before a rounded value becomes "≈", so that no rounded value is called exact."""
    pieces: list[Any] = []
    *befores, last = template.split("{}")
    for before, value in zip(befores, values, strict=True):
        part = value if isinstance(value, Formula) else Formula((_as_piece(value),))
        if part.is_rounded:
            before = re.sub("=(?=[^=]*$)", "≈", before)
        pieces += [before, *part.pieces]
    return Formula(tuple(piece for piece in [*pieces, last] if not isinstance(piece, str) or piece))


def _as_piece(value: Any) -> Any:
    return sympy.Integer(value) if isinstance(value, int) else value


def prose(template: str, *values: Any) -> Prose:
    """Outside `$…$`, a value is a formula, or else is shown as plain text."""
    given, pieces = iter(values), list[str | Formula]()
    for place, part in enumerate(template.split("$")):
        if place % 2:
            pieces.append(formula(part, *(next(given) for _ in range(part.count("{}")))))
            continue
        first, *afters = part.split("{}")
        pieces.append(first)
        for after, value in zip(afters, given, strict=False):
            pieces += [value if isinstance(value, Formula) else str(value), after]
    return Prose(tuple(piece for piece in pieces if piece))


def listed(parts: Sequence[Formula], between: str = ", ") -> Formula:
    return formula(between.join(["{}"] * len(parts)), *parts)


def combination(terms: Sequence[tuple[Any, str]]) -> Formula:
    """A sum of coefficients times names, in the order given, as one writes it by hand."""
    pieces: list[Any] = []
    for coefficient, name in terms:
        if coefficient != 0:
            is_negative = coefficient.could_extract_minus_sign()
            size = -coefficient if is_negative else coefficient
            if pieces:
                pieces.append(" − " if is_negative else " + ")
            elif is_negative:
                pieces.append("−")
            if name:
                pieces += [name] if size == 1 else [Coefficient(size), name]
            else:
                pieces.append(Coefficient(size) if size.is_Add and is_negative else size)
    return formula("{}" * len(pieces), *pieces) if pieces else formula("0")
