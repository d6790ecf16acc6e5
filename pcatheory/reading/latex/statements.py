"""From a formula to the relations in it, and the words between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pcatheory.reading.documents.pieces import Formula, Line, Words
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.trees import RELATIONS
from pcatheory.reading.latex.atoms import Atom, atoms_of
from pcatheory.reading.latex.brackets import depths, split
from pcatheory.reading.latex.expressions import listed
from pcatheory.reading.latex.nodes import Listing, Unread, UnreadError, span_on

MOST_RELATIONS = 100
_SIGNS = RELATIONS | {"≔": ":=", "≕": "=:", "≡": "≡", "≟": "≟", "~": "~", "∼": "~", "∈": "∈", "⊂": "∈"}
_SIGNS |= {sign: sign for sign in "≈∝≃≅≪≫→↦←⊥⊆"}
_OPERATORS = ("+", "-", "·", "×", "/", "*")
_SIGNS_FOR_WORDS = {"⟹": " ⟹ ", "⟺": " ⟺ ", "∀": " for all ", "∵": " because ", ":": " such that "}
_CONNECTIVES = (
    r"and|or|so|then|hence|thus|where|with|for|if|when|since|because|by|as|using|i\.?e\.?|st|otherwise"
)
# After these a relation is a conclusion of its own. After any other words it is a remark.
_LEADS_ON = r"\W*(and|so( that)?|then|hence|thus|therefore|i\.e\.|that is|or|equivalently|⟹|⟺|\W)*"


@dataclass
class Statement:
    """Sides with signs between them. `start` is None if it goes on from the display before.

    `sources` are the atoms of the sides, and `is_shown` says that it is displayed and no remark.
    """

    line: Line
    start: syntax.Node | None
    links: list[syntax.Link]
    is_shown: bool
    sources: list[list[Atom]] = field(default_factory=list)

    @property
    def sides(self) -> list[syntax.Node]:
        return [*filter(None, [self.start]), *(link.right for link in self.links)]


def statements_in(formula: Formula) -> list[Statement | Words]:
    try:
        atoms = atoms_of(formula.tokens)
    except UnreadError as error:
        return [_unread(str(error), formula.tokens[0].line, formula.is_display)]
    found: list[_Draft | Words] = []
    main = None
    for row in _rows(_without_system_brace(atoms)):
        words = ""
        for place, part in enumerate(_parts(row)):
            if isinstance(part, Words):
                words += part.text
                found.append(part)
            elif (main and not place and _goes_on(main.atoms, part)) or (
                main and part[0].sign in _SIGNS and re.fullmatch(r"\W*", words)
            ):
                main.atoms += part
            else:
                is_remark = (
                    not re.fullmatch(_LEADS_ON, words.lower()) or "(" in words or _is_reason(row, part)
                )
                found.append(draft := _Draft(part, formula.is_display and not is_remark))
                main = draft if not is_remark and (place == 0 or _has_relation(part)) else main
    return [each if isinstance(each, Words) else _statement(each) for each in found]


def _unread(reason: str, line: Line, is_shown: bool) -> Statement:
    side = Unread(reason, frozenset(), span=span_on(line))
    return Statement(line, side, [syntax.Link("=", side, span=side.span)], is_shown, [[], []])


@dataclass
class _Draft:
    atoms: list[Atom]
    is_shown: bool


def _without_system_brace(atoms: list[Atom]) -> list[Atom]:
    """Equations that one brace holds together are just equations."""
    if len(atoms) in (1, 2) and atoms[0].text == "cases" and atoms[0].parts:
        return atoms[0].parts[0]
    is_lone = [each.sign for each in atoms if each.sign in ("{", "}")] == ["{"] and atoms[0].sign == "{"
    return atoms[1:] if is_lone else atoms


def _rows(atoms: list[Atom]) -> Iterator[list[Atom]]:
    """A row that ends inside brackets goes on in the next, unless that starts with a relation."""
    row, depth = list[Atom](), 0
    for place, atom in enumerate(atoms):
        depth += (atom.sign in ("(", "[", "{")) - (atom.sign in (")", "]", "}"))
        starts_anew = any(each.sign in _SIGNS for each in atoms[place + 1 : place + 3])
        if atom.sign == "row" and (depth <= 0 or starts_anew):
            yield row
            row, depth = [], 0
        elif atom.sign not in ("row", "&", "quad") or depth <= 0:
            row.append(atom)
    yield row


def _parts(row: list[Atom]) -> Iterator[list[Atom] | Words]:
    """The formulas in a row, which words, punctuation and wide gaps keep apart."""
    part: list[Atom] = []
    rest = list(zip(row, depths(row), strict=True))
    while rest:
        (atom, depth), *rest = rest
        after = next((each for each, _ in rest if each.sign not in ("&", "quad")), None)
        words = None if depth else _words(atom, part, after, is_gap=bool(rest) and rest[0][0] is not after)
        if atom.sign in ("(", "[") and depth == 1 and _is_aside(atom, row, part):
            count = next((k for k, (_, level) in enumerate(rest) if not level), len(rest))
            yield from filter(None, [part, Words(" (")])
            yield from _parts([each for each, _ in rest[: max(count - 1, 0)]])
            yield Words(") ")
            part, rest = [], rest[count:]
        elif words is not None:
            yield from filter(None, [part, Words(words)])
            part = []
        elif atom.sign not in ("&", "quad"):
            part.append(atom)
        elif part and after is not None:
            rest = [(replace(each, is_spaced=True) if each is after else each, level) for each, level in rest]
    if part:
        yield part


def _words(atom: Atom, before: list[Atom], after: Atom | None, *, is_gap: bool) -> str | None:
    """What the atom says, if it ends the formula before it. It `is_gap` if a wide gap follows the atom."""
    if atom.kind == "text" or (atom.kind == "word" and re.fullmatch(_CONNECTIVES, atom.text.lower())):
        return f" {atom.text} "
    if atom.sign in _SIGNS_FOR_WORDS:
        return _SIGNS_FOR_WORDS[atom.sign]
    if atom.sign in ("□", "∎", "■", "◻", "◼", "✓") or atom.text in (r"\qed", r"\qedsymbol"):
        return " "
    if atom.sign == "." and not (after and after.kind == "digit" and not after.is_spaced):
        return ". " if not after else " "
    if atom.sign in (",", ";", "?"):
        is_range = before and (before[-1].sign == "…" or (after and after.sign == "…"))
        is_counting = before and after and before[-1].kind == after.kind == "digit"
        is_list = before and after and not _has_relation(before) and after.kind == "letter" and not is_gap
        return None if is_range or is_counting or is_list else ", "
    if atom.sign in ("&", "quad") and before and after and _has_relation(before):
        is_joined = {before[-1].sign, after.sign} & {*_SIGNS, *_OPERATORS}
        return None if is_joined else " "
    return None


def _is_aside(bracket: Atom, row: list[Atom], before: list[Atom]) -> bool:
    """Whether the bracket holds a remark: it has words or a relation in it, or is a tag after a wide gap."""
    place = next(k for k, each in enumerate(row) if each.token is bracket.token and each.sign == bracket.sign)
    inside = [row[place + k] for k, level in enumerate(depths(row[place:])) if level]
    inside = inside[: next((k for k, each in enumerate(inside) if each.sign in (")", "]")), 0)]
    if any(each.kind == "text" or each.sign in ("=", "≠", "∵") for each in inside):
        return not before or bracket.is_spaced or any(each.kind == "text" for each in inside[:2])
    return not before and _has_relation(row[:place]) and not _has_relation(row[place:])


def _is_reason(row: list[Atom], part: list[Atom]) -> bool:
    """Whether it stands in the column of remarks, as does the WᵀW = I of a &= b && WᵀW = I."""
    place = next(k for k, each in enumerate(row) if each.token is part[0].token)
    return [each.sign for each in row[max(place - 2, 0) : place]] == ["&", "&"] and _has_relation(row[:place])


def _has_relation(atoms: list[Atom]) -> bool:
    return len(split(atoms, *_SIGNS)) > 1


def _goes_on(above: list[Atom], row: list[Atom]) -> bool:
    if row[0].sign in _SIGNS or above[-1].sign in (*_SIGNS, *_OPERATORS):
        return True
    return not _has_relation(row) or (
        row[0].sign in _OPERATORS and not (_has_relation(above) and row[0].sign == "-")
    )


def _statement(draft: _Draft) -> Statement:
    sides, signs = [list[Atom]()], list[Atom]()
    for atom, depth in zip(draft.atoms, _levels(draft.atoms), strict=True):
        if atom.sign not in _SIGNS or depth:
            sides[-1].append(atom)
        elif sides[-1] or not signs:  # some repeat the sign at the start of the next row
            signs.append(atom)
            sides.append([])
    if len(signs) > MOST_RELATIONS:
        return _unread(
            f"it is past the limit of {MOST_RELATIONS} relations in a chain", signs[0].line, draft.is_shown
        )
    links = [
        syntax.Link(
            _SIGNS[sign.sign], _side(side, sign.line), span=span_on(sign.line), spelling=sign.token.text
        )
        for sign, side in zip(signs, sides[1:], strict=True)
    ]
    line = draft.atoms[0].line
    return Statement(line, _side(sides[0], line) if sides[0] else None, links, draft.is_shown, sides)


def _levels(atoms: list[Atom]) -> list[int]:
    """A bracket that is never closed must not swallow the relations after it."""
    levels = list(depths(atoms))
    return [0] * len(atoms) if levels[-1] > (atoms[-1].sign in (")", "]", "}", "⟩")) else levels


def _side(atoms: list[Atom], line: Line) -> syntax.Node:
    span = span_on(atoms[0].line if atoms else line)
    try:
        items = listed(atoms)
    except UnreadError as error:
        return Unread(str(error), frozenset(_letters(atoms)), span=span)
    if not items:
        return Unread("one side is missing", frozenset(), span=span)
    return items[0] if len(items) == 1 else Listing(items, span=span)


def _letters(atoms: list[Atom]) -> Iterator[str]:
    for atom in atoms:
        if atom.kind == "letter":
            yield atom.text
        for part in atom.parts if atom.kind != "script" else ():
            yield from _letters(part)
