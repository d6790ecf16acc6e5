"""A sparse table as the factor L of its covariance. It is centered inside each product, and stays sparse.

Subtracting the mean after multiplying loses digits only in a column whose mean is larger than its deviation.
Such a column is mostly full, so that one is shifted beforehand, and at most doubles in size.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from pcatheory._support.containers import Array
from pcatheory._support.memory import require_room
from pcatheory.core.samples import Samples
from pcatheory.numeric import tolerances
from pcatheory.numeric.backends.precision import Precision
from pcatheory.numeric.covariance_factor import FactoredCovariance, check_range
from pcatheory.numeric.passes.blocks import slices, typical_row
from pcatheory.numeric.passes.threads import add_up

# Blocks keep each sum short, and threads busy. A block's product has a row for each column of the table, so
# the block needs several entries a column to be worth it.
ENTRIES_PER_COLUMN, MOST_BLOCKS = 16, 256


@dataclass(frozen=True, eq=False)
class SparseFactor:
    """L has the columns rootᵢ (xᵢ − offset). `blocks` has the rows rootᵢ xᵢ, after their places."""

    blocks: list[tuple[slice, Any]]
    roots: Array
    offset: Array

    @property
    def shape(self) -> tuple[int, int]:
        """Of the table."""
        return len(self.roots), len(self.offset)

    @property
    def nnz(self) -> int:
        return sum(block.nnz for _, block in self.blocks)

    def covariance_times(self, covectors: Array) -> Array:
        """L Lᴴ times each column, in one visit to each block."""
        conjugates = np.ascontiguousarray(covectors.conj())
        of_mean = self.offset[None] @ conjugates

        def terms(block: tuple[slice, Any]) -> list[Array]:
            roots, rows = self.roots[block[0], None], block[1]
            scores = (rows @ conjugates - roots.dot(of_mean)).conj()
            return [rows.T @ scores, roots.T.dot(scores)]

        product, total = add_up(terms, self.blocks)
        return np.asarray(product - self.offset[:, None].dot(total))

    def __matmul__(self, coefficients: Array) -> Array:
        [product] = add_up(lambda block: [block[1].T @ coefficients[block[0]]], self.blocks)
        return np.asarray(product - np.outer(self.offset, self.roots @ coefficients))

    def adjoint_times(self, vectors: Array) -> Array:
        conjugates = np.ascontiguousarray(vectors.conj())
        [products] = add_up(lambda block: [[block[1] @ conjugates]], self.blocks)  # adding lists joins them
        return np.asarray((np.vstack(products) - np.outer(self.roots, self.offset @ conjugates)).conj())


def shifted(matrix: Any, origin: Array) -> Any:
    """The rows less an origin, which is 0 in most columns."""
    if not origin.any():
        return matrix
    require_room(matrix.shape[0], int(np.count_nonzero(origin)), "the columns that are mostly full")
    return matrix - scipy.sparse.csr_array(np.ones((matrix.shape[0], 1))) @ scipy.sparse.csr_array([origin])


@np.errstate(all="ignore")
def measure(
    matrix: Any, samples: Samples, divisor: Any, precision: Precision
) -> tuple[FactoredCovariance, SparseFactor]:
    """The mean and the variances, and L."""
    samples.table.check_numbers()
    is_integer = matrix.dtype.kind in "biu"
    matrix = matrix.astype(precision.round(matrix.data[:0]).dtype, copy=False)
    (count, width), origin = matrix.shape, np.zeros(matrix.shape[1], matrix.dtype)
    weights = np.ones(count) if samples.weights is None else samples.weights
    if samples.center and (is_full := weights @ (matrix != 0) > weights.sum() / 2).any():
        require_room(count, int(is_full.sum()), "the columns that are mostly full")
        columns = matrix[:, is_full].toarray()
        for _ in range(2):  # the second round finds what rounding took from the first
            origin[is_full] += typical_row(columns - origin[is_full], weights, precision)
        matrix = shifted(matrix, origin)

    roots = np.sqrt(weights / divisor)
    parts = slices(count, min(MOST_BLOCKS, 2 * (matrix.nnz // (2 * ENTRIES_PER_COLUMN * width))))
    blocks = [(part, scipy.sparse.diags_array(roots[part]) @ matrix[part]) for part in parts]
    total = weights.sum() / divisor
    offset = sum(roots[part] @ block for part, block in blocks) / total if samples.center else 0 * origin
    diagonal = sum((abs(block) ** 2).sum(axis=0) for _, block in blocks) - total * abs(offset) ** 2
    varies = np.bincount(matrix.indices[matrix.data != 0], minlength=width) > 0
    check_range(np.where(np.isnan(diagonal), np.inf, diagonal), varies, samples.table.columns, precision)

    longest_sum = max(np.bincount(block.indices).max(initial=0) for _, block in blocks)
    covariance = FactoredCovariance(
        precision,
        precision.epsilon,
        origin + offset,
        diagonal,
        passes=1,
        is_integer=is_integer,
        sum_error=tolerances.sum_error(longest_sum, precision.epsilon, in_pieces=False),
    )
    return covariance, SparseFactor(blocks, roots, offset)
