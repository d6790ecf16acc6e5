"""What a word is: a name, a function or a keyword.

The reserved words are never names. The others are names in any text that declares them, so a word can be
added here without changing what a stored file means.
"""

import re
import unicodedata
from itertools import takewhile

from lark import Token

FUNCTIONS = ("sqrt", "tr", "det", "norm", "eye", "ones", "cosh", "sinh", "tanh", "grad")
RESERVED = {"let": "LET", "assume": "ASSUME", "complex": "COMPLEX"} | dict.fromkeys(FUNCTIONS, "FUNCTION")
ELEMENTARY = ("exp", "ln", "log", "sin", "cos", "tan")
MOMENTS = ("E", "Var", "Cov")
SUMS = ("sum", "Σ")

_SPELLED = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma"
_SPELLED += " tau upsilon phi chi psi omega"
_GREEK = dict(zip(_SPELLED.split(), "αβγδεζηθικλμνξοπρστυφχψω", strict=True))
_GREEK |= {word.title(): letter.upper() for word, letter in _GREEK.items()}
_END = Token("NEWLINE", "")


def plain(text: str) -> str:
    """Raised, lowered and italic characters as ordinary ones."""
    return re.sub("[−–]", "-", unicodedata.normalize("NFKC", text)).replace("⁄", "/").replace("ᐟ", "/")


def canonical(name: str) -> str:
    """x₁, x_1 and x_{1} are one name, and so are λ and lambda."""
    text = re.sub("_?([₀-ₜᵢ-ᵥⱼ]+)", r"_\1", re.sub("[{}]", "", name))
    return plain(re.sub("^[A-Za-z]+", lambda word: _GREEK.get(word[0], word[0]), text))


def with_keywords(tokens: list[Token]) -> list[Token]:
    """The words that the text does not declare get their types."""
    declared = _declared(tokens)
    stems = {name.partition("_")[0] for name in declared}
    kept: list[Token] = []
    for place, token in enumerate(tokens):
        word = canonical(token) if token.type == "NAME" else ""
        stem = word.partition("_")[0]
        if stem in SUMS and not token.startswith("Sigma"):
            kept += _sum(token, tokens, place + 1, is_declared=stem in stems)
        elif token.type == "FOR" or (word == "for" and word not in declared):
            if kept and kept[-1].type == "COMMA":
                kept.pop()
            kept.append(token.update("FOR"))
        elif not word or word in declared:
            kept.append(token)
        elif not (word in ("all", "every", "each") and kept and kept[-1].type == "FOR"):
            kept.append(token.update(_type_of(word, [*tokens[place + 1 : place + 3], _END, _END])))
    return kept


def _declared(tokens: list[Token]) -> set[str]:
    """The names after `let`, and any that stands alone as a dimension does."""
    names, is_after_let = set[str](), False
    for before, token, after in zip([_END, *tokens], tokens, [*tokens[1:], _END], strict=False):
        if token.type in ("LET", "COLON", "RELATION", "DEFINED_AS", "NEWLINE"):
            is_after_let = token.type == "LET"
        is_alone = before.type in ("OPEN", "COMMA", "SIGN") and after.type in ("CLOSE", "COMMA", "SIGN")
        if token.type == "NAME" and (is_after_let or is_alone):
            names.add(canonical(token))
    return names


def _type_of(word: str, following: list[Token]) -> str:
    first, second = following[0].type, following[1].type
    if word in ELEMENTARY:
        return "ELEMENTARY" if first == "OPEN" or (first, second) == ("MARK", "OPEN") else "BARE_FUNCTION"
    if word in MOMENTS and first in ("OPEN", "OPEN_SQUARE"):
        return "MOMENT"
    return "FUNCTION" if word == "diag" and first == "OPEN" else "NAME"


def _sum(token: Token, tokens: list[Token], following: int, *, is_declared: bool) -> list[Token]:
    """Even where Σ is a matrix, Σ_{i=1} can only be a sum."""
    if canonical(token) in SUMS and tokens[following].type == "UNDER":
        later = (tokens[place] for place in range(following + 1, len(tokens)))
        inside = takewhile(lambda each: each.type not in ("CLOSE_BRACE", "UNDER"), later)
        is_sum = not is_declared or any(each.type == "RELATION" for each in inside)
        return [token.update("SUM") if is_sum else token]
    sign, _, letters = canonical(token).partition("_")
    if is_declared or not letters.isalpha():
        return [token]
    return [token.update("SUM", sign), token.update("SUBSCRIPT", f"_{letters}")]
