"""From a declaration to variables, and to the equations that their kind stands for."""

from typing import cast

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.constructions.decompositions import Label, orthonormal_columns, orthonormality
from pcatheory.derivations.notation import factors
from pcatheory.derivations.notation.families import Head, heads
from pcatheory.derivations.notation.reader import Reader
from pcatheory.derivations.terms.operations import Identity, Kind, Symbol, Term, UnitVector, Variable, Zero
from pcatheory.derivations.terms.shapes import OUTCOME, SCALAR, Shape
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError
from pcatheory.reading.quotes import quote

# The ways to write each kind's arguments, and the more general kind that it is a case of.
KINDS = {
    "scalar": ([""], "matrix"),
    "positive": ([""], "inner_product"),
    "vector": (["n"], "matrix"),
    "unit": (["n", "n, G"], "orthonormal"),
    "matrix": (["m, n"], "matrix"),
    "symmetric": (["n"], "symmetric"),
    "diagonal": (["n"], "diagonal"),
    "covariance": (["n"], "covariance"),
    "form": (["n"], "symmetric"),
    "inner_product": (["n"], "inner_product"),
    "invertible": (["n"], "invertible"),
    "orthogonal": (["n", "n, G"], "orthogonal"),
    "orthonormal": (["n, k", "n, k, G"], "orthonormal"),
    "dimension": ([""], ""),
    "eigenpair": (["C"], ""),
    "eigenpairs": (["S", "S, G"], ""),
    "eigenvalues": (["S", "S, G"], ""),
    "eigendecomposition": (["S", "S, G"], ""),
    "svd": (["X", "X, r"], ""),
}
_OVER_THE_COMPLEX_NUMBERS = {"symmetric": "Hermitian", "orthogonal": "unitary"}


def declare(node: syntax.Declaration, read: Reader) -> list[Relation]:
    """Adds the names to the reader's scope, and gives their conditions."""
    name = node.kind.text
    if name not in KINDS:
        raise NotationError(f"{quote(name)} is not a kind. The kinds are {', '.join(KINDS)}.", node.kind.span)
    if name == "orthonormal" and _is_list_of_vectors(node, read):
        return _orthonormal_vectors(node, read)
    ways, kind = KINDS[name]
    pattern = next((way for way in ways if sum(map(str.isalpha, way)) == len(node.arguments)), None)
    if pattern is None:
        written = " or ".join(f"{name}({way})" if way else name for way in ways)
        if name == "orthonormal":
            written += ", or for vectors as in `let u_1, ..., u_k: orthonormal(n)`"
        raise NotationError(f"this kind is written {written}.", node.kind.span)
    if node.is_random and not kind:
        raise NotationError(f"`random` cannot go before {name}.", node.kind.span)
    if name == "dimension":
        for each in _plain_names(node, "dimensions have plain names, as in `let k: dimension`."):
            read.scope.add_dimension(each)
        return []
    if not kind:
        return _eigenpair(node, read) if name == "eigenpair" else factors.declare(node, read)
    return _variables(node, kind, sum(map(str.islower, pattern)), read)


def _variables(node: syntax.Declaration, kind: str, sizes: int, read: Reader) -> list[Relation]:
    name, declared = node.kind.text, heads(node, read.scope)
    dimensions = [read.scope.dimension(size) for size in node.arguments[:sizes]] or [1]
    shape = (dimensions[0], 1 if name in ("vector", "unit") else dimensions[-1])
    form = factors.form(node.arguments[-1], shape[0], read) if len(node.arguments) > sizes else None
    if node.is_complex and name in _OVER_THE_COMPLEX_NUMBERS:
        read.note(f"complex {name} means {_OVER_THE_COMPLEX_NUMBERS[name]}")
    symbols = [_add(each, kind, shape, node, form, read) for each in declared]
    return [orthonormality(each) for each in symbols if kind in ("orthogonal", "orthonormal")]


