"""From a declaration to variables, and to the equations that their kind stands for."""

from typing import cast

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.proofs import is_identity
from pcatheory.derivations.semantics import Reader
from pcatheory.derivations.terms.operations import (
    Identity,
    Kind,
    Symbol,
    Term,
    Variable,
    Zero,
)
from pcatheory.derivations.terms.shapes import (
    SCALAR,
    Shape,
    shape_text,
)
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError
from pcatheory.reading.quotes import quote

# Each kind as it is written, and the more general kind that it is a case of. G may be left out.
KINDS = {
    "scalar": ("", "matrix"),
    "positive": ("", "inner_product"),
    "vector": ("n", "matrix"),
    "unit": ("n, G", "orthonormal"),
    "matrix": ("m, n", "matrix"),
    "symmetric": ("n", "symmetric"),
    "diagonal": ("n", "diagonal"),
    "covariance": ("n", "covariance"),
    "form": ("n", "symmetric"),
    "inner_product": ("n", "inner_product"),
    "invertible": ("n", "invertible"),
    "orthogonal": ("n, G", "orthogonal"),
    "orthonormal": ("n, k, G", "orthonormal"),
    "eigenpair": ("C", "eigenpair"),
}
_OVER_THE_COMPLEX_NUMBERS = {"symmetric": "Hermitian", "orthogonal": "unitary"}


def declare(node: syntax.Declaration, read: Reader) -> list[Relation]:
    """Adds the names to the reader's scope, and gives their conditions."""
    name = node.kind.text
    if name not in KINDS:
        raise NotationError(f"{quote(name)} is not a kind. The kinds are {', '.join(KINDS)}.", node.kind.span)
    pattern, kind = KINDS[name]
    sizes = sum(map(str.islower, pattern))
    most = sum(map(str.isalpha, pattern))
    fewest = most - pattern.count("G")
    if len(node.arguments) not in (fewest, most):
        ways = dict.fromkeys(
            f"{name}({each})" if each else name for each in (pattern.removesuffix(", G"), pattern)
        )
        raise NotationError(f"this kind is written {' or '.join(ways)}.", node.kind.span)
    if kind == "eigenpair":
        return _eigenpair(node, read)
    dimensions = [read.scope.dimension(size) for size in node.arguments[:sizes]] or [1]
    shape = (dimensions[0], 1 if name in ("vector", "unit") else dimensions[-1])
    form = _form(node.arguments[-1], shape, read) if len(node.arguments) > sizes else None
    if node.is_complex and name in _OVER_THE_COMPLEX_NUMBERS:
        read.note(f"complex {name} means {_OVER_THE_COMPLEX_NUMBERS[name]}")
    terms = [_add(each, kind, shape, node, form, read) for each in node.names]
    if kind not in ("orthogonal", "orthonormal"):
        return []
    gram = form if form and kind == "orthogonal" else Identity(shape[1])
    return [Relation(term.adjoint() * (form * term if form else term), "=", gram) for term in terms]


def _add(
    name: syntax.Name, kind: str, shape: Shape, node: syntax.Declaration, argument: Term | None, read: Reader
) -> Term:
    is_complex = node.is_complex or bool(argument and argument.is_complex)
    is_complex &= not (shape == SCALAR and kind in ("symmetric", "covariance", "inner_product"))
    if is_complex and not node.is_complex:
        read.note(f"{name.spelling} is complex, like the matrix in its declaration")
    term = Symbol(Variable(name.spelling, cast(Kind, kind), shape, is_complex, name.span[0], argument))
    read.scope.add(name, term, read.remarks)
    return term


def _form(node: syntax.Node, shape: Shape, read: Reader) -> Term:
    form, wanted = read(node), (shape[0], shape[0])
    if form.shape != wanted:
        raise NotationError(
            f"the form must be {shape_text(wanted)}, and is {shape_text(form.shape)}.", node.span
        )
    if not is_identity(Relation(form.adjoint(), "=", form)):
        message = (
            "a form must be symmetric (Hermitian) as it stands. Declare it as form(n) or inner_product(n)."
        )
        raise NotationError(message, node.span)
    return form


def _eigenpair(node: syntax.Declaration, read: Reader) -> list[Relation]:
    if len(node.names) != 2:
        raise NotationError("an eigenpair has two names, as in `let a, u: eigenpair(C)`.", node.kind.span)
    matrix = read.square(node.arguments[0], "eigenpair")
    value = _add(node.names[0], "eigenvalue", SCALAR, node, matrix, read)
    shifted = matrix - value * Identity(matrix.shape[0])
    vector = _add(node.names[1], "eigenvector", (matrix.shape[0], 1), node, shifted, read)
    return [Relation(matrix * vector, "=", value * vector), Relation(vector, "!=", Zero(*vector.shape))]
