"""One run of PCA, with the words that describe it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries
from pcatheory.core.certificate import Certificate
from pcatheory.core.frame import Frame
from pcatheory.display.problem import Problem

# Rounding to bits and then to as few decimals could misprint the last one.
SPARE_DIGITS = 10
VERIFIED = "The eigenvalues, kinds and directions are verified exactly, from the definition."


@dataclass(frozen=True)
class Analysis:
    """The `frame` as kept, exact or not. An exact one has a `certificate`, and may have an `explanation`."""

    problem: Problem
    frame: Any
    digits: int | None
    warnings: tuple[str, ...]
    certificate: Certificate | None
    explanation: Any
    was_cut: bool  # whether the user said how many axes to keep

    @property
    def has_failed(self) -> bool:
        return self.certificate is not None and not self.certificate

    @property
    def verdict(self) -> str:
        if self.certificate is None:
            return ""
        return VERIFIED if self.certificate else repr(self.certificate)

    @cached_property
    def rounded(self) -> Frame:
        """An exact frame in float64, or with enough digits to print `digits`. Any other, as it is."""
        if self.certificate is None:
            return cast(Frame, self.frame)
        digits = self.digits + SPARE_DIGITS if self.digits else None
        return cast(Frame, self.frame.evalf(digits))

    # An exact frame rounds these last, so that a large mean costs no digit, and 0 stays 0.

    def scores(self, rows: Entries) -> Array:
        if self.certificate is None:
            return np.asarray(self.frame.scores(rows))
        return self.rounded._convert(self.frame._displacements(rows)[0] @ self.frame._coaxes.T)

    def project(self, rows: Entries) -> Array:
        if self.certificate is None:
            return np.asarray(self.frame.project(rows))
        displacements, _ = self.frame._displacements(rows)
        return self.rounded._convert(self.frame._projected(displacements) + self.frame._mean)
