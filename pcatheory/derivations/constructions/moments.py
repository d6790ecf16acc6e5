"""Inner products, expectations and covariances."""

from pcatheory.derivations.constructions.errors import ConstructionError
from pcatheory.derivations.terms.operations import Summation, Term, Trace
from pcatheory.derivations.terms.shapes import OUTCOME, SCALAR, shape_text


def inner_product(left: Term, right: Term, form: Term | None = None) -> Term:
    """uᴴGv, or tr(AᴴGB) for matrices."""
    wanted = (left.shape[0], left.shape[0])
    if form and form.shape != wanted:
        raise ConstructionError(f"the form must be {shape_text(wanted)}, and is {shape_text(form.shape)}.")
    product = (left.adjoint() * form if form else left.adjoint()) * right
    return product if product.shape == SCALAR else Trace(product)


def expectation(term: Term) -> Term:
    return Summation(OUTCOME, term)


def covariance(left: Term, right: Term) -> Term:
    """E[(x − E x)(y − E y)ᴴ]."""
    for term in (left, right):
        if term.shape[1] != 1:
            raise ConstructionError(
                f"Var and Cov need scalars or columns, and this is {shape_text(term.shape)}."
            )
    return expectation((left - expectation(left)) * (right - expectation(right)).adjoint())
