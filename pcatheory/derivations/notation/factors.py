"""Declarations that are made in terms of a given matrix: its eigendecomposition, and its SVD."""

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
_DIAGONAL = 1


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
    kind, first = node.kind.text, node.arguments[0]
    if node.is_complex:
        raise NotationError("the factors are complex if the matrix is. Leave out `complex`.", node.kind.span)
    matrix = argument(first, read, square_for="" if kind == "svd" else kind)
    count = (
        read.scope.dimension(node.arguments[1]) if kind == "svd" and node.arguments[1:] else matrix.shape[1]
    )
    names = _names(node, count, read)
    labels = [_label(names.get(factor), factor, count, read.quote(first)) for factor in range(3)]
    with at(node):
        if kind == "svd":
            factors, hypotheses = singular_value_decomposition(matrix, count, labels, node.span[0])
            _caution_on_svd(node, matrix, count, read)
        else:
            factors, hypotheses = eigendecomposition(
                matrix, _form_for(node, matrix, read), labels, node.span[0]
            )
    origins = matrix.variables.union(
        *(each.variable.argument.variables for each in factors if each.variable.argument)
    )
    for factor, name in names.items():
        _add(name, factors[factor], factor, read)
    read.scope.origins |= {each.variable: origins for each in factors}
    return hypotheses


def _names(node: syntax.Declaration, count: Dimension, read: Reader) -> dict[int, Head | syntax.Name]:
    """By the factor that each belongs to. For svd, subscripts such as i say that they are families."""
    kind, declared = node.kind.text, heads(node, read.scope)
    families = [each if isinstance(each, Head) else _family(each, count) for each in declared]
    subscripts = {each.indices for each in families if each}
    is_family = kind not in _MATRICES or (kind == "svd" and all(families) and len(subscripts) == 1)
    if is_family and kind == "svd" and families[0] and families[0].stem.isupper():
        is_family = False  # U_r, Σ_r, V_r
    order = (_FAMILIES if is_family else _MATRICES)[kind][1]
    names = (
        [each for each in families if each]
        if is_family
        else [each for each in declared if not isinstance(each, Head)]
    )
    if not len(names) == len(declared) == len(order):
        ways = [f"`let {table[kind][0]}: {kind}(…)`" for table in (_MATRICES, _FAMILIES) if kind in table]
        raise NotationError(f"this is declared as in {' or '.join(ways)}.", node.kind.span)
    for name in names:
        if isinstance(name, Head) and [index.size for index in name.indices] != [count]:
            raise NotationError(f"this family has one subscript, which runs up to {count}.", name.node.span)
    return dict(zip(order, names, strict=True))


def _family(name: syntax.Name, count: Dimension) -> Head | None:
    stem, letters = split(name)
    return Head(stem, (Index(count, "i"),), name) if len(letters) == 1 else None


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


def _caution_on_svd(node: syntax.Declaration, matrix: Term, count: Dimension, read: Reader) -> None:
    rows, name = matrix.shape[0], read.quote(node.arguments[0])
    if len(node.arguments) > 1:
        read.caution(
            f"this SVD needs {count} to be at least the rank of {name}, and at most each of its sizes"
        )
    elif rows != count and not (isinstance(rows, int) and isinstance(count, int)):
        read.caution(f"this thin SVD of {name} needs {count} ≤ {rows}")
