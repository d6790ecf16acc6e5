"""A counterexample in words, and in the notation itself."""

from collections.abc import Iterator
from typing import Any

import sympy

from pcatheory._support.containers import Array
from pcatheory._support.text import subscript
from pcatheory.derivations.claims import Claim
from pcatheory.derivations.instances.instance import Instance
from pcatheory.derivations.terms.trees import in_order
from pcatheory.exact.internal import expression, formula


def assignments(claim: Claim, instance: Instance) -> Iterator[str]:
    if claim.dimensions:
        yield ", ".join(f"{name} = {instance.sizes[name]}" for name in claim.dimensions)
    roots: dict[Any, Any] = {}
    for declared in in_order(claim.variables):
        yield f"{declared.name} = {_text(instance.values[declared], roots)}"
    yield f"left side: {_text(instance(claim.relation.left), roots)}"
    yield f"right side: {_text(instance(claim.relation.right), roots)}"
    for root, name in roots.items():
        yield f"where {name} ≈ {root.evalf(8)} is a root of {formula(root.expr)}"


def _text(matrix: Array, roots: dict[Any, Any]) -> str:
    """In the notation itself: a scalar, a column as a list, or a list of rows. `roots` get short names."""

    def entry_text(entry: Any) -> str:
        found = expression(entry)
        for root in sorted(found.atoms(sympy.CRootOf), key=str):
            roots.setdefault(root, sympy.Symbol(f"root{subscript(len(roots) + 1)}"))
        return formula(found.xreplace(roots).expand())

    rows = [", ".join(map(entry_text, row)) for row in matrix]
    if matrix.size == 1:
        return rows[0]
    return f"[{', '.join(rows if matrix.shape[1] == 1 else (f'[{row}]' for row in rows))}]"
