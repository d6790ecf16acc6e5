"""Passes over a table in blocks, so that it is never copied, and may live in a file."""

import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.numeric.backends.precision import Precision
from pcatheory.numeric.passes.lazy_tables import is_read_in_blocks
from pcatheory.numeric.passes.threads import add_up, added

# A block should stay in the cache between its subtraction and its product, yet be worth a call to BLAS.
BLOCK_ENTRIES = 2**17
ROWS_PER_COLUMN = 5
# A span of blocks is one thread's task. A multiple of 8 of them keeps 2, 4 or 8 threads evenly busy.
LEAST_SPANS, MOST_SPANS = 8, 32
# A file is this many times the blocks in hand, which leaves room for their copies in float64.
FILE_OVER_BLOCKS = 128
# With more columns than this, BLAS shares out a product well by itself.
BROAD = 1024
# A long sum is taken in runs of this many rows. With fewer runs in a block, numpy would keep the GIL.
RUN = 128


def slices(length: int, count: int) -> list[slice]:
    count = max(1, min(count, length))
    return [slice(*ends) for ends in pairwise(length * k // count for k in range(count + 1))]


def weighted_sum(weights: Array, block: Array) -> Array:
    """Of the rows. BLAS would add them one by one, and the roundings of repeated rows would pile up."""
    if len(block) <= 2 * RUN:
        return np.asarray(weights.dot(block))
    end = len(block) // RUN * RUN
    runs = weights[:end].reshape(-1, 1, RUN) @ block[:end].reshape(-1, RUN, block.shape[1])
    return np.asarray(runs.sum(axis=(0, 1)) + weights[end:].dot(block[end:]))


def column_squares(block: Array) -> Array:
    return np.asarray(abs(np.einsum("ij,ij->j", block, block.conj())))


def moment_terms(block: Array, roots: Array) -> tuple[Array, Array]:
    """Σ w x and Σ w x xᴴ, for a block whose rows are √w x."""
    return weighted_sum(roots, block), block.T.dot(block.conj())  # `@` would keep the GIL if this is small


def typical_row(values: Array, weights: Array | None, precision: Precision) -> Array:
    """About the mean, and exactly the entry of any column that is constant."""
    mean = values.sum(axis=0) / len(values) if weights is None else weights @ values / weights.sum()
    is_constant = abs(mean - values[0]) <= abs(mean) * (len(values) * precision.epsilon)
    return np.asarray(np.where(is_constant, values[0], mean))


@dataclass(frozen=True, eq=False)
class Rows:
    """Samples seen from `origin`, in `units` if any, with their weights if any."""

    values: Array
    weights: Array | None
    origin: Array
    units: Array | None = None

    def sums(self, terms: Callable[[Array, Array, Array], Sequence[Any]], thin: int = 0) -> Sequence[Any]:
        """Add up terms(y, roots, x) over blocks of rows x, where y is shifted and roots are √weights.

        The terms are square matrices, unless they are `thin`, with that many columns.
        """
        count, width = self.values.shape
        step = max(BLOCK_ENTRIES // width, min(8 * thin or ROWS_PER_COLUMN * width, count // LEAST_SPANS))
        if count <= step:
            return list(self._block(range(count), self.origin, None, terms))
        threads = MOST_SPANS
        if is_read_in_blocks(self.values):
            step = min(step, max(count // (2 * FILE_OVER_BLOCKS), 256))
            threads = max(2, count // (FILE_OVER_BLOCKS * step))
        if width > BROAD and not thin:  # each thread would hold several matrices of the size of S
            step, threads = min(step, width // 3), 1
        # The cuts depend on the table alone, and not on the number of threads.
        rounds = math.ceil(count / (LEAST_SPANS * step * (4 if thin else 1)))  # a thin block is quickly done
        spans = slices(count, min(MOST_SPANS, LEAST_SPANS * rounds))
        origins, local = self.origin[None], threading.local()
        if width < 64 and self._is_by_rows:  # numpy is slow to broadcast along short rows
            origins = np.tile(origins, (step, 1))

        @np.errstate(all="ignore")  # whoever reads the sums finds what overflowed
        def add_span(span: range) -> Sequence[Any]:
            if not hasattr(local, "buffer"):
                local.buffer = np.empty_like(self.values[:step], origins.dtype)
            blocks = [span[part] for part in slices(len(span), math.ceil(len(span) / step))]
            return added(self._block(b, origins[: len(b)], local.buffer[: len(b)], terms) for b in blocks)

        return add_up(add_span, [range(count)[span] for span in spans], threads)

    @property
    def _is_by_rows(self) -> bool:
        return bool(self.values[:2].flags.c_contiguous)

    @cached_property
    def _is_ready(self) -> bool:
        """Whether BLAS can take the rows as they lie."""
        is_plain = self.values.dtype == self.origin.dtype and self._is_by_rows
        return is_plain and self.units is None and not self.origin.any()

    def _block(self, block: range, origin: Array, buffer: Array | None, terms: Callable[..., Any]) -> Any:
        rows = slice(block.start, block.stop)
        x = self.values[rows]
        y = x if buffer is not None and self._is_ready else np.subtract(x, origin, out=buffer)
        if self.units is not None:
            y /= self.units
        return terms(y, np.ones(len(x)) if self.weights is None else np.sqrt(self.weights[rows]), x)

    def weighted(self, block: Array, roots: Array) -> Array:
        return block if self.weights is None else block * roots[:, None]

    def in_own_units(self, found: Array) -> Array:
        return found if self.units is None else found * self.units

    def peaks(self, columns: Array) -> Array:
        """The largest weighted size in each of these columns."""
        # Each block gives a list of one row, and adding lists joins them.
        found = self.sums(lambda y, roots, _: [[abs(self.weighted(y[:, columns], roots)).max(axis=0)]])
        return np.asarray(np.max(found[0], axis=0))
