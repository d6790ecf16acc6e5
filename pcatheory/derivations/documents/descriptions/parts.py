"""Words that make a family the rows, the columns or the diagonal of a matrix."""

import re

from pcatheory.derivations.documents.descriptions.relationships import has_formula
from pcatheory.derivations.documents.descriptions.spaces import sizes_in
from pcatheory.derivations.documents.descriptions.subjects import Mention
from pcatheory.derivations.documents.facts import Definition, Range, Shape
from pcatheory.derivations.documents.labels import family_of, label_of, letter_of, member
from pcatheory.derivations.documents.notes import Notes
from pcatheory.derivations.documents.prose.cues import has
from pcatheory.reading.formulas import syntax
from pcatheory.reading.latex.nodes import Listing

_PARTS = {
    r"rows?(?! rank| vector| space)": "(B_{i,:})^T",
    r"(?<!normal )(?<!dent )(?<!red )columns?(?! rank| vector| space)|columns(?= [NMX])": "B_{:,i}",
    r"diagonal|singular values": "B_{i,i}",
}
_FIRST = {r"([NER]\d+) columns": "B_{:,1:K}", r"(Z\d+) (?:principal )?(?:blocks?|submatri\w+)": "B_{1:K,1:K}"}
_FAR = 90


def note(mentions: list[Mention], notes: Notes) -> None:
    """Each such word joins the matrix and the family that stand nearest to it."""
    text = notes.sentence.text
    matrices, families = dict[int, str](), dict[int, str]()
    for subject in (each for mention in mentions for each in mention.subjects if each.code):
        place = next(
            each.start() for each in notes.sentence.codes(subject.code[0]) if each[0] == subject.code
        )
        node = subject.node.operand if isinstance(subject.node, syntax.Transpose) else subject.node
        if family_of(node):
            families[place] = family_of(node)
        elif subject.name and not notes.is_vector(subject.name):
            matrices[place] = subject.name
    for mention in mentions:
        _note_first_columns(mention, notes)
        _note_components(mention, notes)
    for words, part in _PARTS.items():
        for found in re.finditer(rf"\b(?:{words})\b", text):
            is_diagonal = part == "B_{i,i}"
            near = {k: name for k, name in families.items() if _are_scalars(name, notes) == is_diagonal}
            is_after = re.match(r"( N\d+)? of", text[found.end() :])
            side = {k: name for k, name in matrices.items() if (k > found.start()) == bool(is_after)}
            matrix, family = _nearest(side or matrices, found.start()), _nearest(near, found.start())
            matrix = _middle_factor(notes) if found[0] == "singular values" else matrix
            if found[0] == "singular values" and family and not matrix and notes.is_new(family):
                notes.doubt(frozenset([family]), found[0], notes.sentence.line, in_words=True)
            if not family and not is_diagonal and has(text, "points|samples|observations|vectors|them"):
                family = _of_its_letter(matrix, notes)
            alike = {each: each[:-1].upper() for each in _listed_families(text[found.end() :], notes)}
            is_paired = alike and set(alike.values()) <= set(matrices.values())
            for each, whole in (alike if is_paired else {family: matrix}).items():
                _join(each, whole, part, notes)


def _join(family: str, matrix: str, part: str, notes: Notes) -> None:
    if (
        matrix
        and family
        and not notes.context.last(Definition, family)
        and not _is_written_out(matrix, family, notes)
    ):
        line = notes.sentence.line
        notes.define_as(member(family, line), part, line, B=member(matrix, line))
        notes.explain(frozenset([matrix]))


def _note_first_columns(mention: Mention, notes: Notes) -> None:
    """Of "W holds the first k columns of V". That U_k and Λ_k are parts of U and Λ needs no "of"."""
    formulas, phrase = notes.sentence.formulas, mention.phrase
    for each in mention.subjects:
        if not notes.is_new(each.name) or has_formula(each.name, notes):
            continue
        stem, _, below = each.name.partition("_")
        is_cut = below in notes.context.dimensions() | notes.context.met and not notes.is_new(stem)
        for words, part in _FIRST.items():
            words = rf"(?:first|top|leading|(?:upper|top) left) {words}"
            found = len(mention.subjects) == 1 and has(phrase.whole, rf"{words} of (N\d+)")
            if found:
                count, matrix = (formulas[code].sides[0] for code in found.groups())
                size, matrix = sizes_in(count)[0], notes.resolved(matrix)
            elif is_cut and has(_clause_of(each.code, notes), words) and not has(phrase.whole, r"eigen\w+"):
                size, matrix = member(below, each.line), member(stem, each.line)
            else:
                continue
            notes.define_as(each.node, part, each.line, B=matrix, K=notes.size(size, each.line))


def _note_components(mention: Mention, notes: Notes) -> None:
    """Of "x with components x₀, x₁, x₂, x₃"."""
    found = has(mention.phrase.predicate, r"(?:components|entries|coordinates) (N\d+)")
    listed = notes.sentence.formulas[found[1]].start if found else None
    if isinstance(listed, Listing) and all(map(label_of, listed.items)):
        for each in (each for each in mention.subjects[-1:] if notes.context.sort(each.name) == "vector"):
            names = [label_of(item) for item in listed.items]
            for name in names:
                notes.qualify(name, each.line, *notes.context.qualities(each.name) & {"real"})
                notes.add(Shape(each.line, name, "scalar"))
            rows = tuple((member(name, each.line),) for name in names)
            notes.define_as(each.node, "A", each.line, A=syntax.Matrix(rows, span=listed.span))


def _clause_of(code: str, notes: Notes) -> str:
    return next((each for each in re.split(r"[;:]|, and ", notes.sentence.text) if has(each, code)), "")


def _listed_families(after: str, notes: Notes) -> list[str]:
    """Those that these words start with, as in "U and V have the columns uᵢ and vᵢ"."""
    listed = re.match(r" N\d+((,| and) N\d+)+", after)
    starts = (
        notes.sentence.formulas[code].sides[0] for code in re.findall(r"N\d+", listed[0] if listed else "")
    )
    return list(filter(None, (family_of(notes.side(each)) for each in starts)))


def _nearest(names: dict[int, str], place: int) -> str:
    closest = min(names, key=lambda each: abs(each - place), default=-_FAR)
    return names[closest] if names and abs(closest - place) < _FAR else ""


def _are_scalars(family: str, notes: Notes) -> bool:
    sort = notes.context.sort(family)
    return sort == "scalar" if sort else family not in notes.habits.arrays and letter_of(family) in "λσdsγω"


def _of_its_letter(matrix: str, notes: Notes) -> str:
    """The x₁, …, xₙ of X, in "stack the points as the rows of X"."""
    family = f"{matrix.lower()}_"
    return family if notes.context.last(Range, family) and notes.context.last(Shape, family) else ""


def _middle_factor(notes: Notes) -> str:
    products = (each.sides[-1] for each in notes.sentence.formulas.values() if each.links)
    triples = (
        each.factors for each in products if isinstance(each, syntax.Product) and len(each.factors) == 3
    )
    return next((label_of(each[1]) for each in triples), "")


def _is_written_out(matrix: str, family: str, notes: Notes) -> bool:
    """Whether a formula such as X = [x₁, …, xₙ] has either of them."""
    return any(
        label_of(each.sides[0]) == matrix or label_of(part.last).startswith(family)
        for each in notes.sentence.formulas.values()
        if each.links and each.links[0].relation in ("=", ":=")
        for part in syntax.parts(each.sides[1])
        if isinstance(part, syntax.Run)
    )
