"""From tokens to what a reader sees: letters, digits, signs and words, but no sizes or colors."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Literal

from latex2mathml.symbols_parser import convert_symbol

from pcatheory.reading.documents.pieces import Line, Token
from pcatheory.reading.documents.tokens import Stream, text_of
from pcatheory.reading.formulas.words import plain
from pcatheory.reading.latex.nodes import BOLD, UnreadError

MOST_TOKENS, MOST_DEPTH = 10_000, 20
PRESCRIPT = "transpose of"
_IN_LATEX = {
    "row": r"\\",
    "&": "&",
    "quad": r"\quad",
    "{": r"\{",
    "}": r"\}",
    "∑": r"\sum",
    PRESCRIPT: "{}^t",
}


def _each(groups: dict[str, str]) -> dict[str, str]:
    return {f"\\{name}": value for value, names in groups.items() for name in names.split()}


_FONTS = _each(
    {
        "bold": "mathbf boldsymbol bm pmb symbf symbfit mathbfit bold vec overrightarrow underline",
        "upright": "mathrm operatorname mathop mathsf mathit mathtt mathnormal",
        "script": "mathcal mathscr",
        "double": "mathbb mathds mathbbm Bbb",
    }
)
_SWITCHES = _each({"bold": "bf", "upright": "rm sf it tt", "script": "cal"})
ACCENTS = _each(
    {
        "\u0302": "hat widehat",
        "\u0303": "tilde widetilde",
        "\u0304": "bar overline",
        "\u0306": "breve",
        "\u0307": "dot",
        "\u0308": "ddot",
        "\u030a": "mathring",
        "\u030c": "check",
    }
)
_SIGNS = _each(
    {
        "‖": "| Vert lVert rVert parallel",
        "|": "vert lvert rvert mid",
        "…": "dots ldots cdots dotsc dotsb dotsm",
        "{": "{",
        "}": "}",
        "quad": "quad qquad hfill",
        "row": "\\",
        "⟹": "Rightarrow Longrightarrow implies leadsto therefore",
        "⟺": "Leftrightarrow Longleftrightarrow iff",
        "*": "star",
    }
) | {
    "−": "-",
    "–": "-",
    "’": "'",
    "′": "'",
    "∗": "*",
    "⊺": "⊤",
    "⋅": "·",
    "⟂": "⊥",
    "⇒": "⟹",
    "⇔": "⟺",
    "⋯": "…",
}
_SPACES = {r"\,", r"\;", r"\:", r"\ ", r"\>", "\\\n", "~", r"\enspace", r"\thinspace"}
_UNSEEN = re.compile(
    r"\s+|%.*|[\u200b\ufeff]|\\([bB]igg?[lrm]?|middle|(display|text|script|scriptscript)style|(no)?limits|!|(IEEE)?nonumber|IEEEyes(sub)?number"
    r"|notag|qedhere|allowbreak|displaybreak|pause|small|large|mathstrut|boxed|Aboxed|b?cancel|smash|lefteqn"
    r"|math(rel|bin|ord|open|close|punct|[clr]lap)|shove(left|right)|alert|hline|MoveEqLeft)"
)
_WITH_UNSEEN_ARGUMENT = re.compile(r"\\(label|tag|(text)?color|[vh]?phantom|[vh]space|onslide|eqref|ref)")
_TEXTS = re.compile(r"\\(text(rm|normal|it|bf|sf|tt|sc|up)?|[mh]box|emph|(short)?intertext)")
_ROWS = (
    r"(equation|[a-z]*align(ed)?(at)?|gather(ed)?|multlined?|split|[a-zA-Z]*eqnarray|[a-z]*math|empheq)\*?"
)
_MATRICES = r"([pbvB]?)(small)?matrix\*?|array"
_OPERATORS = (
    "det log ln exp sin cos tan sinh cosh tanh tr Tr trace diag Var Cov var cov Re Im min max arg rank"
)


@dataclass(frozen=True)
class Atom:
    """`parts` are the arguments of a command, or the inside of a script or of a matrix.

    A bar's `side` is "left" or "right" if the source says so. `is_spaced` if a space was put before it.
    """

    kind: Literal["letter", "digit", "word", "sign", "text", "script", "command", "matrix"]
    text: str
    token: Token
    parts: tuple[list["Atom"], ...] = ()
    side: str = ""
    is_spaced: bool = False

    @property
    def line(self) -> Line:
        return self.token.line

    @property
    def sign(self) -> str:
        return self.text if self.kind == "sign" else ""


def atoms_of(tokens: list[Token]) -> list[Atom]:
    if len(tokens) > MOST_TOKENS:
        raise UnreadError(f"it is past the limit of {MOST_TOKENS:,} tokens in a formula")
    return _Reader(tokens, 0).atoms("")


class _Reader:
    """Braces only group for TeX, so they leave no trace: {A B}^T is A Bᵀ, as on the page."""

    def __init__(self, tokens: list[Token], depth: int) -> None:
        if depth > MOST_DEPTH:
            raise UnreadError(f"it is past the limit of {MOST_DEPTH} nested braces")
        self._stream, self._depth = Stream(tokens), depth

    def _inside(self, tokens: list[Token], font: str = "") -> list[Atom]:
        return _Reader(tokens, self._depth + 1).atoms(font)

    def _argument(self, font: str = "") -> list[Atom]:
        r"""A command without braces brings its own argument, as in x^\mathsf{T}."""
        tokens = self._stream.argument()
        while len(tokens) == 1 and (tokens[0].text in _FONTS | ACCENTS or _TEXTS.fullmatch(tokens[0].text)):
            tokens += [tokens[0]._replace(text="{"), *self._stream.argument(), tokens[0]._replace(text="}")]
        return self._inside(tokens, font)

    def atoms(self, font: str) -> list[Atom]:
        found, is_spaced = list[Atom](), False
        while self._stream:
            token = self._stream.pop()
            font = _SWITCHES.get(token.text, font)
            new = [] if token.text in _SWITCHES or token.text in _SPACES else self._from(token, font)
            if (token.text, new, self._stream.peek()) == ("{", [], "^"):
                new = self._after_empty_braces(is_free=is_spaced or not found or found[-1].kind != "script")
            if new and is_spaced:
                new[0] = replace(new[0], is_spaced=True)
            is_spaced = token.text in _SPACES or (is_spaced and not new)
            if new and found and found[-1].kind == "letter" and unicodedata.combining(new[0].text[:1] or " "):
                found[-1] = replace(found[-1], text=found[-1].text + new.pop(0).text)
            found += new
        return _with_words(found, font)

    def _after_empty_braces(self, *, is_free: bool) -> list[Atom]:
        """{}^tA is the transpose of A. But in U_k{}^T the braces only keep two scripts apart."""
        [script] = self._from(self._stream.pop(), "")
        is_mark = [each.text for each in script.parts[0]] in (["t"], ["T"], ["⊤"])
        is_before = is_mark and (self._stream.peek() == r"\!" or (is_free and script.parts[0][0].text == "t"))
        return [Atom("sign", PRESCRIPT, script.token) if is_before else script]

    def _from(self, token: Token, font: str) -> list[Atom]:
        stream, text = self._stream, token.text
        if text == "{":
            return self._inside(stream.through("}"), font)
        if text in ("^", "_", r"\_"):
            return [Atom("script", text[-1], token, (self._argument(),))]
        if _UNSEEN.fullmatch(text):
            return []
        if _WITH_UNSEEN_ARGUMENT.fullmatch(text) or (text == r"\eqno" and stream.until("") is not None):
            stream.take("*")
            stream.argument()
            return [Atom("sign", "quad", token)] if text == r"\hspace" else []
        if text in (r"\kern", r"\mkern", r"\hskip", r"\mskip"):
            stream.until("u", "m", "t", "x")  # the last letters of a unit, as in -1mu or 2pt
            stream.take("m")
            stream.take("u") or stream.take("t") or stream.take("x")
            return []
        if text in (r"\left", r"\right"):
            brackets = self._argument()
            angled = {"<": "⟨", ">": "⟩"}
            return [
                replace(b, text=angled.get(b.text, b.text), side=text[1:]) for b in brackets if b.text != "."
            ]
        if text in _FONTS:
            stream.take("*")
            return self._argument("bold" if font == "bold" else _FONTS[text])
        if text in ACCENTS:
            return _accented(self._argument(font), token)
        if _TEXTS.fullmatch(text):
            return self._text(token)
        if text.startswith(r"\begin{"):
            return self._environment(token)
        return self._command(token, font)

    def _command(self, token: Token, font: str) -> list[Atom]:
        stream, text = self._stream, token.text
        if re.fullmatch(r"\\[dtc]?frac", text):
            return [Atom("command", "frac", token, (self._argument(font), self._argument(font)))]
        if text == r"\sqrt" and stream.option() is None:
            return [Atom("command", "sqrt", token, (self._argument(font),))]
        if text in (r"\underbrace", r"\overbrace"):
            inside = self._argument(font)
            if stream.take("_") or stream.take("^"):
                stream.argument()
            return inside
        if text in (r"\overset", r"\stackrel", r"\underset"):
            label, below = text_of(stream.argument()), self._argument(font)
            if [each.sign for each in below] == ["="] and re.search(r"def|\\(Delta|triangle)|!|set", label):
                return [Atom("sign", "≟" if re.search("!|set", label) else "≔", token)]
            is_limit = text == r"\underset" and below and below[-1].kind == "word"
            return [*below, Atom("script", "_", token, ([],))] if is_limit else below
        if text == r"\substack":
            rows = self._argument()
            return [replace(each, text=",") if each.sign == "row" else each for each in rows]
        if text == "\\\\" and re.fullmatch(r"[*[]", stream.peek()):
            stream.take("*")
            if (gap := stream.option()) is not None and not re.search(
                r"pt|e[mx]|[cm]m|\\j|amount", text_of(gap)
            ):
                stream.push([token._replace(text="["), *gap, token._replace(text="]")])
        return _symbol(token, font)

    def _text(self, token: Token) -> list[Atom]:
        """The words, with any formulas between them."""
        stream, found = Stream(self._stream.argument()), list[Atom]()
        while stream:
            words = re.sub(r"\\(eq)?ref\{.*?\}|\\[a-zA-Z]+|[{}\\]", "", text_of(raw := stream.through("$")))
            if token.text == r"\textbf" and len(words) == 1:
                return self._inside(raw, "bold")
            is_padded = " " in (raw[0].text, raw[-1].text) if raw else False
            is_word = words.isalnum() and not (is_padded or stream or found)
            found.append(Atom("word" if is_word else "text", words, token))
            found += self._inside(stream.through("$"))
        return (
            [Atom("sign", "row", token), *found, Atom("sign", "row", token)]
            if "inter" in token.text
            else found
        )

    def _environment(self, token: Token) -> list[Atom]:
        stream, name = self._stream, token.text[len(r"\begin{") : -1]
        closing = rf"\end{{{name}}}"
        if re.search("^array|IEEE|alignat|alignedat|empheq|ed$|matrix\\*", name):
            stream.option()
        if re.search("^array|IEEE|at\\*?$|empheq", name):
            stream.argument()
        inside = self._inside(stream.until(closing, opening=token.text, closing=closing))
        stream.take(closing)
        has_relation = any(each.sign in ("=", "≤", "≥") for each in inside)
        if re.fullmatch(_ROWS, name) or (name == "array" and has_relation):
            return inside
        if matrix := re.fullmatch(_MATRICES, name):
            atom = Atom("matrix", "", token, (inside,))
            return [Atom("word", "det", token), atom] if matrix[1] == "v" else [atom]
        return [Atom("command", name, token, (inside,))]


def _symbol(token: Token, font: str) -> list[Atom]:
    text = token.text
    if text in _SIGNS:
        side = {"l": "left", "r": "right"}.get(text[1:2], "") if text.lower().endswith("vert") else ""
        return [Atom("sign", _SIGNS[text], token, side=side)]
    if text[1:] in _OPERATORS.split():
        return [Atom("word", text[1:], token)]
    if text.startswith("\\"):
        code = convert_symbol(text)
        if not code:
            return [Atom("command", text, token)]
        text = chr(int(code, 16))
        text = plain(text) if token.text.startswith((r"\var", r"\up")) and text > "\uffff" else text
    if place := re.match("<su(per|b)>", unicodedata.decomposition(text[0])):
        inside = [atom for each in plain(text) for atom in _symbol(token._replace(text=each), "")]
        return [Atom("script", "^" if place[1] == "per" else "_", token, (inside,), side="loose")]
    if text.isascii() and text.isdigit():
        is_ones = text == "1" and font in ("bold", "double")
        return [
            Atom("letter", "𝟙" if font == "double" else "𝟏", token) if is_ones else Atom("digit", text, token)
        ]
    if not text.isalpha():
        return [Atom("sign", _SIGNS.get(text, text), token)]
    return [Atom("letter", _styled(text, font), token)]


def _styled(letter: str, font: str) -> str:
    letter = unicodedata.normalize("NFD", letter)
    if font == "bold" or "BOLD" in unicodedata.name(letter[0], ""):
        return plain(letter[0]) + BOLD + letter[1:]
    if font == "double":
        return {"R": "ℝ", "C": "ℂ", "E": "𝔼", "N": "ℕ", "Z": "ℤ", "V": "𝕍", "S": "𝕊"}.get(letter, letter)
    if font == "script" and letter.isascii() and letter.isupper():
        return unicodedata.lookup(f"MATHEMATICAL BOLD SCRIPT CAPITAL {letter}")
    return letter


def _accented(inside: list[Atom], token: Token) -> list[Atom]:
    """An accent on one letter is a part of its name, even if it reaches over the subscript too."""
    if inside and inside[0].kind in ("letter", "word") and all(each.text == "_" for each in inside[1:]):
        return [replace(inside[0], text=inside[0].text + ACCENTS[token.text]), *inside[1:]]
    return [Atom("command", "conj" if ACCENTS[token.text] == "\u0304" else token.text, token, (inside,))]


def _with_words(atoms: list[Atom], font: str) -> list[Atom]:
    """Upright letters make a word. So do a few that people type without a command, and ⁻¹ is one script."""
    if font == "upright" and len(atoms) > 1 and all(each.kind == "letter" for each in atoms):
        return [Atom("word", "".join(each.text for each in atoms), atoms[0].token)]
    atoms, marks = list(atoms), "".join(each.text if len(each.text) == 1 else "?" for each in atoms)
    typed = r"(?:[Tt]r(?:ace)?|det|diag|[Vv]ar|[Cc]ov|log|exp)(?=[([])|RSS|SS[ERT]|[TE]SS|MSE|const"
    for run in reversed(list(re.finditer(rf"{typed}|:=|=:|\.\.\.|\|\||\^\^+|__+", marks))):
        first, *rest = atoms[run.start() : run.end()]
        if first.kind == "letter":
            first = replace(first, kind="word", text=run[0])
        elif run[0] == "||" and (first.side or rest[0].is_spaced or marks.count("||") % 2):
            continue
        elif first.kind == "sign":
            first = replace(first, text={":=": "≔", "=:": "≕", "...": "…", "||": "‖"}[run[0]])
        elif first.kind == "script" and all(each.side == "loose" for each in (first, *rest)):
            first = replace(first, parts=([atom for each in (first, *rest) for atom in each.parts[0]],))
        else:
            continue
        atoms[run.start() : run.end()] = [first]
    return atoms


def latex_of(atoms: list[Atom]) -> str:
    """LaTeX that looks like them. It has none of the author's commands, so it can be typeset anywhere."""
    return " ".join(map(_latex, atoms))


def _latex(atom: Atom) -> str:
    inside = [latex_of(part) for part in atom.parts]
    text = "".join(each for each in atom.text if not unicodedata.combining(each) and each not in "\\{}$#%^_&")
    if atom.kind == "matrix":
        return rf"\begin{{pmatrix}} {inside[0]} \end{{pmatrix}}"
    if inside:
        heads = {"^": "^", "_": "_", "frac": r"\frac", "sqrt": r"\sqrt", "conj": r"\overline"}
        return heads.get(atom.text, "") + "".join(f"{{{each}}}" for each in inside)
    if atom.kind == "sign":
        return _IN_LATEX.get(atom.text, text)
    if atom.kind in ("word", "text", "command"):
        text = rf"\text{{{text}}}"
    commands = {mark: command for command, mark in reversed(ACCENTS.items())} | {BOLD: r"\boldsymbol"}
    for mark in filter(commands.__contains__, atom.text):
        text = f"{commands[mark]}{{{text}}}"
    return text


def text_of_atoms(atoms: list[Atom]) -> str:
    """Their characters in a row, such as "ℝ^n×d"."""
    return "".join(each.text + "".join(map(text_of_atoms, each.parts)) for each in atoms).replace(BOLD, "")
