"""A document as sentences in lower case, in which each formula is a capital letter and a number.

The letter says what the formula is:

N  names, as x or x₁, …, xₙ       E  a relation in the text that starts with a name
M  names with ∈ or ∼              R  any other relation in the text
Z  a size, as n × p               D  a displayed relation
S  a space, as ℝⁿ                 C  a condition on indices, as i ≠ j
X  any other expression
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pcatheory._support.errors import PCAError
from pcatheory.derivations.documents.formulas.habits import Habits
from pcatheory.derivations.documents.labels import label_of, stem_of
from pcatheory.derivations.documents.prose.vocabulary import UNDER_A_FORM
from pcatheory.reading.documents.pieces import Break, Comment, Formula, Gap, Piece, Words
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node
from pcatheory.reading.latex.nodes import Bracket, Listing, Unread
from pcatheory.reading.latex.statements import Statement, statements_in

MOST_FORMULAS = 10_000
# A longer sentence is cut, so that no rule has far to look.
LONGEST_SENTENCE = 1_200
_ABBREVIATIONS = {"i.e.": "that is", "ie": "that is", "e.g.": "for example", "s.t.": "such that", "iff": "⟺"}
_ABBREVIATIONS |= {
    "in which": "where",
    "normalised so that": "such that",
    "normalized so that": "such that",
    "from now on": "henceforth",
    "from here on": "henceforth",
    "we take to be": "is",
    "we assume to be": "is",
    "w.r.t.": "with respect to",
    "i.i.d.": "iid",
    "p.s.d.": "psd",
    "s.p.d.": "spd",
    "p.d.": "pd",
}
_ABBREVIATIONS |= {each: each[:-1] for each in ("eq.", "eqn.", "eqs.", "cf.", "resp.", "fig.", "sec.", "vs.")}
_ABBREVIATED = re.compile(rf"\b({'|'.join(map(re.escape, _ABBREVIATIONS))})(?!\w)")
# Paragraphs that start so are taken for what LaTeX would put in an environment.
_OPENINGS = {
    "theorem": r"\W*(theorem|lemma|proposition|corollary|claim|fact|example|remark)\b",
    "item": r"\W*(([a-h]|[ivx]+|\d+)\)|(problem|exercise|question|part|case) \w+\b)",
}
_Item = Statement | Break | Comment | Gap


@dataclass
class Sentence:
    """`breaks` are the kinds of those that come before it."""

    text: str = ""
    formulas: dict[str, Statement] = field(default_factory=dict)
    breaks: list[str] = field(default_factory=list)
    asides: list[Comment | Gap] = field(default_factory=list)
    line_before: int = 0

    @property
    def line(self) -> int:
        """That of its first formula, or else of the last one before it."""
        return next((each.line for each in self.formulas.values()), self.line_before)

    def codes(self, letters: str) -> list[re.Match[str]]:
        return list(re.finditer(rf"[{letters}]\d+", self.text))


def sentences_of(pieces: Sequence[Piece]) -> tuple[list[Sentence], Habits]:
    if sum(isinstance(each, Formula) for each in pieces) > MOST_FORMULAS:
        raise PCAError(f"the document is past the limit of {MOST_FORMULAS:,} formulas.")
    items, passages = list[_Item](), [list[str]()]  # the words before each item, and after the last
    for piece in pieces:
        for item in statements_in(piece) if isinstance(piece, Formula) else [piece]:
            if isinstance(item, Words):
                passages[-1].append(item.text)
            else:
                items.append(item)
                passages.append([])
    words = ["".join(each) for each in passages]
    habits = Habits([each for each in items if isinstance(each, Statement)], _plain(" ".join(words)))
    items = [_spelled(each, habits) if isinstance(each, Statement) else each for each in items]
    coded = {f"{_letter(item)}{place}": item for place, item in enumerate(items)}
    return list(_sentences(_joined(words, list(coded)), coded)), habits


def _spelled(statement: Statement, habits: Habits) -> Statement:
    links = [syntax.mapped(each, habits.spelled) for each in statement.links]
    return replace(statement, start=statement.start and habits.spelled(statement.start), links=links)


def _plain(words: str) -> str:
    text = _ABBREVIATED.sub(lambda found: _ABBREVIATIONS[found[0]], words.lower().replace("¶", ""))
    marks = rf"(?<=\w)[-‐‑–](?=\w)|^-(?!{UNDER_A_FORM})|[][`\"“”]|''"
    return " ".join(re.sub(marks, " ", re.sub("-{2,}|—", ",", text)).split())


def _joined(words: list[str], codes: list[str]) -> str:
    """P and B are breaks. After a display, a capital starts a sentence, and a small letter does not."""
    marked = (("¶" if re.match(r"[\s\d.()]*[A-Z]", each) else "") + _plain(each) for each in words)
    text = " ".join(filter(None, (each for pair in zip(marked, [*codes, ""], strict=True) for each in pair)))
    text = re.sub(r"(?<![.?!] )\b(P\d+ )+(?=D\d)", "", text)
    text = re.sub(r"(D\d+ (, )?)(P\d+ )+(?=[a-z])", r"\1", text)
    text = re.sub(r"(D\d+) ¶", r"\1. ", text).replace("¶", "")
    return re.sub(r" +(?=[,.;:?)])|(?<=\() +", "", text)


def _sentences(text: str, coded: Mapping[str, _Item]) -> Iterator[Sentence]:
    sentence = Sentence()
    # When an inequality is tight is no condition for it, so that is a sentence of its own.
    text = re.sub(r"(with|and|where) (the )?equality", ". with equality", text)
    for whole in re.split(r"(?<=[.?!]) |(?=[BP]\d)", text):
        for part in re.findall(rf"\S.{{0,{LONGEST_SENTENCE}}}(?= |$)", whole):
            for code in re.findall(r"[A-Z]\d+", part):
                match coded[code]:
                    case Statement() as statement:
                        sentence.formulas[code] = statement
                    case Break(kind):
                        sentence.breaks.append(kind)
                    case Comment() | Gap() as aside:
                        sentence.asides.append(aside)
            sentence.text = re.sub(r"[BPK]\d+ ?", "", part).strip()
            if sentence.breaks[-1:] == ["paragraph"]:
                sentence.breaks += [
                    kind for kind, words in _OPENINGS.items() if re.match(words, sentence.text)
                ]
            if re.search(r"\w", sentence.text) or sentence.asides:
                yield sentence
                sentence = Sentence(
                    line_before=max([sentence.line, *(each.line for each in sentence.formulas.values())])
                )


def _letter(item: _Item) -> str:
    if isinstance(item, Break):
        return "P" if item.kind == "paragraph" else "B"
    if not isinstance(item, Statement):
        return "K"
    start, signs = item.start, [link.relation for link in item.links]
    if signs and start and _is_condition(item):
        return "C"
    if is_ordered_list(item) or (start and not signs and are_names(start)):
        return "N"
    if start and signs[:1] in (["∈"], ["~"]):
        return "M"
    if signs:
        return (
            "D" if item.is_shown else "E" if start and are_names(start) and not _compares_sizes(item) else "R"
        )
    if isinstance(start, syntax.Product) and any(each.spelling == "×" for each in start.factors):
        return "Z"
    return "S" if isinstance(start, syntax.Power) and label_of(start.base) in ("ℝ", "ℂ") else "X"


def _compares_sizes(statement: Statement) -> bool:
    is_order = all(link.relation[0] in "<>" for link in statement.links)
    return is_order and all(label_of(each) in tuple("nNmMkKdDpqr") for each in statement.sides)


def are_names(node: Node) -> bool:
    """Such as x, or A, B, or {xᵢ} from 1 to n. A variance σ² counts too."""
    match node:
        case Listing(items) | Bracket([Bracket(items)], spelling="{") | Bracket(items, spelling="{"):
            return all(map(are_names, items))
        case syntax.Power(syntax.Subscripted(Bracket() as inside, [syntax.Chain()])):
            return are_names(replace(inside, spelling="{"))
        case syntax.Power(base, syntax.Number()):
            return label_of(base).startswith(("σ", "τ"))
        case syntax.Run(_, last):
            return bool(stem_of(last))
    return bool(stem_of(node)) and label_of(node) not in ("ℝ", "ℂ")


def is_ordered_list(statement: Statement) -> bool:
    """Such as λ₁ ≥ … ≥ λₙ."""
    has_dots = any(isinstance(each, Unread) and "dots" in each.reason for each in statement.sides)
    are_members = all(
        isinstance(each, syntax.Subscripted | syntax.Number | Unread) for each in statement.sides
    )
    return has_dots and are_members and {link.relation[0] for link in statement.links} in ({"<"}, {">"})


def _is_condition(statement: Statement) -> bool:
    """It is about i or j, or counts another letter from a number, as in k = 1, …, K."""
    first, second, *_ = statement.sides
    subject = second if isinstance(first, syntax.Number) else first
    letters = set(map(label_of, subject.items if isinstance(subject, Listing) else [subject]))
    counts = isinstance(second, syntax.Run | Listing) and isinstance(
        next(syntax.children(second)), syntax.Number
    )
    is_imaginary = isinstance(second, syntax.Call)  # i = √−1
    return (letters <= {"i", "j"} and not is_imaginary) or (counts and letters <= set("klmnt"))
