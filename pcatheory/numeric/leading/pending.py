"""A covariance whose measuring has stopped early, since the first few axes may need no more.

The full route makes up to two passes, and each costs as much as multiplying the table by itself. Here it can
stop before the first, when only the mean and the variances are known, or between the two.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError, warn
from pcatheory._support.memory import has_room
from pcatheory.core.samples import Samples
from pcatheory.numeric import tolerances
from pcatheory.numeric.covariance_factor import FactoredCovariance, hold_covariance
from pcatheory.numeric.layer import FLOATS
from pcatheory.numeric.passes import sparse, tall, wide
from pcatheory.numeric.passes.lazy_tables import is_read_in_blocks, sparse_matrix

# The full route keeps this many matrices of the size of S. A table that is no larger may be kept instead.
MOST_ROWS_PER_COLUMN = 4


@dataclass(frozen=True, eq=False, kw_only=True)
class PendingCovariance(FactoredCovariance):
    """It has no factor. Its `table` can multiply by S, and `measure_further` makes the next pass.

    Dense rows may be the user's own array, so S times a fixed vector is kept as their `fingerprint`.
    """

    table: tall.CenteredRows | sparse.SparseFactor | None
    measure_further: Callable[[], FactoredCovariance] | None
    fingerprint: Array | None = None

    def times(self, covectors: Array) -> Array:
        if self.table is None or self.known_matrix is not None:
            return super().times(covectors)
        return self.table.covariance_times(covectors)

    def finished(self) -> FactoredCovariance:
        """Measured in full, some time later. If the rows are gone or have changed, S will have to do."""
        if self.measure_further is not None and self._has_its_rows():
            return finish(self)
        if self.known_matrix is None:
            raise PCAError("the data have changed since pca read them, so the other axes cannot be found.")
        warn(
            "the rows have changed, or were left out of a pickle, so the other axes come from the covariance "
            "matrix. Eigenvalues far below the first have lost digits."
        )
        return hold_covariance(self.known_matrix, self.mean, self.epsilon + self.sum_error, FLOATS)

    def for_pickle(self) -> FactoredCovariance:
        """Without a long table, which would make a model as large as the data that it was fitted to."""
        if not isinstance(self.table, tall.CenteredRows) or _is_short(self.table.rows.values):
            return self
        if self.known_matrix is None and self.measure_further and self._has_its_rows():
            further = self.measure_further()
            return further.for_pickle() if isinstance(further, PendingCovariance) else further
        return replace(self, table=None, measure_further=None)

    @property
    def _probe(self) -> Array:
        entries = np.random.default_rng(0).uniform(1, 2, len(self.mean)) / len(self.mean)
        return np.asarray(entries / self.units)[:, None]

    def _has_its_rows(self) -> bool:
        if self.table is None or self.fingerprint is None:
            return self.table is not None
        change = abs(self.table.covariance_times(self._probe) - self.fingerprint)[:, 0]
        return bool((change <= tolerances.UNCHANGED * self.deviations).all())


def finish(covariance: FactoredCovariance) -> FactoredCovariance:
    """After all its passes, or refused before any if the full route would not fit."""
    if isinstance(covariance, PendingCovariance) and covariance.known_matrix is None and covariance.table:
        FLOATS.require_room_for(covariance.table.shape, covariance.mean.itemsize)
    while isinstance(covariance, PendingCovariance) and covariance.measure_further:
        covariance = covariance.measure_further()
    return covariance


def with_own_copy(samples: Samples) -> Samples:
    """So that later changes to a short table in memory cannot matter. A wide one is copied as it is read."""
    values = samples.table.values
    is_wide = len(values) < values.shape[1]
    if is_wide or not _is_short(values) or is_read_in_blocks(values) or not has_room(values.nbytes):
        return samples
    return replace(samples, table=replace(_OwnEntries(**vars(samples.table)), values=values.copy(order="K")))


class _OwnEntries(Entries):
    """Nobody else can change them."""


def before_first_pass(samples: Samples) -> FactoredCovariance:
    """Only the mean and the variances, of a sparse table or a tall one."""
    divisor, further = samples.divisor(FLOATS), partial(after_first_pass, samples)
    if (matrix := sparse_matrix(samples.table.values)) is not None:  # it is a copy already
        known, factor = sparse.measure(matrix, samples, divisor, FLOATS.precision)
        return PendingCovariance(**known.fields(), table=factor, measure_further=further)
    found = tall.variances(samples, divisor, FLOATS.precision)
    return further() if found is None else _pending(samples, *found, further)


def after_first_pass(samples: Samples) -> FactoredCovariance:
    count, width = samples.table.values.shape
    if count < width and sparse_matrix(samples.table.values) is not None:
        return FLOATS.measure(samples)  # which first asks whether the full route would fit
    if count < width:  # a wide table is its own factor
        return wide.measure(samples, samples.divisor(FLOATS), FLOATS.precision)
    covariance, table, second_pass = tall.first_pass(samples, samples.divisor(FLOATS), FLOATS.precision)
    if second_pass is None:
        return covariance
    return (
        second_pass() if table.rows.units is not None else _pending(samples, covariance, table, second_pass)
    )


def _pending(samples: Samples, known: FactoredCovariance, table: Any, further: Any) -> PendingCovariance:
    pending = PendingCovariance(**known.fields(), table=table, measure_further=further)
    if isinstance(samples.table, _OwnEntries):
        return pending
    return replace(pending, fingerprint=pending.times(pending._probe))


def _is_short(values: Any) -> bool:
    return bool(len(values) <= MOST_ROWS_PER_COLUMN * values.shape[1])
