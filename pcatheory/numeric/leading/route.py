"""The cheapest way to the first few axes.

The ways differ in how much of the covariance they measure first: only its diagonal, or the matrix, or the
factor. Each may spend about what the next would cost. If it has not converged by then, or cannot be as
accurate, the next one takes over, and the last is the full route. So a bad guess costs only a few times as
much as the best.

Costs count the multiplications of a large matrix product that would take as long.
"""

from collections.abc import Iterator
from typing import Any

from pcatheory._support.memory import advising
from pcatheory.core.held import HeldForm
from pcatheory.core.samples import Samples
from pcatheory.core.truncation import read_count
from pcatheory.numeric.covariance_factor import FactoredCovariance
from pcatheory.numeric.extra_digits import mismatch_digits
from pcatheory.numeric.forms import factor_of
from pcatheory.numeric.frame import NumericFrame, full_frame
from pcatheory.numeric.layer import FLOATS
from pcatheory.numeric.leading import pending
from pcatheory.numeric.leading.frame import LeadingFrame, Postponed
from pcatheory.numeric.leading.lanczos import basis_size
from pcatheory.numeric.leading.low_rank import compressed
from pcatheory.numeric.leading.pending import PendingCovariance
from pcatheory.numeric.leading.spectrum import (
    Side,
    leading_eigenspaces,
    on_coordinates,
    on_samples,
)
from pcatheory.numeric.passes.lazy_tables import sparse_matrix
from pcatheory.numeric.passes.sparse import SparseFactor
from pcatheory.numeric.passes.wide import WideCovariance

# Below this cost the full route takes a few milliseconds.
LEAST_COST = 2**24
# Of one vector's product, for each entry of a dense table, and for each stored entry of a sparse one.
DENSE_COST, SPARSE_COST = 10, 100
# A dense table is slow to read and quick to multiply, so it takes many vectors at once. A sparse one is the
# other way round, and narrow blocks need fewer products in all.
DENSE_WIDTH, SPARSE_WIDTH = 8, 4
# Even a quickly decaying spectrum needs this many blocks.
LEAST_BLOCKS = 16

_NOT_ALONE = (
    "keep= cannot spare that work here. It needs a form without time axes, and kept eigenvalues that are few "
    "and far above rounding. Keep fewer, or leave out columns that nearly repeat others."
)


def measure(samples: Samples, count: int) -> FactoredCovariance:
    """As little of the covariance as the first `count` axes seem to need."""
    values = samples.table.values
    rows, columns = values.shape
    if not FLOATS.holds(values) or not _is_large(rows, columns):
        return FLOATS.measure(samples)
    read_count(count, "space", columns)  # so that it is not refused for its size instead
    matrix, samples = sparse_matrix(values), pending.with_own_copy(samples)
    with advising(_NOT_ALONE):
        if (matrix is not None or rows >= columns) and _budget(rows, columns, count, matrix):
            return pending.before_first_pass(samples)
        return pending.after_first_pass(samples)


def leading_frame(
    covariance: FactoredCovariance, form: HeldForm, count: int, columns: tuple[str, ...]
) -> NumericFrame:
    """A frame of at least the first `count` axes."""
    is_possible = not form.signature.time and count + 1 < form.signature.space
    while is_possible and not mismatch_digits(covariance, form):
        for side, width, budget in _ways(covariance, form, count):
            if operator := leading_eigenspaces(covariance, form, side, count, _widened(width, count), budget):
                return LeadingFrame._from(operator, Postponed(covariance, form, columns))
        covariance = _of_low_rank(covariance, count) or covariance
        if not isinstance(covariance, PendingCovariance) or covariance.measure_further is None:
            break
        with advising(_NOT_ALONE):
            covariance = covariance.measure_further()
    with advising(_NOT_ALONE):
        return full_frame(pending.finish(covariance), form, FLOATS, columns)


def _ways(covariance: FactoredCovariance, form: HeldForm, count: int) -> Iterator[tuple[Side, int, float]]:
    """What can be tried with what has been measured: an operator, the width of a block, and a budget."""
    size = len(covariance.mean)
    if isinstance(covariance, WideCovariance):
        factor, rows = covariance.samples, len(covariance.samples.roots)
        if form.is_diagonal and _is_large(rows, size):
            yield on_samples(factor, form), DENSE_WIDTH, _budget(rows, size, count)
            if budget := _budget_for_matrix(rows, count):
                yield on_samples(factor, form, factor.gram(factor_of(form).scale)), DENSE_WIDTH, budget
    elif not isinstance(covariance, PendingCovariance):
        rank = size if covariance.known_factor is None else covariance.factor.shape[1]
        if _is_large(rank, size):
            yield on_coordinates(covariance, form), DENSE_WIDTH, _budget_for_matrix(size, count)
    elif covariance.known_matrix is not None:  # a second pass costs more than any search
        yield on_coordinates(covariance, form), DENSE_WIDTH, 8 * size
    elif form.is_diagonal and (table := covariance.table):  # with any other form, the trace needs all of S
        rows = table.shape[0]
        if isinstance(table, SparseFactor):
            side = on_samples(table, form) if rows < size else on_coordinates(covariance, form)
            yield side._replace(makes_passes=True), SPARSE_WIDTH, _budget(rows, size, count, table)
        else:
            side = on_coordinates(covariance, form)
            yield side._replace(makes_passes=True), DENSE_WIDTH, _budget(rows, size, count)


def _is_large(rows: int, columns: int) -> bool:
    return rows * columns * min(rows, columns) > LEAST_COST


def _widened(width: int, count: int) -> int:
    return width * min(4, 1 + count // 40)


def _budget(rows: int, columns: int, count: int, sparse: Any = None) -> float:
    """How many products with the table cost as much as forming the matrix and solving it. 0 if too few."""
    short, width = min(rows, columns), _widened(DENSE_WIDTH if sparse is None else SPARSE_WIDTH, count)
    product = DENSE_COST * rows * columns if sparse is None else SPARSE_COST * (sparse.nnz + rows + columns)
    budget = short * (rows * columns + 4 * short**2) / (product + 16 * short * basis_size(count, width))
    return budget if budget > LEAST_BLOCKS * width + 4 * count else 0


def _budget_for_matrix(size: int, count: int) -> float:
    """The same for products with the matrix, against finding all its eigenvectors."""
    return 4 * size if 10 * count < size else 0


def _of_low_rank(covariance: FactoredCovariance, count: int) -> FactoredCovariance | None:
    """It is tried while the table is large and S has not been formed."""
    if isinstance(covariance, WideCovariance):
        rows, size = len(covariance.samples.roots), len(covariance.mean)
        is_worth_it = _is_large(rows, size) and _budget_for_matrix(rows, count)
        return compressed(covariance, covariance.samples, 2 * count) if is_worth_it else None
    if isinstance(covariance, PendingCovariance) and covariance.known_matrix is None:
        return compressed(covariance, covariance.table, 2 * count)
    return None
