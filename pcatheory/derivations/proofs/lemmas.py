"""Theorems about eigenpairs that do not follow from C u = a u by adding and multiplying."""

from collections.abc import Iterator, Sequence

from pcatheory.derivations.claims import Relation, variables_of
from pcatheory.derivations.terms.operations import (
    Determinant,
    Symbol,
    number,
)
from pcatheory.derivations.terms.trees import in_order, subterms


def about_eigenvectors(equation: Relation, hypotheses: Sequence[Relation]) -> Iterator[Relation]:
    """An eigenvector is not 0. So no inner product gives it length 0, and det(C − a) = 0."""
    has_determinant = any(isinstance(term, Determinant) for term in subterms(equation.difference))
    for declared in in_order(variables_of([equation, *hypotheses])):
        if declared.kind == "eigenvector" and (shifted := declared.argument):
            vector = Symbol(declared)
            for form in in_order(shifted.variables):
                if form.kind == "inner_product" and form.shape == shifted.shape:
                    yield Relation(vector.adjoint() * Symbol(form) * vector, "!=", number(0))
            if has_determinant:
                yield Relation(Determinant(shifted), "=", number(0))


def real_eigenvalues(hypotheses: Sequence[Relation]) -> Iterator[Relation]:
    """That each complex eigenvalue is real. These are guesses, to be proved before they are used."""
    for declared in in_order(variables_of(hypotheses)):
        if declared.kind == "eigenvalue" and declared.is_complex:
            yield Relation(Symbol(declared).conjugate(), "=", Symbol(declared))
