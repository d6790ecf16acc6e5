"""What the package raises, and what it warns of."""

import sys
import warnings
from typing import Any


class PCAError(ValueError):
    """The input breaks a hypothesis of PCA, or is past a stated limit."""


class NoEigenbasisError(PCAError):
    """The data's span touches the light cone, so the covariance operator has a Jordan block.

    `witness` is a vector in that span, orthogonal to all of it, and outside the form's kernel.
    """

    def __init__(self, message: str, witness: Any = None) -> None:
        super().__init__(message)
        self.witness = witness


class TooLargeError(PCAError):
    """The input is past a limit of the exact layer."""


class UndecidedError(PCAError):
    """A sign that the answer depends on, and that does not follow from the assumptions."""


class PCAWarning(UserWarning):
    """The answer is returned, but part of it is arbitrary or has lost digits."""


def warn(message: str) -> None:
    """Issue a `PCAWarning` that points at the caller's own line, outside this package."""
    caller, level = sys._getframe(), 1
    while caller.f_back and caller.f_globals.get("__name__", "").startswith("pcatheory."):
        caller, level = caller.f_back, level + 1
    warnings.warn(message, PCAWarning, stacklevel=level)


def negative_variance(direction: str, variance: str) -> PCAError:
    return PCAError(
        f"the matrix is not a covariance: it gives the direction {direction} the negative variance "
        f"{variance}. A table of rounded or pairwise correlations can do this; compute it from complete rows."
    )
