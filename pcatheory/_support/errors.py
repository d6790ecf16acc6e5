"""What the package raises, and what it warns of."""

import errno
import sys
import warnings
from typing import Any


class PCAError(ValueError):
    """The input breaks a hypothesis of PCA, or is past a stated limit. It is a `ValueError`.

    The message names the row, column or entry at fault, counting from 0. A traceback may name a subclass that
    is not public, so catch this class.

    Examples
    --------
    >>> from pcatheory import PCAError, numeric
    >>> try:
    ...     numeric.pca([[1, 2], [3, None]])
    ... except PCAError as error:
    ...     print(error)
    row 1, column 1 of the data (counting from 0) is missing or masked. Drop it or fill it in.
    """


class NoEigenbasisError(PCAError):
    """There are no principal axes, because the data's span touches the light cone. It is a `PCAError`.

    The covariance operator then has a Jordan block. This needs a form with both space and time.

    Parameters
    ----------
    message
        What went wrong.
    witness
        A vector in the data's span that is orthogonal to all of it, and is outside the form's kernel. It is
        kept as the attribute `witness`.

    Examples
    --------
    >>> from pcatheory import NoEigenbasisError, exact
    >>> try:
    ...     exact.pca([[1, 1], [-1, -1]], "minkowski")
    ... except NoEigenbasisError as error:
    ...     print(error.witness)
    (1, 1)
    """

    def __init__(self, message: str, witness: Any = None) -> None:
        super().__init__(message)
        self.witness = witness


class TooLargeError(PCAError):
    """The input is past a limit of the exact layer."""


class NoInverseError(PCAError):
    """A covariance is singular, so its inverse cannot be the form."""


class UndecidedError(PCAError):
    """A question that could be settled neither way. That does not make it false. It is a `PCAError`.

    It may be a sign that does not follow from the assumptions, or an integral that sympy cannot do in time.

    Examples
    --------
    >>> from sympy import Function, symbols
    >>> from pcatheory import hilbert
    >>> g, (s, t) = Function("g"), symbols("s t")
    >>> try:
    ...     hilbert.verify_eigenpair(g(s) * g(t), 1, 1, (0, 1))
    ... except hilbert.UndecidedError as error:
    ...     print(error)
    undecided, which is not false: sympy cannot integrate g(t)...
    """


class PCAWarning(UserWarning):
    """The answer is returned, but part of it is arbitrary or may have lost digits.

    It is issued when `keep` cuts a tie, when a numeric axis is near the light cone, and when a form adds
    coordinates of very different sizes.

    Examples
    --------
    >>> import warnings
    >>> from pcatheory import Covariance, exact
    >>> with warnings.catch_warnings(record=True, action="always") as caught:
    ...     kept = exact.pca(Covariance([[1, 0], [0, 1]])).keep(1)
    >>> print(caught[0].message)
    keeping 1 space axis cuts a tie at the eigenvalue 1, ...
    """


def warn(message: str) -> None:
    """Issue a `PCAWarning` that points at the caller's own line, outside this package."""
    caller, level = sys._getframe(), 1
    while caller.f_back and caller.f_globals.get("__name__", "").startswith("pcatheory."):
        caller, level = caller.f_back, level + 1
    warnings.warn(message, PCAWarning, stacklevel=level)


def is_full_disk(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def no_inverse() -> PCAError:
    return NoInverseError(
        "the covariance has no inverse that is a form: some direction has no positive variance beyond "
        "rounding. Leave out the columns that depend on others, or add a little variance to every column."
    )


def negative_variance(direction: str, variance: str) -> PCAError:
    return PCAError(
        f"the matrix is not a covariance: it gives the direction {direction} the negative variance "
        f"{variance}. A table of rounded or pairwise correlations can do this; compute it from complete rows."
    )
