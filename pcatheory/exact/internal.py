"""All that the rest of this package may use of the exact layer. None of it is public.

Start with `Exact`. One of them serves one problem, and gathers its surds, symbols and conditions. Whatever
depends on those is a method: reading entries, assumptions, signs, elimination and certificates.

A `Scalar` takes `+`, `-`, `*`, `/` and `**`, and a matrix is a numpy array of scalars. The functions here
need no `Exact`. How a scalar is held, by generators and rings, is no concern of their callers.
"""

from pcatheory.exact.algebra.balls import ball, working_precision
from pcatheory.exact.algebra.constructors import (
    IMAGINARY_UNIT,
    GenericSymbols,
    degree_in_e,
    exponential,
    real_roots,
)
from pcatheory.exact.algebra.deferred import is_deferred, is_real, normal_form
from pcatheory.exact.algebra.matrices import characteristic_polynomial, product
from pcatheory.exact.algebra.polynomials import is_rational
from pcatheory.exact.algebra.scalars import Scalar, evaluate, is_constant
from pcatheory.exact.covariance_matrix import ExactCovariance
from pcatheory.exact.frame import ExactFrame
from pcatheory.exact.layer import Exact
from pcatheory.exact.output.expressions import expression
from pcatheory.exact.output.floats import approximate
from pcatheory.exact.output.formulas import formula, if_short
from pcatheory.exact.size_checks import complexity
from pcatheory.exact.spectrum import ExactOperator

__all__ = [  # noqa: RUF022
    # The layer, and what it makes of a problem: S, then C = SG, then the frame.
    "Exact",
    "ExactCovariance",
    "ExactOperator",
    "ExactFrame",
    # Scalars, and those that are not read from input.
    "Scalar",
    "IMAGINARY_UNIT",
    "GenericSymbols",
    "real_roots",
    "exponential",
    # Questions about scalars.
    "is_rational",
    "is_real",
    "is_constant",
    "is_deferred",
    "complexity",
    "degree_in_e",
    # Computing with them.
    "normal_form",
    "evaluate",
    "product",
    "characteristic_polynomial",
    # Showing them: in sympy, as text, and as a float.
    "expression",
    "formula",
    "if_short",
    "approximate",
    # An interval around a constant, which may be used only inside `working_precision`.
    "ball",
    "working_precision",
]
