"""The outcome of checking one exact result against its definition."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, repr=False)
class Certificate:
    """The result of checking one exact frame against the definition of PCA. `verify()` makes one.

    It counts as true when every claim holds. It is evidence about this one input, and with symbols, only
    where the frame's `conditions` hold.

    Attributes
    ----------
    checks
        Each claim in words, and whether it holds.

    Examples
    --------
    >>> from pcatheory import Covariance, exact
    >>> certificate = exact.pca(Covariance([[5, 2], [2, 2]])).verify()
    >>> bool(certificate), set(certificate.checks.values())
    (True, {True})
    """

    checks: Mapping[str, bool]

    def __bool__(self) -> bool:
        return all(self.checks.values())

    def __repr__(self) -> str:
        lines = [f"  {'holds' if holds else 'FAILS'}  {claim}" for claim, holds in self.checks.items()]
        return "\n".join([f"Certificate for this instance: {'all holds' if self else 'it fails'}", *lines])
