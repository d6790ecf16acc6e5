"""A document as sentences in lower case, in which each formula is a capital letter and a number.

The letter says what the formula is:

N  names, as x or x₁, …, xₙ       E  a relation in the text that starts with a name
M  names with ∈ or ∼              R  any other relation in the text
Z  a size, as n × p               D  a displayed relation
S  a space, as ℝⁿ                 C  a condition on indices, as i ≠ j
X  any other expression
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from pcatheory._support.errors import PCAError
from pcatheory.derivations.documents.formulas.habits import Habits, label_of, stem_of
from pcatheory.reading.documents.pieces import Break, Comment, Formula, Gap, Piece, Words
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node
from pcatheory.reading.latex.nodes import Bracket, Listing, Unread
from pcatheory.reading.latex.statements import Statement, statements_in

MOST_FORMULAS = 10_000
# A longer one is cut, so that no rule has far to look.
_LONGEST_SENTENCE = 1_200
_ABBREVIATIONS = {"i.e.": "that is", "e.g.": "for example", "s.t.": "such that", "w.r.t.": "with respect to"}
_ABBREVIATIONS |= {"i.i.d.": "iid", "p.s.d.": "psd", "s.p.d.": "spd", "p.d.": "positive definite", "iff": "⟺"}
_ABBREVIATIONS |= {each: each[:-1] for each in ("eq.", "eqn.", "eqs.", "cf.", "resp.", "fig.", "sec.", "vs.")}
_ABBREVIATED = re.compile(rf"\b({'|'.join(map(re.escape, _ABBREVIATIONS))})(?!\w)")
_END = re.compile(r"(?<=[.?!]) |(?= ?[BKG]\d)|(?<=\d )(?=¶)")
_THEOREM = r"\W*(theorem|lemma|proposition|corollary|claim|fact|example|remark)\b"
_ITEM = r"\W*(\(?([a-h]|[ivx]+|\d+)\)|(problem|exercise|question|part|case) \w+\b)"


@dataclass
class Sentence:
    """`breaks` are the kinds of those that come before it."""

    text: str
    formulas: dict[str, Statement]
    breaks: list[str] = field(default_factory=list)
    asides: list[Comment | Gap] = field(default_factory=list)

    def codes(self, letters: str) -> list[re.Match[str]]:
        return list(re.finditer(rf"[{letters}]\d+", self.text))


def sentences_of(pieces: Sequence[Piece]) -> tuple[list[Sentence], Habits]:
    formulas = [each for each in pieces if isinstance(each, Formula)]
    if len(formulas) > MOST_FORMULAS:
        raise PCAError(f"the document is past the limit of {MOST_FORMULAS:,} formulas.")
    items = [
        item for each in pieces for item in (statements_in(each) if isinstance(each, Formula) else [each])
    ]
    words = "".join(each.text if isinstance(each, Words) else " " for each in items)
    habits = Habits([each for each in items if isinstance(each, Statement)], _plain(words))
    coded, texts = dict[str, Statement | Break | Comment | Gap](), list[str]()
    for item in items:
        if isinstance(item, Words):
            texts.append(item.text)
            continue
        if isinstance(item, Statement):
            start, links = item.start and habits.spelled(item.start), item.links
            item = replace(item, start=start, links=[syntax.mapped(each, habits.spelled) for each in links])
        code = f"{_letter(item)}{len(coded)}"
        coded[code] = item
        texts.append(f" \0{code}\0 ")
    return list(_sentences(_joined("".join(texts)), coded)), habits


def _plain(words: str) -> str:
    text = _ABBREVIATED.sub(lambda found: _ABBREVIATIONS[found[0]], words.lower())
    return " ".join(re.sub(r"(?<=\w)[-‐‑–](?=\w)|[`\"“”]|''", " ", re.sub("-{2,}|—", ",", text)).split())


def _joined(text: str) -> str:
    """A paragraph does not end before a display, nor after one if the sentence goes on."""
    parts = text.split("\0")
    text = " ".join(part if place % 2 else _marked(part) for place, part in enumerate(parts))
    text = re.sub(r"(?<![.?!] )(?:P\d+ )+(?=D\d)", "", " ".join(text.split()) + " ")
    text = re.sub(r"(D\d+ (?:\W+ )?)(?:P\d+ )+(?=[a-z])", r"\1", text)
    text = re.sub(r"\bP(?=\d)", "B", re.sub(r"(D\d+) ¶", r"\1 . ", text)).replace("¶", "")
    return re.sub(r" +([,.;:?)])", r"\1", re.sub(r"\( ", "(", " ".join(text.split())))


def _marked(words: str) -> str:
    """A ¶ keeps the news that the words start with a capital, as a new sentence does."""
    return ("¶" if re.match(r"[\s\d.()]*[A-Z]", words) else "") + _plain(words.replace("¶", ""))


def _sentences(text: str, coded: dict[str, Statement | Break | Comment | Gap]) -> Iterator[Sentence]:
    sentence = Sentence("", {})
    for whole in re.split(r"(?<=[.?!]) |(?=B\d)", text):
        for part in re.findall(rf"\S.{{0,{_LONGEST_SENTENCE}}}(?= |$)", whole):
            for code in re.findall(r"[A-Z]\d+", part):
                match coded.get(code.replace("B", "P")):
                    case Statement() as statement:
                        sentence.formulas[code] = statement
                    case Break(kind):
                        sentence.breaks.append(kind)
                    case Comment() | Gap() as aside:
                        sentence.asides.append(aside)
            sentence.text = re.sub(r"[BK]\d+ ?", "", part).strip()
            if sentence.breaks[-1:] == ["paragraph"] and re.match(f"{_THEOREM}|{_ITEM}", sentence.text):
                sentence.breaks.append("theorem" if re.match(_THEOREM, sentence.text) else "item")
            if re.search(r"\w", sentence.text) or sentence.asides:
                yield sentence
                sentence = Sentence("", {})


def _letter(item: Statement | Break | Comment | Gap) -> str:
    if not isinstance(item, Statement):
        return "P" if isinstance(item, Break) else "K"
    start, signs = item.start, [link.relation for link in item.links]
    if _is_condition(item):
        return "C"
    if is_ordered_list(item) or (start and not signs and are_names(start)):
        return "N"
    if start and signs[:1] in (["∈"], ["~"]):
        return "M"
    if signs:
        return "D" if item.is_shown else "E" if start and are_names(start) else "R"
    if isinstance(start, syntax.Product) and any(each.spelling == "×" for each in start.factors):
        return "Z"
    return "S" if isinstance(start, syntax.Power) and label_of(start.base) in ("ℝ", "ℂ") else "X"


def are_names(node: Node) -> bool:
    match node:
        case Listing(items) | Bracket(items, spelling="{") | Bracket([Bracket(items)], spelling="{"):
            return all(map(are_names, items))
        case syntax.Power(syntax.Subscripted(Bracket(items) as inside, [syntax.Chain()])):
            return are_names(replace(inside, items=items, spelling="{"))
        case syntax.Power(syntax.Name(text), syntax.Number()):
            return text.startswith(("σ", "τ", "s"))
        case syntax.Run(_, last):
            return bool(stem_of(last))
    return bool(stem_of(node)) and label_of(node) not in ("ℝ", "ℂ")


def is_ordered_list(statement: Statement) -> bool:
    """Whether it is such as λ₁ ≥ … ≥ λₙ."""
    sides, signs = statement.sides, {link.relation for link in statement.links}
    has_dots = any(isinstance(each, Unread) and "dots" in each.reason and not each.letters for each in sides)
    return has_dots and bool(signs) and signs <= {"<", "<=", ">", ">="}


def _is_condition(statement: Statement) -> bool:
    sides = statement.sides
    if not statement.links or not statement.start:
        return False
    first = sides[1] if isinstance(sides[0], syntax.Number) else sides[0]
    letters = set(map(label_of, first.items if isinstance(first, Listing) else [first]))
    is_range = isinstance(sides[-1], syntax.Run) or (
        isinstance(sides[-1], Listing) and len(sides[-1].items) > 1
    )
    return letters <= {"i", "j"} or (
        is_range
        and all(len(each) == 1 and each.islower() for each in letters)
        and isinstance(next(syntax.children(sides[-1])), syntax.Number)
    )
