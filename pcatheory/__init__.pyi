from . import datasets, exact, numeric
from ._support.errors import NoEigenbasisError, PCAError, PCAWarning
from ._support.table import Table
from .core.certificate import Certificate
from .core.frame import Frame
from .core.tensors import Covariance, Covector, Form, Operator, Quotient, Vector
from .explanation import explain
from .reading.tables import read_table

__all__ = [
    "Certificate",
    "Covariance",
    "Covector",
    "Form",
    "Frame",
    "NoEigenbasisError",
    "Operator",
    "PCAError",
    "PCAWarning",
    "Quotient",
    "Table",
    "Vector",
    "datasets",
    "exact",
    "explain",
    "numeric",
    "read_table",
]