def _add(
    head: Head | syntax.Name,
    kind: str,
    shape: Shape,
    node: syntax.Declaration,
    argument: Term | None,
    read: Reader,
) -> Symbol:
    name, place = (head.stem, head.node.span[0]) if isinstance(head, Head) else (head.spelling, head.span[0])
    is_real = shape == SCALAR and kind in ("symmetric", "covariance", "inner_product")
    is_complex = not is_real and _is_complex(name, node, argument, read)
    indices = head.indices if isinstance(head, Head) else ()
    subscripts = (*indices, OUTCOME) if node.is_random else indices
    ranges = tuple(index.size for index in subscripts)
    symbol = Symbol(Variable(name, cast(Kind, kind), shape, is_complex, place, argument, ranges), subscripts)
    if isinstance(head, Head):
        read.scope.add_family(head.stem, head.node, indices, symbol, read.remarks)
    else:
        read.scope.add(head, symbol, read.remarks)
    read.scope.has_random |= node.is_random
    read.scope.origins[symbol.variable] = argument.variables if argument else frozenset()
    return symbol


def _is_complex(name: str, node: syntax.Declaration, argument: Term | None, read: Reader) -> bool:
    is_inherited = bool(argument and argument.is_complex)
    if is_inherited and not node.is_complex:
        read.note(f"{name} is complex, like the matrix in its declaration")
    return node.is_complex or is_inherited


def _is_list_of_vectors(node: syntax.Declaration, read: Reader) -> bool:
    """A family of orthonormal(n) or orthonormal(n, G). One of orthonormal(n, k) is a family of matrices."""
    is_family = node.clause or all(isinstance(name, syntax.Run) for name in node.names)
    count = len(node.arguments)
    return bool(is_family) and (count == 1 or (count == 2 and not read.scope.is_size(node.arguments[1])))


def _orthonormal_vectors(node: syntax.Declaration, read: Reader) -> list[Relation]:
    """Each family is the columns of one matrix."""
    declared, size = heads(node, read.scope), read.scope.dimension(node.arguments[0])
    form = factors.form(node.arguments[1], size, read) if len(node.arguments) > 1 else None
    if len(declared) > 1:
        read.caution("each orthonormal family is so by itself, and not to the others on its line")
    hypotheses = []
    for head in declared:
        if not isinstance(head, Head) or len(head.indices) > 1 or node.is_random:
            message = "orthonormal vectors have one subscript, and are not random. Declare their matrix."
            raise NotationError(message, node.kind.span)
        [index] = head.indices
        label = Label(f"[{factors.listed(head.stem, index.size)}]", head.stem)
        is_complex = _is_complex(head.stem, node, form, read)
        matrix = Symbol(orthonormal_columns(label, (size, index.size), is_complex, head.node.span[0], form))
        read.scope.add_family(head.stem, head.node, [index], matrix * UnitVector(index), read.remarks)
        read.scope.origins[matrix.variable] = form.variables if form else frozenset()
        hypotheses.append(orthonormality(matrix))
    return hypotheses


def _plain_names(node: syntax.Declaration, complaint: str) -> list[syntax.Name]:
    names = [name for name in node.names if isinstance(name, syntax.Name)]
    if node.clause or len(names) < len(node.names):
        raise NotationError(complaint, node.kind.span)
    return names


def _eigenpair(node: syntax.Declaration, read: Reader) -> list[Relation]:
    names = _plain_names(node, "a whole family is declared as in `let λ_i, u_i: eigenpairs(S)`.")
    if len(names) != 2:
        raise NotationError("an eigenpair has two names, as in `let a, u: eigenpair(C)`.", node.kind.span)
    matrix = factors.argument(node.arguments[0], read, square_for="eigenpair")
    value = _add(names[0], "eigenvalue", SCALAR, node, matrix, read)
    shifted = matrix - value * Identity(matrix.shape[0])
    vector = _add(names[1], "eigenvector", (matrix.shape[0], 1), node, shifted, read)
    return [Relation(matrix * vector, "=", value * vector), Relation(vector, "!=", Zero(*vector.shape))]
