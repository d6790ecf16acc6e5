"""What the rest of this package may use of the exact layer. None of it is public."""

from pcatheory.exact.algebra.balls import BITS, ball
from pcatheory.exact.algebra.deferred import Deferred, defer, exact
from pcatheory.exact.algebra.factorization import factor
from pcatheory.exact.algebra.generators import (
    IMAGINARY,
    Conjugates,
    Free,
    Root,
    SquareRoot,
    conjugate,
    imaginary_part,
    is_real,
    real_part,
    roots_in,
)
from pcatheory.exact.algebra.matrices import (
    characteristic_polynomial,
    inverse,
    null_space,
    product,
    row_reduce,
)
from pcatheory.exact.algebra.polynomials import as_polynomial, is_rational
from pcatheory.exact.algebra.scalars import (
    Generator,
    Number,
    Ring,
    Scalar,
    closure,
    coefficients,
    evaluate,
    generators_of,
    is_constant,
    ring_of,
)
from pcatheory.exact.conditions import assume, settle
from pcatheory.exact.covariance_matrix import ExactCovariance
from pcatheory.exact.frame import ExactFrame
from pcatheory.exact.inertia import diagonalize, orthogonal_basis, signature
from pcatheory.exact.layer import Exact
from pcatheory.exact.limits import require
from pcatheory.exact.output.expressions import expression, symmetrized
from pcatheory.exact.output.floats import approximate
from pcatheory.exact.output.formulas import brief, formula, if_short
from pcatheory.exact.spectrum import ExactOperator
from pcatheory.exact.verification import Axis, certify

__all__ = [
    "BITS",
    "IMAGINARY",
    "Axis",
    "Conjugates",
    "Deferred",
    "Exact",
    "ExactCovariance",
    "ExactFrame",
    "ExactOperator",
    "Free",
    "Generator",
    "Number",
    "Ring",
    "Root",
    "Scalar",
    "SquareRoot",
    "approximate",
    "as_polynomial",
    "assume",
    "ball",
    "brief",
    "certify",
    "characteristic_polynomial",
    "closure",
    "coefficients",
    "conjugate",
    "defer",
    "diagonalize",
    "evaluate",
    "exact",
    "expression",
    "factor",
    "formula",
    "generators_of",
    "if_short",
    "imaginary_part",
    "inverse",
    "is_constant",
    "is_rational",
    "is_real",
    "null_space",
    "orthogonal_basis",
    "product",
    "real_part",
    "require",
    "ring_of",
    "roots_in",
    "row_reduce",
    "settle",
    "signature",
    "symmetrized",
]
