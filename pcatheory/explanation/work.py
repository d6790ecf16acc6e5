"""One run of the exact layer, with everything that it found on the way."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, cast

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import NoEigenbasisError, TooLargeError
from pcatheory.core.algorithm import solve
from pcatheory.core.held import HeldForm
from pcatheory.core.inputs.covariance import read_covariance
from pcatheory.core.inputs.forms import read_form
from pcatheory.core.samples import Samples
from pcatheory.exact.internal import Exact, ExactCovariance, ExactFrame, ExactOperator, is_deferred

MOST_COORDINATES = 8


class _ExactWithSamples(Exact):
    """It keeps the samples, of which the algorithm keeps only the mean and the covariance."""

    samples: Samples | None = None

    def measure(self, samples: Samples) -> ExactCovariance:
        _require_readable(samples.table.values.shape[1])
        self.samples = samples
        return super().measure(samples)


def _require_readable(dimension: int) -> None:
    if dimension > MOST_COORDINATES:
        raise TooLargeError(
            f"a worked solution has room for {MOST_COORDINATES} coordinates, and the data have {dimension}. "
            "Choose fewer columns, or take the answer alone from exact.pca."
        )


class Eigenvalue(NamedTuple):
    """A value, the places of its axes in the frame, and its own place in the spectrum, or None for 0."""

    value: Any
    places: list[int]
    in_spectrum: int | None


@dataclass(frozen=True)
class Work:
    """`frame` is None where there is no eigenbasis, and then `failure` is the error that said so."""

    arithmetic: Exact
    samples: Samples | None
    columns: tuple[str, ...]
    covariance: ExactCovariance
    form: HeldForm
    form_name: str
    operator: ExactOperator
    frame: ExactFrame | None
    failure: NoEigenbasisError | None = None

    @classmethod
    def of(
        cls, data: Any, form: Any, weights: Any = None, ddof: Any = 1, center: bool = True, assume: Any = ()
    ) -> "Work":
        arithmetic = _ExactWithSamples()
        arithmetic.assume(assume)
        found, columns = read_covariance(data, arithmetic, weights, ddof, center)
        held = read_form(form, arithmetic, len(found.mean), found, columns)
        covariance = cast(ExactCovariance, found)
        _require_readable(len(covariance.mean))
        form_name = form if isinstance(form, str) else ""
        given = (arithmetic, arithmetic.samples, columns, covariance, held, form_name)
        try:
            frame = ExactFrame._of(solve(covariance, held), arithmetic, columns)
        except NoEigenbasisError as failure:
            return cls(*given, covariance.lower_index(held), None, failure)
        return cls(*given, cast(ExactOperator, frame._solution.basis.operator), frame)

    @property
    def dimension(self) -> int:
        return len(self.covariance.mean)

    @cached_property
    def rows(self) -> Array:
        return self.arithmetic.read(self.samples.table) if self.samples else self.covariance.mean[None]

    @cached_property
    def is_complex(self) -> bool:
        given = self.rows, self.covariance.matrix, self.form.entries
        return any((entries - self.arithmetic.conjugate(entries)).any() for entries in given)

    @property
    def star(self) -> str:
        """The mark of the adjoint."""
        return "ᴴ" if self.is_complex else "ᵀ"

    @cached_property
    def directions(self) -> Array:
        """Those of the frame. Where an eigenvalue is shown in decimals anyway, the unit axis."""
        assert self.frame is not None
        directions = self.frame._own_axes.copy()
        plain = [k for found in self.eigenvalues if not is_deferred(found.value) for k in found.places]
        directions[:, sorted(plain)] = self.frame._directions(np.array(sorted(plain), int))
        return directions

    @cached_property
    def eigenvalues(self) -> list[Eigenvalue]:
        """Each once, in the order of the frame."""
        assert self.frame is not None
        solution, found = self.frame._solution, dict[int | None, Eigenvalue]()
        for number, space in enumerate(solution.basis.spaces):
            group = found.setdefault(space.in_spectrum, Eigenvalue(space.eigenvalue, [], space.in_spectrum))
            group.places.extend(np.flatnonzero(solution.places == number).tolist())
        return [*found.values()]
