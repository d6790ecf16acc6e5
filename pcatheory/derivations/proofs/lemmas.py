"""Theorems about eigenpairs that do not follow from C u = a u by adding and multiplying."""

from collections.abc import Iterator, Sequence

from pcatheory.derivations.claims import Relation, variables_of
from pcatheory.derivations.terms import SCALAR, Term, in_order, number, subterms, variable


def about_eigenvectors(equation: Relation, hypotheses: Sequence[Relation]) -> Iterator[Relation]:
    """An eigenvector is not 0. So no inner product gives it length 0, and det(C − a) = 0."""
    has_determinant = any(term.operation == "det" for term in subterms(equation.difference))
    for declared in in_order(variables_of([equation, *hypotheses])):
        if declared.kind == "eigenvector" and (shifted := declared.argument):
            vector = variable(declared)
            for form in in_order(shifted.variables):
                if form.kind == "inner_product" and form.shape == shifted.shape:
                    yield Relation(vector.adjoint() * variable(form) * vector, "!=", number(0))
            if has_determinant:
                yield Relation(Term("det", SCALAR, shifted), "=", number(0))


def real_eigenvalues(hypotheses: Sequence[Relation]) -> Iterator[Relation]:
    """That each complex eigenvalue is real. These are guesses, to be proved before they are used."""
    for declared in in_order(variables_of(hypotheses)):
        if declared.kind == "eigenvalue" and declared.is_complex:
            yield Relation(variable(declared).conjugate(), "=", variable(declared))
