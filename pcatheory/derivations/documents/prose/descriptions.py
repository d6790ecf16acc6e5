"""From the words that describe a name to facts about it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from pcatheory.derivations.documents.facts import Declared, Definition, Quality, Range, Shape, Sort, names_in
from pcatheory.derivations.documents.formulas.habits import label_of, stem_of
from pcatheory.derivations.documents.formulas.names import family_of
from pcatheory.derivations.documents.formulas.qualities import FORMULAS, member
from pcatheory.derivations.documents.prose import roles, vocabulary
from pcatheory.derivations.documents.prose.notes import Notes, head_of
from pcatheory.derivations.documents.prose.phrases import Phrase, phrases_in
from pcatheory.derivations.documents.prose.sentences import Sentence, are_names, is_ordered_list
from pcatheory.derivations.documents.prose.spaces import Space, sizes_in, space_of
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node
from pcatheory.reading.latex.atoms import text_of_atoms
from pcatheory.reading.latex.nodes import Bracket, Listing, UnreadError
from pcatheory.reading.latex.statements import Statement

_INTRODUCES = r"\b(let|fix|take|pick|choose|consider|given|suppose|any|every|all|arbitrary|for|denote)\b"
_REFERS_BACK = (
    r"\b(also|further\w*|addition\w*|again|same|still|above|before|earlier|previous|recall\w*|to be)\b"
)
_OF_A_VECTOR = {
    "orthonormal": "unit",
    "orthonormal columns": "unit",
    "positive": "definite",
    "nonnegative": "semidefinite",
}


@dataclass(frozen=True)
class Subject:
    """What a phrase describes. If it is no name or whole family, as XᵀX and u₁ may not be, `name` is empty."""

    node: Node
    name: str
    line: int


class Descriptions:
    """`subjects` has those of each formula in the sentence, and `recent` those that a pronoun could mean."""

    def __init__(self, sentence: Sentence, notes: Notes, recent: list[Subject]) -> None:
        self.sentence, self.notes, self.recent, self._context = sentence, notes, recent, notes.context
        self.phrases = sorted(phrases_in(sentence.text), key=lambda phrase: phrase.start)
        self.subjects: dict[str, list[Subject]] = {}

    def note(self) -> None:
        for phrase in self.phrases:
            before = self.sentence.text[: phrase.start]
            self.notes.lasts = roles.lifetime(before, self.sentence.text)
            for code in phrase.codes:
                with suppress(UnreadError):
                    self._introduce(code, phrase, before)
            subjects = self.subjects_of(phrase)
            if roles.mood(before) != "doubts" and not self.sentence.text.endswith("?"):
                self._describe(subjects, phrase, roles.mood(before))
            if (
                phrase.codes
                and any(each.name for each in subjects)
                and not re.search(r"\b(of|to|by) $", before)
            ):
                self.recent[:] = [*self.recent[-20:], *subjects]

    def subjects_of(self, phrase: Phrase) -> list[Subject]:
        if phrase.codes:
            return [each for code in phrase.codes for each in self.subjects.get(code, [])]
        if re.search("data|points|samples|observations", phrase.lead):
            tables = [each for each in self.recent if each.name.endswith("_") or each.name[:1] in "XY"]
            return tables[:1] if re.search("cent|mean", phrase.own) else []
        is_vector = "vector" in phrase.lead
        fitting = [each for each in self.recent if each.name and self.notes.is_vector(each.name) == is_vector]
        return (self.recent if phrase.lead == "it " else fitting)[
            -2 if re.match("both|the[yi]", phrase.lead) else -1 :
        ]

    def _introduce(self, code: str, phrase: Phrase, before: str) -> None:
        statement, notes = self.sentence.formulas[code], self.notes
        space = self._space(statement, phrase)
        has_noun = re.search(r"\b(an?|any|every|arbitrary|be the|denote the)\b|matrices|vectors", phrase.own)
        is_new = (code[0] == "M" or (code[0] == "N" and bool(has_noun))) and bool(
            re.search(_INTRODUCES, before + phrase.lead)
        )
        is_new &= roles.mood(before) not in ("gives a reason", "doubts") and not re.search(
            _REFERS_BACK, before + phrase.whole
        )
        is_new &= code[0] == "M" or bool(
            re.search(r"\b(let|any|every|arbitrary|consider|given)\b", before + phrase.own)
        )
        self.subjects[code] = []
        for node, count in self._listed(statement):
            subject = self._subject(node, statement.line, is_family=bool(count or (space and space.sizes)))
            self.subjects[code].append(subject)
            if not subject.name or self._is_settled(subject.name):
                continue
            sizes = tuple(notes.size(each, subject.line) for each in space.sizes) if space else ()
            known = [each.sizes for each in self._context.all(Shape, subject.name) if each.sizes]
            is_defined = self._context.last(Definition, subject.name) and not re.search(
                r"\b(let|any|every|arbitrary)\b", before + phrase.own
            )
            if (is_new and not is_defined) or (known and sizes and known[-1] != sizes):
                notes.introduce(subject.name)
            self._context.met.add(subject.name)
            if count:
                self._count(subject, count)
            if space:
                sort: Sort = "scalar" if not sizes else "vector" if len(sizes) == 1 else "matrix"
                notes.add(Shape(subject.line, subject.name, _sort_of(sizes) or sort, sizes))
                self._qualify([subject], space.qualities, phrase)
                for sign, end in space.bounds:
                    notes.assume_that(f"A {sign} B", subject.line, A=subject.node, B=notes.resolved(end))
        if code[0] == "M" and not space and statement.links[0].relation == "∈":
            names = frozenset(each.name for each in self.subjects[code] if each.name)
            notes.doubt(names, f"∈ {text_of_atoms(statement.sources[1])}", statement.line)
        if is_ordered_list(statement):
            self._order(statement, self.subjects[code], phrase)

    def _is_settled(self, name: str) -> bool:
        """A comment has the last word, until its section is over."""
        return bool(self._context.last(Declared, name)) and name in self._context.settled

    def _space(self, statement: Statement, phrase: Phrase) -> Space | None:
        if statement.links and statement.links[-1].relation == "∈":
            return space_of(statement.links[-1].right, text_of_atoms(statement.sources[-1]))
        if found := re.search(r"Z\d+|(?<=in )S\d+|(?<=of )S\d+|N\d+ by N\d+", phrase.own):
            formulas = [self.sentence.formulas[code] for code in re.findall(r"[A-Z]\d+", found[0])]
            if found[0][0] == "S":
                return space_of(formulas[0].sides[0], text_of_atoms(formulas[0].sources[0]))
            return Space([size for each in formulas for size in sizes_in(each.sides[0])])
        if found := re.search(
            r"([NX]\d+) (dimensional )?(column |random |real |complex )*vectors?\b|vectors? of (?:length|size|dimension) (N\d+)",
            phrase.whole,
        ):
            if (
                found.start() < len(phrase.lead)
                or re.search(r"(an?|are|be|is) $", phrase.whole[: found.start()])
                or found[4]
            ):
                return Space([self.sentence.formulas[found[1] or found[4]].sides[0]])
        return None

    def _listed(self, statement: Statement) -> Iterator[tuple[Node, Node | None]]:
        """Each thing that the formula names, and how many there are if it is a family."""
        if is_ordered_list(statement):
            members = [each for each in statement.sides if isinstance(each, syntax.Subscripted)]
            ends = [each for each in members if not label_of(each).rpartition("_")[2].isdecimal()] or members
            yield from _listed(syntax.Run((), ends[-1], span=ends[-1].span), None) if ends else ()
        elif statement.start:
            yield from _listed(statement.start, None)

    def _subject(self, node: Node, line: int, *, is_family: bool) -> Subject:
        stem, below = stem_of(node), label_of(node).partition("_")[2]
        is_indexed = below and all(
            each in self.notes.habits.indices - self._context.dimensions() for each in below
        )
        if stem and stem is not node and ((is_family and is_indexed) or node.spelling == "last"):
            return Subject(member(f"{stem.text}_", line), f"{stem.text}_", line)
        resolved = self.notes.resolved(node)
        if stem and not family_of(resolved) and not isinstance(resolved, syntax.Call) and not is_indexed:
            name = label_of(node) if names_in(resolved) or stem is node else ""
            return (
                Subject(syntax.Name(name, span=node.span), name, line)
                if name not in ("i", "π", "")
                else Subject(resolved, "", line)
            )
        return Subject(resolved, head_of(resolved), line)

    def _count(self, subject: Subject, count: Node) -> None:
        """Names such as u₁ that stood alone are now members."""
        size, known = self.notes.size(count, subject.line), self._context.last(Range, subject.name)
        numbered = [name for name in self._context.met if name.removeprefix(subject.name).isdecimal()]
        for name in numbered:
            self._context.introduce(name)
        if not known:
            self.notes.add(Range(subject.line, subject.name, size))

    def _order(self, statement: Statement, subjects: list[Subject], phrase: Phrase) -> None:
        is_falling = ">" in statement.links[0].relation
        words = ["decreasing" if is_falling else "increasing", "real"]
        end, link = (
            (statement.sides[-1], statement.links[-1])
            if is_falling
            else (statement.sides[0], statement.links[0])
        )
        if isinstance(end, syntax.Number) and end.value == 0:
            words.append("nonnegative" if "=" in link.relation else "positive")
        self._qualify(subjects, words, phrase)

    def _describe(self, subjects: list[Subject], phrase: Phrase, mood: roles.Mood) -> None:
        notes = self.notes
        affirmed, denied, rest = vocabulary.qualities_in(phrase.own)
        subjects = [each for each in subjects if not self._is_settled(each.name)]
        for subject in filter(lambda each: each.name, subjects):
            if (noun := vocabulary.sort_in(phrase.own)) and not self._context.sort(subject.name):
                notes.add(
                    Shape(
                        subject.line, subject.name, noun[0], is_hint=noun[1] or not notes.is_new(subject.name)
                    )
                )
            gone = {*denied, *(_OF_A_VECTOR.get(each, each) for each in denied)}
            self._context.drop(
                each
                for each in self._context.all(Quality, subject.name)
                if each.word in gone or each.word.split()[0] in gone
            )
            obscure = vocabulary.OBSCURE.search(
                rest + " projection" * ("idempotent?" in affirmed and " onto " in phrase.whole)
            )
            if obscure and notes.is_new(subject.name):
                notes.doubt(frozenset([subject.name]), obscure[0], subject.line, in_words=True)
        # What is said of a thing that formulas fix is a claim, unless it is assumed in so many words.
        is_assumed = mood in ("assumes", "attaches")
        is_told = [
            each
            for each in subjects
            if each.name
            and (notes.is_new(each.name) or (mood != "concludes" and not self._context.is_tied(each.name)))
        ]
        if mood == "assumes" and re.match(r"[^·]*· ?(\w+ )?(is|are|be|has|have|to)\b", phrase.own):
            is_told = subjects
        elif is_assumed and not phrase.lead:
            is_told += [each for each in subjects if not each.name]
        self._qualify(is_told, affirmed, phrase)

    def _qualify(self, subjects: list[Subject], words: list[str], phrase: Phrase) -> None:
        notes = self.notes
        for subject in subjects:
            for word in (each for vague in words for each in self._exactly(vague, subject, words, phrase)):
                if subject.name and word not in self._context.qualities(subject.name):
                    notes.add(Quality(subject.line, subject.name, word))
                elif not subject.name and word in FORMULAS and names_in(subject.node):
                    notes.assume_that(FORMULAS[word], subject.line, A=subject.node)
        vectors = [each for each in subjects if each.name and notes.is_vector(each.name)]
        for place, first in enumerate(vectors):
            for second in vectors[:place]:
                if {"orthonormal", "orthogonal"} & set(words):
                    notes.assume_that("A^H B = 0", first.line, A=second.node, B=first.node)
                if "independent" in words:
                    notes.assume_that("Cov(A, B) = 0", first.line, A=second.node, B=first.node)

    def _exactly(self, word: str, subject: Subject, words: list[str], phrase: Phrase) -> list[str]:
        """A word means one thing of a vector, and another of a matrix or a family."""
        name = subject.name or min(names_in(subject.node), default="A")
        is_family, qualities = name.endswith("_") and bool(subject.name), self._context.qualities(name)
        is_random = "random" in words or "random" in qualities
        if self.notes.is_vector(name):
            of_family = {
                "orthonormal": "orthonormal family",
                "orthogonal": "orthogonal family",
                "centered": "centered family",
            }
            of_family |= {
                "independent": "uncorrelated family",
                "decreasing": "decreasing",
                "increasing": "increasing",
            }
            if word == "centered" and (is_random or not is_family):
                return ["mean zero", "random"] if is_random or "mean" in phrase.own else ["centered vector"]
            if is_family and word in of_family:
                return [of_family[word], word] if word == "independent" else [of_family[word]]
            if word in ("positive", "nonnegative") and self._context.sort(name) == "vector":
                return []
            kept = ("unit", "nonzero", "real", "complex", "random", "constant", "gaussian", "independent")
            return [_OF_A_VECTOR.get(word, word)] if word in (*_OF_A_VECTOR, *kept) else []
        return self._of_a_matrix(word, subject, words, phrase)

    def _of_a_matrix(self, word: str, subject: Subject, words: list[str], phrase: Phrase) -> list[str]:
        shape = next(
            (each for each in reversed(self._context.all(Shape, subject.name)) if len(each.sizes) == 2), None
        )
        rows, columns = shape.sizes if shape and subject.name else (None, None)
        is_oblong = rows != columns
        in_columns = self.notes.habits.has_samples_in_columns or (
            label_of(columns or subject.node) in ("n", "N")
            and label_of(rows or subject.node) in ("d", "D", "p")
        )
        match word:
            case "square" if rows and columns and is_oblong:
                self.notes.assume_that("A = B", subject.line, A=rows, B=columns)
                return []
            case "orthogonal" | "orthonormal" if is_oblong or word == "orthonormal":
                return ["orthonormal columns"]
            case "rotation":
                return (
                    ["orthogonal"]
                    if "orthogonal" in words and "proper" not in phrase.own
                    else ["orthogonal", "proper"]
                )
            case "full rank":
                return [
                    "invertible"
                    if shape and not is_oblong
                    else "independent rows"
                    if in_columns
                    else "independent columns"
                ]
            case "centered":
                return ["centered rows" if in_columns else "centered columns"]
            case "positive" | "nonnegative":
                return (
                    [_OF_A_VECTOR[word]]
                    if {"diagonal", "symmetric", "hermitian"} & set(words)
                    or self._context.sort(subject.name) == "scalar"
                    else []
                )
            case "definite?" | "semidefinite?" | "idempotent?":
                is_about_entries = re.search("entries|weights|values", phrase.own) and not re.search(
                    "covariance|scatter|gram", phrase.own
                )
                is_diagonal = {"diagonal", "symmetric", "hermitian"} & {
                    *words,
                    *self._context.qualities(subject.name),
                }
                is_vague = word == "idempotent?" and not shape and "idempotent" not in phrase.own
                return [] if is_oblong or is_vague or (is_about_entries and not is_diagonal) else [word[:-1]]
            case "unit" | "decreasing" | "increasing":
                return []
        return [word]


def _listed(node: Node, count: Node | None) -> Iterator[tuple[Node, Node | None]]:
    match node:
        case syntax.Run(_, syntax.Subscripted(_, [below]) as last):
            yield (
                syntax.Subscripted(last.base, last.subscripts, span=last.span, spelling="last"),
                sizes_in(below)[0],
            )
        case Listing(items) | Bracket(items) if are_names(node) or all(map(are_names, items)):
            yield from (each for item in items for each in _listed(item, count))
        case syntax.Power(syntax.Subscripted(Bracket() as inside, [syntax.Chain()]), upper):
            yield from _listed(inside, upper)
        case syntax.Power(base) if are_names(node):
            yield base, None
        case _:
            yield node, count


def _sort_of(sizes: tuple[Node, ...]) -> Sort | None:
    """An n × 1 matrix is a vector."""
    ones = [isinstance(each, syntax.Number) and each.value == 1 for each in sizes]
    return {(False, True): "vector", (True, False): "row", (True, True): "scalar"}.get(tuple(ones))  # type: ignore[return-value]
