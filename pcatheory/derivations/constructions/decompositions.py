"""The factors of an eigendecomposition or an SVD, and the hypotheses that say what they are."""

from dataclasses import dataclass, replace

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.constructions.errors import ConstructionError
from pcatheory.derivations.terms.idioms import entry
from pcatheory.derivations.terms.operations import (
    AtMost,
    Decomposition,
    Determinant,
    Identity,
    Kind,
    Symbol,
    Term,
    Variable,
    Zero,
    number,
)
from pcatheory.derivations.terms.shapes import Dimension, Index, Shape


@dataclass(frozen=True)
class Label:
    """What a matrix is called, and the letter of its columns or diagonal entries if those were declared."""

    name: str
    member: str = ""


def orthonormality(matrix: Symbol) -> Relation:
    """The equation of the kinds orthogonal and orthonormal."""
    form = matrix.variable.argument
    gram = form if form and matrix.variable.kind == "orthogonal" else Identity(matrix.shape[1])
    return Relation(matrix.adjoint() * (form * matrix if form else matrix), "=", gram)


def orthonormal_columns(
    label: Label, shape: Shape, is_complex: bool, place: int, form: Term | None
) -> Variable:
    kind: Kind = "orthogonal" if shape[0] == shape[1] and not form else "orthonormal"
    return Variable(label.name, kind, shape, is_complex, place, form, member=label.member)


def eigendecomposition(
    matrix: Term, form: Term | None, labels: list[Label], place: int
) -> tuple[list[Symbol], list[Relation]]:
    """Q and Λ with S = QΛQᴴ and QᴴGQ = I, for Hermitian S and G. The columns of Q are eigenvectors of SG."""
    source = Decomposition(matrix, is_singular=False)
    is_complex = matrix.is_complex or bool(form and form.is_complex)
    columns = orthonormal_columns(labels[0], matrix.shape, is_complex, place, form)
    vectors = Symbol(replace(columns, decomposition=source))
    values = _diagonal(labels[1], matrix.shape[0], place + 1, source)
    hypotheses = [
        orthonormality(vectors),
        Relation(matrix, "=", vectors * values * vectors.adjoint()),
        _decreasing(values),
    ]
    if form:
        hypotheses.append(Relation(Determinant(vectors), "!=", number(0)))
    return [vectors, values], hypotheses


def singular_value_decomposition(
    matrix: Term, count: Dimension, labels: list[Label], place: int
) -> tuple[list[Symbol], list[Relation]]:
    """U, Σ and V with X = UΣVᴴ, where Σ has `count` rows."""
    if isinstance(count, int) and any(isinstance(size, int) and size < count for size in matrix.shape):
        raise ConstructionError(
            f"this matrix has fewer than {count} singular values. Write svd(X, r) with a smaller r."
        )
    source = Decomposition(matrix, is_singular=True)

    def side(label: Label, rows: Dimension, at: int) -> Symbol:
        columns = orthonormal_columns(label, (rows, count), matrix.is_complex, at, None)
        return Symbol(replace(columns, decomposition=source))

    left, right = side(labels[0], matrix.shape[0], place), side(labels[2], matrix.shape[1], place + 2)
    values = _diagonal(labels[1], count, place + 1, source)
    hypotheses = [
        orthonormality(left),
        orthonormality(right),
        Relation(matrix, "=", left * values * right.adjoint()),
        Relation(values, ">=", Zero(count, count)),
        _decreasing(values),
    ]
    return [left, values, right], hypotheses


def _diagonal(label: Label, size: Dimension, place: int, source: Decomposition) -> Symbol:
    shape = (size, size)
    return Symbol(
        Variable(label.name, "diagonal", shape, False, place, member=label.member, decomposition=source)
    )


def _decreasing(values: Term) -> Relation:
    i, j = Index(values.shape[0], "i"), Index(values.shape[0], "j")
    return Relation(entry(values, i, i), ">=", entry(values, j, j), condition=AtMost(i, j))
