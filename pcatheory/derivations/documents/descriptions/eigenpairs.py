"""Eigenvalues and eigenvectors in words. They and their matrix may stand anywhere in a sentence."""

import re
from dataclasses import replace

from pcatheory.derivations.documents.descriptions.relationships import OTHER, has_formula, thing
from pcatheory.derivations.documents.descriptions.spaces import sizes_in
from pcatheory.derivations.documents.descriptions.subjects import Mention, Subject
from pcatheory.derivations.documents.facts import Definition, Range, Shape
from pcatheory.derivations.documents.labels import head_of, label_of, member, numbered
from pcatheory.derivations.documents.notes import Notes
from pcatheory.derivations.documents.prose.cues import has
from pcatheory.derivations.documents.prose.phrases import THING
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node

_EXTREMES = r"(?<!second )\b(?:(largest|top|maxim|greatest|leading)|smallest|minim|least)"
_OWNERS = (
    rf"eigen\w+(?: {THING})?(?: pair)? (?:of|for) {OTHER}",
    rf"(?P<other>{THING}) (?:has|have|(?:be|is) [a-zZ\d, ]+ with)[a-z ]+eigen",
)
_LEADING = (
    r"(?:first|top|leading) (N\d+)",
    r"(N\d+) (?:leading|largest|top|dominant)",
    r"eigenvectors (?:for|\w+ (?:to|with)) (?:the eigenvalues )?(N\d+)",  # λ₁, …, λ_k
)


def note(mentions: list[Mention], notes: Notes) -> None:
    vectors, values = list[Subject](), list[Subject]()
    for mention in mentions:
        own = re.sub(r"\b(with|has|have) (\w+ ){0,3}eigen.*", "", mention.phrase.own)
        subjects = [each for each in mention.subjects if each.name] if mention.is_told(notes) else []
        if has(own, "eigenpairs?|eigenvalue eigenvector"):
            values, vectors = values + subjects[::2], vectors + subjects[1::2]
        elif has(own, "eigenvectors?|eigenbasis"):
            vectors += subjects
        elif has(own, "(?<!average )(?<!mean )eigenvalues?"):
            values += subjects
    matrix = _matrix({each.name for each in vectors + values}, mentions, notes) if vectors + values else None
    if matrix:
        values = [each for each in values if member(each.name, 0) != matrix]
        vectors = [each for each in vectors if member(each.name, 0) != matrix]
        _pair(matrix, values, vectors, notes)
        _bound(matrix, values, mentions, notes)
    for mention in mentions:
        for subject in (
            each for each in mention.subjects if each in vectors and not notes.is_vector(each.name)
        ):
            _leading_columns(subject, mention, notes)


def _matrix(others: set[str], mentions: list[Mention], notes: Notes) -> Node | None:
    text = notes.sentence.text
    if found := next(filter(None, (re.search(each, text) for each in _OWNERS)), None):
        return thing(found["other"], mentions, notes)
    for formula in notes.sentence.formulas.values():
        match formula.sides:
            case [syntax.Product([matrix, vector]), syntax.Product([_, again])] if vector == again:
                return notes.resolved(matrix)
    matrices = [each for each in notes.memory.subjects if each not in others and not notes.is_vector(each)]
    return (
        member(matrices[-1], notes.sentence.line)
        if matrices and has(text, r"(its|with)[a-z ]* eigen\w+")
        else None
    )


def _pair(matrix: Node, values: list[Subject], vectors: list[Subject], notes: Notes) -> None:
    """Each value with the next vector of its form: a name, a family or a matrix."""
    vectors = list(vectors)
    for value in values:
        line, is_family, is_matrix = value.line, value.name.endswith("_"), not notes.is_vector(value.name)
        alike = [
            each
            for each in vectors
            if each.name.endswith("_") == is_family and notes.is_vector(each.name) != is_matrix
        ]
        if is_matrix and not alike:
            continue
        if not alike and _is_spelled_out(value, notes):
            continue
        vector = alike[0] if alike else _some_vector(value, notes)
        vectors = [each for each in vectors if each is not vector]
        notes.assume_that(
            "M V = V L" if is_matrix else "M V = L V", line, M=matrix, V=vector.node, L=value.node
        )
        if is_matrix:
            notes.qualify(value.name, line, "diagonal")
        else:
            notes.add(Shape(line, value.name, "scalar"))
            notes.qualify(vector.name, line, "nonzero")
            notes.memory.eigenvectors = vector.name if is_family else notes.memory.eigenvectors


def _is_spelled_out(value: Subject, notes: Notes) -> bool:
    """Whether the sentence has A v = λ v itself."""
    ends = (each.sides[-1] for each in notes.sentence.formulas.values() if each.links)
    return any(isinstance(each, syntax.Product) and label_of(each.factors[0]) == value.name for each in ends)


def _some_vector(value: Subject, notes: Notes) -> Subject:
    """An eigenvalue that is named alone still has a vector."""
    is_family = value.name.endswith("_")
    name = f"v({value.name.rstrip('_')}){'_' if is_family else ''}"
    notes.add(Shape(value.line, name, "vector"))
    notes.qualify(name, value.line, "orthonormal family" if is_family else "unit")
    if count := notes.context.last(Range, value.name):
        notes.add(Range(value.line, name, count.size))
    return replace(value, node=member(name, value.line), name=name)


def _bound(matrix: Node, values: list[Subject], mentions: list[Mention], notes: Notes) -> None:
    """The largest eigenvalue is the λ with M ≤ λ I."""
    for mention in mentions:
        extremes = re.findall(_EXTREMES, mention.phrase.own)
        for value, is_largest in zip(mention.subjects, extremes, strict=False):
            if value in values and notes.is_vector(value.name) and not value.name.endswith("_"):
                notes.assume_that(
                    "M <= L I" if is_largest else "M >= L I", value.line, M=matrix, L=value.node
                )


def _leading_columns(subject: Subject, mention: Mention, notes: Notes) -> None:
    """Of "U holds the first k eigenvectors", once they are a family."""
    family, context = notes.memory.eigenvectors, notes.context
    found = has(mention.phrase.whole, "|".join(_LEADING))
    if (
        not found
        or not context.knows(family)
        or has_formula(subject.name, notes)
        or context.last(Definition, family)
    ):
        return
    count, span = notes.sentence.formulas[next(filter(None, found.groups()))].sides[0], subject.node.span
    match count:
        case syntax.Run([start, *_], syntax.Subscripted(_, [below])) if label_of(start).endswith("_1"):
            count = sizes_in(below)[0]
        case _ if found[3]:
            return
    first = numbered(family, "1", subject.line)
    run = syntax.Run((first,), replace(first, subscripts=(notes.resolved.limit(count),)), span=span)
    if head_of(count):
        notes.define_as(
            subject.node, "A", subject.line, A=syntax.Matrix(((run,),), span=span, spelling="rows")
        )
