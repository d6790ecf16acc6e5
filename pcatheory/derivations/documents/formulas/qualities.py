"""What each quality of a name says, in our notation."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from pcatheory.derivations.documents.labels import CONSTANT, INDEX, member
from pcatheory.reading.formulas import parse_derivation, syntax
from pcatheory.reading.formulas.syntax import Node
from pcatheory.reading.latex.nodes import span_on

# Said of A. Here ^H is the transpose if nothing is complex. The other qualities have no formula.
FORMULAS = {
    "symmetric": "A^T = A",
    "hermitian": "A^H = A",
    "skew": "A^H = -A",
    "normal": "A^H A = A A^H",
    "semidefinite": "A >= 0",
    "definite": "A > 0",
    "diagonal": "A = diag(diag(A))",
    "upper": "A_{i,j} = 0 for i > j \n tr(A) = tr(A)",
    "lower": "A_{i,j} = 0 for i < j \n tr(A) = tr(A)",
    "invertible": "det(A) != 0",
    "square": "tr(A) = tr(A)",
    "idempotent": "A A = A",
    "orthogonal": "A^H A = I \n tr(A) = tr(A)",
    "positive diagonal": "A_{i,i} > 0",
    "decreasing diagonal": "A_{i,i} >= A_{j,j} for i <= j",
    "increasing diagonal": "A_{i,i} <= A_{j,j} for i <= j",
    "unit trace": "tr(A) = 1",
    "proper": "det(A) = 1",
    "orthonormal columns": "A^H A = I",
    "orthonormal rows": "A A^H = I",
    "independent columns": "A^H A > 0",
    "independent rows": "A A^H > 0",
    "unit": "A^H A = 1",
    "nonzero": "A != 0",
    "centered columns": "O^T A = 0",
    "centered rows": "A O = 0",
    "mean zero": "E[A] = 0",
}
# Said of a family, whose members A and B have the subscripts i and j.
OF_FAMILIES = {
    "orthonormal family": "A^H B = δ_{i,j}",
    "orthogonal family": "A^H B = 0 for i != j",
    "centered family": "sum_i A = 0",
    "uncorrelated family": "Cov(A, B) = 0 for i != j",
    "decreasing": "A >= B for i <= j",
    "increasing": "A <= B for i <= j",
}
# The kind that a name gets from the first of these qualities that it has, and the others that this covers.
KINDS = {
    "orthonormal family": ("orthonormal", {"unit", "nonzero", "orthogonal family"}),
    "orthogonal": (
        "orthogonal",
        {"orthonormal columns", "orthonormal rows", "invertible", "independent columns"},
    ),
    "orthonormal columns": ("orthonormal", {"independent columns"}),
    "unit": ("unit", {"nonzero"}),
    "diagonal": ("diagonal", {"symmetric"}),
    "definite": ("inner_product", {"semidefinite", "symmetric", "hermitian", "invertible", "nonzero"}),
    "semidefinite": ("covariance", {"symmetric", "hermitian"}),
    "hermitian": ("symmetric", set()),
    "symmetric": ("symmetric", set()),
    "invertible": ("invertible", {"independent columns", "independent rows"}),
}
EITHER = "T or H"


@cache
def _parsed(text: str) -> tuple[syntax.Statement, ...]:
    return parse_derivation(text)


def filled(text: str, line: int, **values: Node) -> list[syntax.Chain]:
    """The relations in a text of ours, with these trees in place of its letters. I and O are eye and ones."""
    chains = (_filled(each, line, values) for each in _parsed(text))
    return [each for each in chains if isinstance(each, syntax.Chain)]


def _filled(node: Node, line: int, values: Mapping[str, Node]) -> Node:
    if isinstance(node, syntax.Name):
        if node.text in ("I", "O"):
            return syntax.Call("eye" if node.text == "I" else "ones", (), span=span_on(line))
        spelling = INDEX if node.text in "ij" else CONSTANT
        return values.get(node.text) or replace(node, span=span_on(line), spelling=spelling)
    is_adjoint = isinstance(node, syntax.Transpose) and node.conjugate
    spelling = EITHER if is_adjoint else node.spelling
    return replace(
        syntax.mapped(node, lambda child: _filled(child, line, values)), span=span_on(line), spelling=spelling
    )


def form_kept_by(chain: syntax.Chain) -> tuple[str, Node] | None:
    """The Q and the G of QᵀGQ = G."""
    match chain:
        case syntax.Chain(syntax.Product([syntax.Transpose(syntax.Name() as first), form, last]), [link]):
            return (first.text, form) if (first, form, "=") == (last, link.right, link.relation) else None
    return None


def formulas_of(word: str, name: str, line: int) -> list[syntax.Chain]:
    text = FORMULAS.get(word) or OF_FAMILIES.get(word, "")
    return filled(text, line, A=member(name, line), B=member(name, line, "j"))
