from .convergence import karhunen_loeve
from .curves import l2_form, pca
from .eigenpairs import UndecidedError, verify_eigenpair
from .expansion import Expansion
from .polynomials import polynomial_pca

__all__ = [
    "Expansion",
    "UndecidedError",
    "karhunen_loeve",
    "l2_form",
    "pca",
    "polynomial_pca",
    "verify_eigenpair",
]
