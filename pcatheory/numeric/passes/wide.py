"""The covariance of a wide table. Its N centered samples are a factor L, so K = LᴴGL is only N × N."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory._support.memory import COPIES_TO_SOLVE, entry_bytes, require_room
from pcatheory.core.held import HeldForm
from pcatheory.core.samples import Samples
from pcatheory.numeric import tolerances
from pcatheory.numeric.accuracy.graded import Eigenpairs, eigenpairs
from pcatheory.numeric.backends.precision import Precision
from pcatheory.numeric.covariance_factor import FactoredCovariance, check_range
from pcatheory.numeric.passes.blocks import BLOCK_ENTRIES, column_squares, slices, typical_row, weighted_sum
from pcatheory.numeric.passes.lazy_tables import is_read_in_blocks
from pcatheory.numeric.passes.threads import reporting
from pcatheory.numeric.spectrum import FactoredOperator


@dataclass(frozen=True, eq=False)
class SampleFactor:
    """L, whose columns are the centered and weighted samples. It is read in blocks of coordinates.

    A table in memory is `stored` centered. One in a file is read again whenever it is needed, and must
    then still have the same `squares`.
    """

    values: Array
    origin: Array
    offset: Array
    roots: Array
    squares: Array
    stored: bool

    def __len__(self) -> int:
        return len(self.origin)

    def blocks(self) -> Iterator[tuple[slice, Array]]:
        for part in reporting(_parts(self.values)):
            block = self.values[:, part]
            if not self.stored:
                block = (block - self.origin[part] - self.offset[part]) * self.roots[:, None]
                if not np.allclose(
                    column_squares(block), self.squares[part], rtol=tolerances.UNCHANGED, atol=0
                ):
                    raise PCAError("the memory-mapped data have changed since pca read them.")
            yield part, block

    def __matmul__(self, coefficients: Array) -> Array:
        require_room(len(self), coefficients.shape[1], "the axes", self.origin.itemsize)
        return np.hstack([coefficients.T @ block for _, block in self.blocks()]).T

    def adjoint_times(self, vectors: Array) -> Array:
        return np.asarray(sum(block @ vectors[part].conj() for part, block in self.blocks())).conj()

    @np.errstate(all="ignore")  # whoever reads it finds what overflowed
    def gram(self, scale: Array, coefficients: Array | None = None) -> Array:
        """(LA)ᴴ G (LA), for G = diag(scale²) and A the `coefficients`, or else the identity."""
        require_room(len(self.roots), len(self.roots), "the samples' Gram matrix", self.origin.itemsize)
        total: Any = 0
        for part, block in self.blocks():
            block = block if (scale[part] == 1).all() else block * scale[part]
            block = block if coefficients is None else coefficients.T @ block
            total = total + block.conj() @ block.T
        return np.asarray(total)


@dataclass(frozen=True, eq=False, kw_only=True)
class WideCovariance(FactoredCovariance):
    samples: SampleFactor
    is_centered: bool

    @cached_property
    def contrasts(self) -> Array:
        """An orthonormal basis of the combinations of samples, less √w if centering made that one 0.

        The reflection that takes the first unit vector onto the line of √w has such a basis as its columns.
        """
        roots = self.samples.roots
        require_room(len(roots), len(roots), "the samples' Gram matrix", self.mean.itemsize, COPIES_TO_SOLVE)
        roots = (roots / roots.max()).astype(float)
        normal = roots / np.linalg.norm(roots) + np.eye(len(roots))[0]
        mirror = np.eye(len(roots)) - np.outer(normal, normal / normal[0])
        return np.asarray(mirror[:, 1:] if self.is_centered else mirror)

    @cached_property
    def factor(self) -> Array:
        require_room(len(self.samples), len(self.contrasts), "a copy of the data", self.mean.itemsize)
        samples = np.hstack([block for _, block in self.samples.blocks()]).T
        return self.plain().with_factor(samples).factor

    def lower_index(self, form: HeldForm) -> FactoredOperator:
        """A diagonal semidefinite form mostly needs no pivoted factor, which would cost ten times as much."""
        if not form.is_diagonal or form.is_indefinite or self.precision.digits or not self.contrasts.size:
            return super().lower_index(form)
        with np.errstate(all="ignore"):
            found = self._eigenpairs(np.sqrt(abs(form.entries)))
        if found is None:
            return super().lower_index(form)
        if not form.signature.space:  # the form is minus the one that was used
            found = Eigenpairs(-found.values[::-1], found.vectors[:, ::-1], found.error)
        return FactoredOperator.of(self.samples, form, self.errors, self.precision, found)

    def _eigenpairs(self, scale: Array) -> Eigenpairs | None:
        """Of K for G = diag(scale²). None if two passes cannot resolve them."""
        gram, precision = self.samples.gram(scale), self.precision
        if not tolerances.is_safe(abs(gram.trace())):
            return None
        values, vectors = precision.eigh(self.contrasts.T @ gram @ self.contrasts)
        vectors = self.contrasts @ vectors
        if values[0] * tolerances.HARMLESS_SPREAD > values[-1]:
            return Eigenpairs(values, vectors, tolerances.solver_error(precision.epsilon) * values[-1])
        if not values[0] * tolerances.TWO_PASS_SPREAD > values[-1]:
            return None
        # In its own eigenbasis the Gram matrix is graded, and keeps the digits of its small eigenvalues.
        triangle = precision.cholesky(self.samples.gram(scale, vectors[:, ::-1]))
        assert triangle is not None, "its eigenvalues are far above rounding"
        values, correction, error = eigenpairs(triangle.conj().T, np.ones(len(triangle)), precision)
        return Eigenpairs(values, vectors[:, ::-1] @ correction, error)


@np.errstate(all="ignore")  # what overflows, or is NaN, is found and named below
def measure(samples: Samples, divisor: Any, precision: Precision) -> WideCovariance:
    values, stored = samples.table.values, not is_read_in_blocks(samples.table.values)
    if stored:
        require_room(
            len(values), values.shape[1], "a centered copy of the data", entry_bytes(values), copies=1
        )
    weights = precision.round(np.ones(len(values))) if samples.weights is None else samples.weights
    roots, found = np.sqrt(weights / divisor), []
    centered = np.empty(values.shape if stored else 0, precision.round(values[:1, :]).dtype)
    for part in reporting(_parts(values)):
        block = precision.round(values[:, part])
        zeros = precision.round(np.zeros(block.shape[1], block.dtype))
        origin = typical_row(block, weights, precision) if samples.center else zeros
        block = np.subtract(block, origin, out=centered[:, part] if stored else None)
        offset = weighted_sum(weights, block) / weights.sum() if samples.center else zeros
        block -= offset
        block *= roots[:, None]
        squares = column_squares(block)
        varies = squares != 0
        varies[~varies] = (block[:, ~varies] != 0).any(axis=0)
        found.append((origin, offset, squares, varies))
    origin, offset, diagonal, varies = map(np.concatenate, zip(*found, strict=True))
    if not precision.in_range(diagonal[varies]).all():
        samples.table.check_numbers()
        check_range(diagonal, varies, samples.table.columns, precision)
    factor = SampleFactor(centered if stored else values, origin, offset, roots, diagonal, stored)
    mean = origin + offset
    return WideCovariance(
        precision,
        precision.epsilon,
        mean,
        diagonal,
        remainder=(origin - mean) + offset,
        passes=1,
        is_integer=values.dtype.kind in "biu",
        sum_error=tolerances.sum_error(len(mean), precision.epsilon),
        samples=factor,
        is_centered=samples.center,
    )


def _parts(values: Array) -> list[slice]:
    """Large blocks multiply faster, but those of a file must each be a small part of it."""
    least = min(64, values.size // BLOCK_ENTRIES) if is_read_in_blocks(values) else 1
    return slices(values.shape[1], max(least, values.size // 2**20))
