"""Words and formulas, each kept both as text and as LaTeX. A user's text stays text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from pcatheory._support.text import printable
from pcatheory.reading.formulas.words import canonical, plain

# Definitions share their parts, so a short derivation can hold a term that no page could.
LONGEST_FORMULA = 600
_LONGEST_GLUED = 60
GLUE = "\N{NO-BREAK SPACE}"

_GREEK_NAMES = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho varsigma "
_GREEK_NAMES += (
    "sigma tau upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
_GREEK = {
    letter: f"\\{name}"
    for letter, name in zip("αβγδεζηθικλμνξπρςστυφχψωΓΔΘΛΞΠΣΥΦΨΩ", _GREEK_NAMES.split(), strict=True)
}
_SIGNS = {
    r"\le": "≤⩽",
    r"\ge": "≥⩾",
    r"\ne": "≠",
    r"\preceq": "⪯≼",
    r"\succeq": "⪰≽",
    r"\cdot": "·⋅∙",
    r"\times": "×",
    r"\div": "÷",
    r"\ast": "∗",
    r"\|": "‖∥",
    r"\surd": "√",
    r"\sum": "∑",
    r"\forall": "∀",
    r"\langle": "⟨\u2329\u3008",
    r"\rangle": "⟩\u232a\u3009",
    r"\dots": "…⋯",
    r"{}^\top": "⊤⊺",
    r"{}^\dagger": "†",
    "{}'": "'’′",
    "{-}": "−–",
    "{<}": "<",
    "{>}": ">",
    "|": "|",
    r"\backslash": "\\",
    r"\{": "{",
    r"\}": "}",
}
_MATH = _GREEK | {sign: command for command, signs in _SIGNS.items() for sign in signs}
_ESCAPES = {sign: f"\\{sign}" for sign in "#$%&_"} | {"^": r"\^{}", "~": r"\~{}", "-": "-{}", "`": "{`}"}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0305\u0306\u0307\u0308\u030c",
        ["grave", "acute", "hat", "tilde", "bar", "bar", "breve", "dot", "ddot", "check"],
        strict=True,
    )
)
_RAISED, _LOWERED = "[⁰ⁱ⁴-ⁿ¹²³ᴬ-ᵡʰ-ʸᶜ]+", "[₀-ₜᵢ-ᵥⱼ]+"
_PIECE = re.compile(f"({_RAISED})|({_LOWERED})|(.[\u0300-\u036f]*)")


class TooLongError(Exception):
    """A formula is longer than anyone would read."""


class Level(IntEnum):
    """How tightly a formula holds together. An OPEN one would take in a factor after it, as ∑ does."""

    SUM = 0
    OPEN = 1
    PRODUCT = 2
    POWER = 3
    ATOM = 4


@dataclass(frozen=True)
class Typeset:
    text: str
    latex: str
    level: Level = Level.ATOM

    def at_least(self, level: Level) -> "Typeset":
        return self if self.level >= level else fill("(%s)", "(%s)", self)

    def at(self, level: Level) -> "Typeset":
        return replace(self, level=level)


def fill(text: str, latex: str, *parts: Typeset) -> Typeset:
    return Typeset(text % tuple(part.text for part in parts), latex % tuple(part.latex for part in parts))


def joined(text: str, latex: str, parts: Iterable[Typeset]) -> Typeset:
    listed = list(parts)
    return Typeset(text.join(part.text for part in listed), latex.join(part.latex for part in listed))


def sentence(*pieces: str | Typeset) -> Typeset:
    """A string is words. Anything else has been set already, as by `inline`."""
    return joined("", "", (words(piece) if isinstance(piece, str) else piece for piece in pieces))


def listed(parts: Sequence[Typeset]) -> Typeset:
    """Such as "a, b and c"."""
    return sentence(joined(", ", ", ", parts[:-1]), " and ", parts[-1]) if len(parts) > 1 else parts[0]


def inline(formula: Typeset) -> Typeset:
    """Its text may be broken before a sign or after a comma, and elsewhere only in a long product."""
    pieces = re.split("(?<=,) | (?=[+−=≥≤≠] )", formula.text)
    glued = (each.replace(" ", GLUE) if len(each) <= _LONGEST_GLUED else each for each in pieces)
    return Typeset(" ".join(glued), f"${formula.latex}$")


def words(text: str) -> Typeset:
    """In LaTeX, a character that pdfLaTeX does not have is shown by its code."""

    def escaped(piece: re.Match[str]) -> str:
        raised, _, other = piece.groups()
        if other:
            return _escaped(other)
        return rf"${{}}{'^' if raised else '_'}{{\text{{{words(plain(piece[0])).latex}}}}}$"

    return Typeset(printable(text), _PIECE.sub(escaped, printable(text)))


def _escaped(character: str) -> str:
    if character in _MATH:
        return f"${_MATH[character]}$"
    if character.isascii():
        return _ESCAPES.get(character, character)
    if letter := _letter(character):
        return f"${letter}$"
    if plain(character) != character:
        return words(plain(character)).latex
    return "".join(f"[U+{ord(each):04X}]" for each in character)


def _letter(character: str) -> str | None:
    """A Latin or Greek letter with its accents, in LaTeX's math mode."""
    base, *accents = list(unicodedata.normalize("NFKD", character))
    if not (base in _GREEK or (base.isascii() and base.isalpha())) or set(accents) - set(_ACCENTS):
        return None
    latex = f"{{{_GREEK[base]}}}" if base in _GREEK else base
    for accent in accents:
        latex = rf"\{_ACCENTS[accent]}{{{latex}}}"
    return latex


def name(spelling: str) -> Typeset:
    """As it was typed, and in LaTeX as on the page: lambda_1 is λ₁, and Sigma2 is Σ₂."""
    stem, _, below = canonical(spelling).partition("_")
    if not below and (numbered := re.fullmatch(r"(\D+)(\d+)", stem)):
        stem, below = numbered.groups()
    latex = _word(stem) + (f"_{{{_word(below)}}}" if below else "")
    return Typeset(printable(spelling), latex)


def _word(text: str) -> str:
    if text.isascii() and text.isdigit():
        return text
    return _letter(text or "?") or rf"\text{{{words(text).latex}}}"
