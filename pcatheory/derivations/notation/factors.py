"""Declarations that are made in terms of a given matrix: its eigendecomposition, and its SVD."""

from collections.abc import Sequence

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.constructions.decompositions import (
    Label,
    eigendecomposition,
    singular_value_decomposition,
)
from pcatheory.derivations.notation.families import Head, heads, split
from pcatheory.derivations.notation.reader import Reader
from pcatheory.derivations.notation.scope import at
from pcatheory.derivations.proofs import is_identity
from pcatheory.derivations.terms.idioms import entry
from pcatheory.derivations.terms.operations import Symbol, Term, UnitVector
from pcatheory.derivations.terms.shapes import Dimension, Index, shape_text
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError

# How each is written, and which factor each of its names belongs to: Q, Λ or U, Σ, V.
_MATRICES = {"eigendecomposition": ("Q, Λ", [0, 1]), "svd": ("U, Σ, V", [0, 1, 2])}
_FAMILIES = {
    "eigenpairs": ("λ_i, u_i", [1, 0]),
    "eigenvalues": ("λ_i", [1]),
    "svd": ("σ_i, u_i, v_i", [1, 0, 2]),
}
_DIAGONAL, _DIAGONAL_LETTERS = 1, "λΛσΣD"


def argument(node: syntax.Node, read: Reader, *, square_for: str = "") -> Term:
    """The matrix in a kind."""
    term = read.letters.settled(
        lambda: read.square(node, square_for) if square_for else read(node), read.scope, node
    )
    if term.indices:
        raise NotationError("the matrix in a kind cannot be random, or have a free index.", node.span)
    return term


def form(node: syntax.Node, size: Dimension, read: Reader) -> Term:
    term, wanted = argument(node, read), (size, size)
    if term.shape != wanted:
        raise NotationError(
            f"the form must be {shape_text(wanted)}, and is {shape_text(term.shape)}.", node.span
        )
    if not _is_hermitian(term):
        message = (
            "a form must be symmetric (Hermitian) as it stands. Declare it as form(n) or inner_product(n)."
        )
        raise NotationError(message, node.span)
    return term


def _is_hermitian(term: Term) -> bool:
    return is_identity(Relation(term.adjoint(), "=", term))


def listed(stem: str, size: Dimension) -> str:
    last = str(size).strip("()")
    return f"{stem}_1, ..., {stem}_{last if len(last) == 1 else f'{{{last}}}'}"


def declare(node: syntax.Declaration, read: Reader) -> list[Relation]:
    kind, first, place = node.kind.text, node.arguments[0], node.span[0]
    if node.is_complex:
        raise NotationError("the factors are complex if the matrix is. Leave out `complex`.", node.kind.span)
    matrix = argument(first, read, square_for="" if kind == "svd" else kind)
    metric = None if kind == "svd" else _form_for(node, matrix, read)
    count = _singular_count(node, matrix, read) if kind == "svd" else matrix.shape[0]
    names = _names(node, count, read)
    given = ", ".join(map(read.quote, node.arguments))
    labels = [_label(names.get(factor), factor, count, given) for factor in range(3)]
    with at(node):
        if kind == "svd":
            factors, hypotheses = singular_value_decomposition(matrix, count, labels, place)
        else:
            factors, hypotheses = eigendecomposition(matrix, metric, labels, place)
    for factor, name in names.items():
        _add(name, factors[factor], factor, read)
    origins = matrix.variables | metric.variables if metric else matrix.variables
    read.scope.origins |= {each.variable: origins for each in factors}
    return hypotheses


def _names(node: syntax.Declaration, count: Dimension, read: Reader) -> dict[int, Head | syntax.Name]:
    """By the factor that each belongs to."""
    kind, declared = node.kind.text, heads(node, read.scope)
    families = [family for each in declared if (family := _family(each, count))]
    # U_r, Σ_r and V_r are matrices, though they have a subscript.
    is_lower_case = not all(family.stem.isupper() for family in families)
    is_family = kind not in _MATRICES or (kind == "svd" and len(families) == len(declared) and is_lower_case)
    matrices = [each for each in declared if isinstance(each, syntax.Name)]
    names: Sequence[Head | syntax.Name] = families if is_family else matrices
    order = (_FAMILIES if is_family else _MATRICES)[kind][1]
    if not len(names) == len(declared) == len(order) or _is_swapped(names, order):
        ways = [f"`let {table[kind][0]}: {kind}(…)`" for table in (_MATRICES, _FAMILIES) if kind in table]
        raise NotationError(f"this is declared as in {' or '.join(ways)}, in that order.", node.kind.span)
    for name in names:
        if isinstance(name, Head) and [index.size for index in name.indices] != [count]:
            raise NotationError(f"this family has one subscript, which runs up to {count}.", name.node.span)
    return dict(zip(order, names, strict=True))


def _family(name: Head | syntax.Name, count: Dimension) -> Head | None:
    if isinstance(name, Head):
        return name
    stem, letters = split(name)
    return Head(stem, (Index(count, "i"),), name) if len(letters) == 1 else None


def _is_swapped(names: Sequence[Head | syntax.Name], order: list[int]) -> bool:
    """In `let Λ, Q`, both are square, and no shape would show that Λ had become the eigenvectors."""
    initials = [(name.stem if isinstance(name, Head) else name.text)[0] for name in names]
    factors = [factor for factor, letter in zip(order, initials, strict=True) if letter in _DIAGONAL_LETTERS]
    return bool(factors) and _DIAGONAL not in factors


def _label(name: Head | syntax.Name | None, factor: int, count: Dimension, matrix: str) -> Label:
    if isinstance(name, Head):
        members = listed(name.stem, count)
        return Label(f"diag({members})" if factor == _DIAGONAL else f"[{members}]", name.stem)
    return Label(name.spelling if name else f"eigenvectors({matrix})")


def _add(name: Head | syntax.Name, matrix: Symbol, factor: int, read: Reader) -> None:
    if isinstance(name, Head):
        [index] = name.indices
        member = entry(matrix, index, index) if factor == _DIAGONAL else matrix * UnitVector(index)
        read.scope.add_family(name.stem, name.node, [index], member, read.remarks)
    else:
        read.scope.add(name, matrix, read.remarks)


def _form_for(node: syntax.Declaration, matrix: Term, read: Reader) -> Term | None:
    if not _is_hermitian(matrix):
        message = (
            f"{node.kind.text} needs a matrix that is symmetric (Hermitian) as it stands. "
            f"For the product S G, write {node.kind.text}(S, G). For any other, there is eigenpair(C)."
        )
        raise NotationError(message, node.arguments[0].span)
    if len(node.arguments) == 1:
        return None
    term = form(node.arguments[1], matrix.shape[0], read)
    if not (isinstance(term, Symbol) and term.variable.kind == "inner_product"):
        read.caution(
            f"the eigenvectors are orthonormal, so {read.quote(node.arguments[1])} is positive definite"
        )
    return term


def _singular_count(node: syntax.Declaration, matrix: Term, read: Reader) -> Dimension:
    (rows, columns), name = matrix.shape, read.quote(node.arguments[0])
    if len(node.arguments) > 1:
        count = read.scope.dimension(node.arguments[1])
        read.caution(
            f"this SVD needs {count} to be at least the rank of {name}, and at most each of its sizes"
        )
        return count
    if rows != columns and not (isinstance(rows, int) and isinstance(columns, int)):
        read.caution(f"this thin SVD of {name} needs {columns} ≤ {rows}")
    return columns
