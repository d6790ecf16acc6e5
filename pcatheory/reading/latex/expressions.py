"""From the atoms on one side of a relation to a syntax tree."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any, TypeVar

from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node
from pcatheory.reading.formulas.trees import MOST_DIGITS, MOST_MARKS, RELATIONS
from pcatheory.reading.latex.atoms import MOST_DEPTH, PRESCRIPT, Atom, text_of_atoms
from pcatheory.reading.latex.brackets import BRACKETS, side_by_side, split
from pcatheory.reading.latex.nodes import BOLD, Bracket, UnreadError, span_on

_TRIGONOMETRIC = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
_FUNCTIONS = {name: name for name in (*_TRIGONOMETRIC, "tr", "det", "exp", "ln", "log", "diag", "sqrt")}
_FUNCTIONS |= {
    "trace": "tr",
    "sp": "tr",
    "var": "Var",
    "𝕍": "Var",
    "cov": "Cov",
    "𝔼": "E",
    "re": "Re",
    "im": "Im",
}
_UNKNOWN = (
    r"(arg)?(min|max)|arg|sup|inf|lim|rank|rk|vec|sgn|sign|span|ker|col|corr|const(ant)?|ar.*|cot|sec.*|pr"
)
_TRANSPOSES = {"T": False, "⊤": False, "t": False, "tr": False, "'": False, "H": True, "†": True, "*": True}
_Made = TypeVar("_Made", bound=Node)


def expression(atoms: list[Atom], depth: int = 0) -> Node:
    parser = _Parser(atoms, depth)
    node = parser.sum()
    if parser.next:
        raise _unexpected(parser.next)
    return node


def listed(atoms: list[Atom], depth: int = 0) -> tuple[Node, ...]:
    """The items between commas. Dots make one Run of them, and need no commas."""
    items = [each for each in split(atoms, ",", ";") if each]
    if len(items) == 1 and len(ends := split(atoms, "…")) == 2 and not {"+", "-"} & {a.sign for a in atoms}:
        items = [
            *side_by_side(ends[0]),
            [next(each for each in atoms if each.sign == "…")],
            *side_by_side(ends[1]),
        ]
    if len(items) > 2 and [each.sign for each in items[-2]] == ["…"]:
        *first, last = (expression(each, depth) for each in (*items[:-2], items[-1]))
        return (syntax.Run(tuple(first), last, span=span_on(atoms[0].line)),)
    return tuple(expression(each, depth) for each in items)


def _unexpected(atom: Atom) -> UnreadError:
    if atom.sign == "…":
        return UnreadError(r"dots between terms, where \sum is needed")
    if atom.sign in (*BRACKETS, *BRACKETS.values(), "|", "‖"):
        return UnreadError(f"{atom.token.text} has no partner")
    return UnreadError(atom.text if atom.kind in ("word", "text") else atom.token.text)


def _letters(atoms: list[Atom]) -> str:
    """Their text, if all are letters, digits and words."""
    is_plain = all(each.kind in ("letter", "digit", "word", "text") for each in atoms)
    return "".join(each.text for each in atoms).replace(" ", "") if is_plain else ""


class _Parser:
    def __init__(self, atoms: list[Atom], depth: int) -> None:
        if not atoms:
            raise UnreadError("something is missing from it")
        self._atoms, self._place, self._depth, self._line = atoms, 0, depth, atoms[0].line
        self._bars: list[str] = []  # those that are open

    @property
    def next(self) -> Atom | None:
        return self._ahead(0)

    def _ahead(self, count: int) -> Atom | None:
        return self._atoms[self._place + count] if self._place + count < len(self._atoms) else None

    def _sign(self, count: int = 0) -> str:
        return atom.sign if (atom := self._ahead(count)) else ""

    def _pop(self) -> Atom:
        if not (atom := self.next):
            raise UnreadError("it ends too soon")
        self._place += 1
        return atom

    def _take(self, *signs: str) -> str:
        return self._pop().sign if self._sign() in signs else ""

    def _make(self, kind: Callable[..., _Made], *fields: Any, spelling: str = "") -> _Made:
        return kind(*fields, span=span_on(self._line), spelling=spelling)

    def _inside(self, atoms: list[Atom]) -> Node:
        return expression(atoms, self._depth + 1)

    def sum(self) -> Node:
        terms = [self._signed(self._product)]
        while self._sign() in ("+", "-"):
            terms.append(self._signed(self._product))
        return terms[0] if len(terms) == 1 else self._make(syntax.Sum, tuple(terms))

    def _signed(self, operand: Callable[[], Node]) -> Node:
        is_negative = False
        while sign := self._take("+", "-"):
            is_negative ^= sign == "-"
        return self._make(syntax.Negative, operand()) if is_negative else operand()

    def _product(self, is_over: Callable[[Atom, list[Node]], bool] | None = None) -> Node:
        """A dot may mean an inner product, so the factor after one stands in a Bracket with that spelling."""
        factors = [self._factor()]
        while (atom := self.next) and not (is_over and is_over(atom, factors)):
            if sign := self._take("·", "×", "*"):
                factors.append(self._make(Bracket, (self._signed(self._factor),), spelling=sign))
            elif self._take("/"):
                divisor = self._signed(self._factor)
                if isinstance(divisor, syntax.Number) and self.next and self.next.text in tuple("σπλnNm"):
                    raise UnreadError("it is unclear where the divisor after / ends")
                factors.append(
                    self._make(syntax.Divisor, divisor, spelling="/ b c" if self._goes_on() else "")
                )
            elif self._goes_on():
                factors.append(self._factor())
            else:
                break
        return factors[0] if len(factors) == 1 else self._make(syntax.Product, tuple(factors))

    def _goes_on(self) -> bool:
        """Whether a factor starts here. A bar closes if it can."""
        if not (atom := self.next):
            return False
        if atom.sign in ("|", "‖"):
            return atom.side == "left" or (not atom.side and self._bars[-1:] != [atom.sign])
        return atom.sign in ("", *BRACKETS, "∑", "∇", "∂", PRESCRIPT)

    def _factor(self) -> Node:
        self._depth += 1
        if self._depth > 2 * MOST_DEPTH:
            raise UnreadError("it is nested too deeply")
        node = self._scripted(self._primary())
        self._depth -= 1
        return node

    def _scripts(self) -> tuple[list[list[Atom]], list[list[Atom]]]:
        """Those below, and those above."""
        below, above = list[list[Atom]](), list[list[Atom]]()
        while (atom := self.next) and (atom.kind == "script" or atom.sign in ("'", "†", "⊤")):
            (below if atom.text == "_" else above).append(atom.parts[0] if atom.parts else [atom])
            self._place += 1
        if max(len(below), len(above)) > MOST_MARKS:
            raise UnreadError(f"it is past the limit of {MOST_MARKS} scripts in a row")
        return below, above

    def _scripted(self, base: Node) -> Node:
        """Subscripts go first, in whichever order they were typed. x^{(i)} is x_i."""
        below, above = self._scripts()
        for script in list(above):
            if isinstance(base, syntax.Name) and base.text != "e" and script and script[0].sign == "(":
                count = next((k for k, each in enumerate(script) if each.sign == ")"), 0)
                below.insert(0, script[1:count])
                above[above.index(script)] = script[count + 1 :]
        for script in filter(None, below):
            base = self._make(syntax.Subscripted, base, self._subscripts(script))
        for script in filter(None, above):
            base = self._raised(base, script)
        return base

    def _raised(self, base: Node, script: list[Atom]) -> Node:
        texts = [each.text.replace(BOLD, "") for each in script]
        is_exponential = isinstance(base, syntax.Name) and base.text == "e" and texts[-1] == "t"
        if texts[-1] in _TRANSPOSES and not is_exponential:
            if texts[:-1] == ["-"]:
                base = self._make(syntax.Power, base, self._make(syntax.Negative, self._number(1)))
            elif len(script) > 1 and (len(script) <= MOST_MARKS and _is_mark(texts[:-1])):
                base = self._raised(base, script[:-1])
            elif len(script) > 1:
                return self._make(syntax.Power, base, self._inside(script))
            return self._make(syntax.Transpose, base, _TRANSPOSES[texts[-1]], spelling=texts[-1])
        if texts[0] in ("'", "*") and len(script) > 1:
            return self._make(syntax.Power, self._raised(base, script[:1]), self._inside(script[1:]))
        if isinstance(base, syntax.Name) and (texts in (["+"], ["-"], ["⊥"]) or script[0].kind == "word"):
            return replace(base, text=f"{base.text}^{''.join(texts)}")
        if texts in (["0"], ["1"]) and not isinstance(base, syntax.Number):
            raise UnreadError("an index that is written above")
        return self._make(syntax.Power, base, self._inside(script))

    def _subscripts(self, script: list[Atom]) -> tuple[Node, ...]:
        """A label, such as "ridge" or "t|t-1", is packed with the spelling "word"."""
        if text := _letters(script):
            is_word = any(len(each.text) > 1 and each.kind != "letter" for each in script)
            return (self._make(syntax.Packed, text, spelling="word" if is_word else ""),)
        label = (self._make(syntax.Packed, text_of_atoms(script), spelling="word"),)
        if script[0].sign == "(" or (len(script) == 1 and script[0].sign != ":"):
            return label
        try:
            return tuple(self._condition(each) for each in split(script, ","))
        except UnreadError:
            return label

    def _condition(self, atoms: list[Atom]) -> Node:
        if len(ends := split(atoms, ":")) == 2 or [each.sign for each in atoms] in (["·"], ["•"], ["*"]):
            return self._make(
                syntax.Slice, tuple(map(self._inside, filter(None, ends if len(ends) == 2 else [])))
            )
        start, *rest = map(self._inside, split(atoms, *RELATIONS))
        signs = [RELATIONS[each.sign] for each in atoms if each.sign in RELATIONS]
        links = tuple(self._make(syntax.Link, sign, right) for sign, right in zip(signs, rest, strict=False))
        return self._make(syntax.Chain, start, links) if links else start

    def _number(self, value: int | str) -> Node:
        return self._make(syntax.Number, Fraction(value))

    def _primary(self) -> Node:
        atom = self._pop()
        self._line = atom.line
        function = _FUNCTIONS.get(atom.text.replace(BOLD, "").lower() if atom.kind == "word" else atom.text)
        if atom.text.replace(BOLD, "") == "E" and self._sign() in ("[", "{", *([] if self._bars else ["‖"])):
            function = "E"
        if function and atom.kind in ("word", "letter"):
            return self._call(function)
        if atom.kind == "word" and atom.text == "logdet":
            return self._make(syntax.Call, "log", (self._call("det"),))
        if atom.kind == "letter" or (atom.kind == "word" and not re.fullmatch(_UNKNOWN, atom.text.lower())):
            return self._make(syntax.Name, atom.text)
        if atom.kind == "digit":
            return self._digits(atom.text)
        if atom.kind == "matrix":
            rows = [split(row, "&") for row in split(atom.parts[0], "row") if row]
            return self._matrix(rows)
        if atom.kind == "command" and atom.text == "frac":
            return self._fraction(*atom.parts)
        if atom.kind == "command" and atom.text in ("sqrt", "conj"):
            return self._make(syntax.Call, atom.text, (self._inside(atom.parts[0]),))
        if atom.sign == PRESCRIPT:
            return self._make(syntax.Transpose, self._factor(), False, spelling="t")
        if atom.sign in ("∑", "∇", "∂"):
            return self._summation() if atom.sign == "∑" else self._gradient(atom)
        if atom.sign in ("|", "⟨") and (ket := self._bra_or_ket(atom.sign)):
            return ket
        if atom.sign in ("|", "‖"):
            return self._between_bars(atom)
        if atom.sign in BRACKETS:
            return self._bracket(atom)
        raise _unexpected(atom)

    def _digits(self, text: str) -> Node:
        while (atom := self.next) and not atom.is_spaced:
            is_point = (
                atom.sign == "." and "." not in text and (after := self._ahead(1)) and after.kind == "digit"
            )
            if atom.kind != "digit" and not is_point:
                break
            text += self._pop().text
        if len(text) > MOST_DIGITS:
            raise UnreadError(f"a number in it is past the limit of {MOST_DIGITS} digits")
        return self._number(text)

    def _matrix(self, rows: list[list[list[Atom]]]) -> Node:
        if len(set(map(len, rows))) != 1:
            raise UnreadError("the rows of a matrix differ in length")
        cells = [cell for row in rows for cell in row]
        if 1 in (len(rows), len(rows[0])) and [a.sign for cell in cells[-2:-1] for a in cell] in (
            ["…"],
            ["⋮"],
        ):
            *first, last = map(self._inside, (*cells[:-2], cells[-1]))
            run = self._make(syntax.Run, tuple(first), last)
            return self._make(syntax.Matrix, ((run,),), spelling="rows" if len(rows) == 1 else "list")
        return self._make(
            syntax.Matrix, tuple(tuple(map(self._inside, row)) for row in rows), spelling="rows"
        )

    def _bracket(self, opening: Atom) -> Node:
        start, depth = self._place, 1
        while depth:
            if not self.next:
                raise _unexpected(opening)
            sign = self._pop().sign
            depth += (sign == opening.sign) - (sign == BRACKETS[opening.sign])
        inside = self._atoms[start : self._place - 1]
        if opening.sign == "⟨":
            return self._inner_product(inside)
        if (
            any(each.sign == "|" for each in inside)
            and sum(each.sign in ("|", "⟨", "⟩") for each in inside) % 2
        ):
            *subject, condition = split(inside, "|")
            if len(subject) != 1:
                raise _unexpected(next(each for each in inside if each.sign == "|"))
            given = self._make(syntax.Call, "given", listed(condition, self._depth + 1))
            return self._make(Bracket, (*listed(subject[0], self._depth + 1), given), spelling=opening.sign)
        blocks = side_by_side(inside)
        is_row = len(blocks) > 1 and all(each[0].is_spaced for each in blocks[1:])
        are_names = all(
            each.kind == "letter" or "_" in (each.text, before.text)
            for before, each in pairwise([opening, *inside])
        )
        if opening.sign == "[" and is_row and are_names:
            if len(inside) + 2 == len(self._atoms):  # a product would need no brackets
                return self._make(syntax.Matrix, (tuple(map(self._inside, blocks)),), spelling="rows")
            raise UnreadError("a product, or blocks side by side. Put commas between blocks")
        return self._make(Bracket, listed(inside, self._depth + 1), spelling=opening.sign)

    def _inner_product(self, inside: list[Atom]) -> Node:
        parts = [self._inside(each) for each in split(inside, ",", "|")]
        if len(parts) == 3:
            parts[1:] = [self._make(syntax.Product, tuple(parts[1:]))]
        if len(parts) != 2:
            raise UnreadError("angle brackets around one thing")
        return self._make(syntax.Call, "inner", tuple(parts))

    def _bra_or_ket(self, opening: str) -> Node | None:
        """|u⟩ is u, and a ⟨u| that no ⟩ closes is uᴴ."""
        signs = [each.sign for each in self._atoms[self._place :]]
        count = next((k for k, sign in enumerate(signs) if sign), 0)
        later = [sign for sign in signs[count:] if sign in ("⟨", "⟩")]
        if (
            not count
            or signs[count] != ("⟩" if opening == "|" else "|")
            or (opening, later[:1]) == ("⟨", ["⟩"])
        ):
            return None
        vector = self._inside(self._atoms[self._place : self._place + count])
        self._place += count + 1
        return vector if opening == "|" else self._make(syntax.Transpose, vector, True, spelling="†")

    def _between_bars(self, opening: Atom) -> Node:
        self._bars.append(opening.sign)
        inside = self.sum()
        if not self._take(self._bars.pop()):
            raise _unexpected(self.next or opening)
        return self._make(syntax.Call, "norm" if opening.sign == "‖" else "bars", (inside,))

    def _call(self, function: str) -> Node:
        below, above = self._scripts()
        if (below and function not in ("E", "Var", "Cov")) or any(
            not _letters(each).isdigit() for each in above
        ):
            raise UnreadError(f"a script on {function}")
        if self._sign() in ("(", "[", "{"):
            bracket = self._primary()
            if self.next and self.next.text == "_" and function in ("ln", "log"):  # as in ln (L)_ii
                bracket = self._make(Bracket, (self._scripted(bracket),))
            arguments = bracket.items if isinstance(bracket, Bracket) else ()
            arguments = (bracket,) if function == "tr" and len(arguments) == 2 else arguments  # a commutator
        else:
            arguments = (self._product(lambda atom, before: self._ends_argument(function, atom, before)),)
        if not arguments:
            raise UnreadError(f"{function} has no argument")
        node: Node = self._make(syntax.Call, function, arguments)
        for script in above:
            node = self._raised(node, script)
        return node

    def _ends_argument(self, function: str, atom: Atom, before: list[Node]) -> bool:
        """One without brackets ends at a space, a sign or a function. That of a sine has one letter."""
        if atom.is_spaced or atom.kind in ("word", "matrix") or atom.text in ("𝔼", "·", "×", "/", "∑"):
            return True
        if function in _TRIGONOMETRIC:
            return not isinstance(before[-1], syntax.Number) and before[-1] != self._make(syntax.Name, "ω")
        is_applied = atom.sign == "(" and isinstance(before[-1], syntax.Name | syntax.Subscripted)
        return function not in ("E", "tr") and atom.sign in BRACKETS and not is_applied

    def _fraction(self, above: list[Atom], below: list[Atom]) -> Node:
        marks = {each[0].text if each else "" for each in (above, below)}
        if marks == {"∂"} or (marks == {"d"} and len(below) > 1 and below[1].kind == "letter"):
            if len(above) > 1 and above[1].kind == "script":
                raise UnreadError("a second derivative")
            function = self._inside(above[1:]) if above[1:] else self._product()
            return self._make(syntax.Call, "grad", (function, self._inside(below[1:])), spelling="∂")
        divisor = self._make(syntax.Divisor, self._inside(below))
        return self._make(syntax.Product, (self._inside(above), divisor), spelling="frac")

    def _gradient(self, sign: Atom) -> Node:
        below, above = self._scripts()
        if above:
            raise UnreadError("a second derivative")
        unknowns = [self._inside(each) for each in below[:1]]
        function = self._product(lambda atom, _: atom.sign == "/" and self._sign(1) == "∂")
        if self._take("/") and self._take("∂"):
            unknowns = [self._factor()]
        return self._make(syntax.Call, "grad", (function, *unknowns), spelling=sign.sign)

    def _summation(self) -> Node:
        """One with nothing below it has an empty clause."""
        below, above = self._scripts()
        conditions = self._subscripts(below[0]) if below else ()
        if any(each.spelling == "word" for each in conditions):
            raise UnreadError("a sum over a set")
        upper = self._inside(above[0]) if above else None
        return self._make(syntax.Summation, self._make(syntax.Clause, conditions), upper, self._product())


def _is_mark(texts: list[str]) -> bool:
    """Whether they are what may stand before a T in one script, as in w^{*T} or A^{-1 T}."""
    return texts == ["-", "1"] or all(text in ("'", "*", "†", "⊤", "T") for text in texts)
