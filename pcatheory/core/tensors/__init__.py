"""The five tensors on a space V. Each has a matrix, but only those whose indices match combine."""

from pcatheory.core.tensors.base import Tensor, check_dimension
from pcatheory.core.tensors.forms import KINDS, Covariance, Form, Kind, Quotient, Signature
from pcatheory.core.tensors.vectors import Covector, Operator, Vector

__all__ = [
    "KINDS",
    "Covariance",
    "Covector",
    "Form",
    "Kind",
    "Operator",
    "Quotient",
    "Signature",
    "Tensor",
    "Vector",
    "check_dimension",
]
