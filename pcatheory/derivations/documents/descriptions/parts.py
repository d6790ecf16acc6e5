"""Words that make a family the rows, the columns or the diagonal of a matrix."""

import re

from pcatheory.derivations.documents.descriptions.relationships import has_formula
from pcatheory.derivations.documents.descriptions.subjects import Mention
from pcatheory.derivations.documents.facts import Definition, Range, Shape
from pcatheory.derivations.documents.labels import family_of, label_of, letter_of, member
from pcatheory.derivations.documents.notes import Notes
from pcatheory.derivations.documents.prose.cues import has
from pcatheory.reading.formulas import syntax

_PARTS = {
    r"rows?(?! rank| vector| space)": "(B_{i,:})^T",
    r"(?<!normal )(?<!dent )(?<!red )columns?(?! rank| vector| space)|columns(?= [NMX])": "B_{:,i}",
    r"diagonal|singular values": "B_{i,i}",
}
_FAR = 90


def note(mentions: list[Mention], notes: Notes) -> None:
    """Each such word joins the matrix and the family that stand nearest to it."""
    text, context = notes.sentence.text, notes.context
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
    _note_some_columns(list(matrices.values()), notes)
    for words, part in _PARTS.items():
        for found in re.finditer(rf"\b(?:{words})\b", text):
            is_diagonal = part == "B_{i,i}"
            near = {k: name for k, name in families.items() if _are_scalars(name, notes) == is_diagonal}
            is_after = re.match(r"( N\d+)? of", text[found.end() :])
            side = {k: name for k, name in matrices.items() if (k > found.start()) == bool(is_after)}
            matrix, family = _nearest(side or matrices, found.start()), _nearest(near, found.start())
            matrix = _middle_factor(notes) if found[0] == "singular values" else matrix
            if not family and not is_diagonal and has(text, "points|samples|observations|vectors|them"):
                family = _of_its_letter(matrix, notes)
            if (
                matrix
                and family
                and not context.last(Definition, family)
                and not _is_written_out(matrix, notes)
            ):
                line = notes.sentence.line
                notes.define_as(member(family, line), part, line, B=member(matrix, line))
                notes.explain(frozenset([matrix]))


def _note_some_columns(matrices: list[str], notes: Notes) -> None:
    """Some of the columns of an orthogonal matrix are orthonormal. Which they are is not understood."""
    found = has(notes.sentence.text, r"(?:first|top|leading|last) ([NER]\d+) columns of (N\d+)")
    if not found:
        return
    count, matrix = (notes.sentence.formulas[code].sides[0] for code in found.groups())
    whole, line = label_of(matrix), notes.sentence.line
    rows = [each.sizes[0] for each in notes.context.all(Shape, whole) if each.sizes]
    if notes.context.qualities(whole) & {"orthogonal", "orthonormal columns"}:
        for name in (each for each in matrices if notes.is_new(each) and not has_formula(each, notes)):
            if rows and not notes.context.sort(name):
                notes.add(Shape(line, name, "matrix", (rows[-1], notes.size(count, line))))
            notes.qualify(name, line, "orthonormal columns")
            notes.doubt(frozenset([name]), f"columns of {whole}", line, in_words=True)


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


def _is_written_out(matrix: str, notes: Notes) -> bool:
    """Such as X = [x₁, …, xₙ]."""
    formulas = (
        each for each in notes.sentence.formulas.values() if each.links and label_of(each.sides[0]) == matrix
    )
    return any(isinstance(part, syntax.Run) for each in formulas for part in syntax.parts(each.sides[1]))
