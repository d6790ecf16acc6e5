"""A frame that has computed only its first few axes. It runs the full route when it is asked for another."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, cast

import numpy as np

from pcatheory._support.arguments import Count, Real
from pcatheory._support.containers import Array
from pcatheory.core.algorithm import solve
from pcatheory.core.held import HeldForm
from pcatheory.core.solution import Solution
from pcatheory.core.tensors import Covariance
from pcatheory.numeric import tolerances
from pcatheory.numeric.covariance_factor import FactoredCovariance
from pcatheory.numeric.frame import NumericFrame, full_frame
from pcatheory.numeric.layer import FLOATS
from pcatheory.numeric.leading.pending import PendingCovariance
from pcatheory.numeric.spectrum import FactoredOperator


@dataclass(frozen=True, eq=False)
class Postponed:
    """The full route's input. Frames that are cut from one another share it, so it runs at most once."""

    covariance: FactoredCovariance
    form: HeldForm
    columns: tuple[str, ...]

    @cached_property
    def frame(self) -> NumericFrame:
        covariance = self.covariance
        if isinstance(covariance, PendingCovariance):
            covariance = covariance.finished()
        return full_frame(covariance, self.form, FLOATS, self.columns)

    def __getstate__(self) -> dict[str, Any]:
        if "frame" in vars(self):
            return vars(self) | {"covariance": self.frame._solution.covariance}
        if isinstance(self.covariance, PendingCovariance):
            return vars(self) | {"covariance": self.covariance.for_pickle()}
        return vars(self)

    def __deepcopy__(self, memo: Any) -> Self:
        return self


@dataclass(frozen=True, eq=False, kw_only=True)
class _Lowered(FactoredCovariance):
    """A mean and the variances, and the `operator` for one form. It is all that `solve` needs."""

    operator: FactoredOperator

    def lower_index(self, form: HeldForm) -> FactoredOperator:
        return self.operator


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LeadingFrame(NumericFrame):
    """Its solution has only the first `_known` axes, and the sum of the other eigenvalues."""

    _known: int
    _postponed: Postponed

    @classmethod
    def _from(cls, operator: FactoredOperator, postponed: Postponed) -> Self:
        basis = solve(_Lowered(**postponed.covariance.fields(), operator=operator), postponed.form)
        solution, known = Solution(basis, FLOATS, postponed.columns), operator.edges[-1]
        return cls(solution, np.arange(known), FLOATS, _known=known, _postponed=postponed)

    def _only(self, which: Array) -> Self:
        if (which < self._known).all():
            return replace(self, _kept=which)
        return cast(Self, self._postponed.frame._only(which))

    @cached_property
    def covariance(self) -> Covariance:
        return self._postponed.frame.covariance

    def keep(
        self, space: Count | None = None, time: Count | None = None, *, fraction: Real | None = None
    ) -> Self:
        if fraction is not None and not self._knows_dropped_variance:
            return cast(Self, self._postponed.frame._only(self._kept).keep(space, time, fraction=fraction))
        return super().keep(space, time, fraction=fraction)

    @property
    def _knows_dropped_variance(self) -> bool:
        """It is the trace less the kept eigenvalues, and so has lost digits if it is small."""
        return bool((1 - self.shares.sum()) * tolerances.HARMLESS_SPREAD > 1)

    @property
    def _has_dropped_axes_at_hand(self) -> bool:
        return False
