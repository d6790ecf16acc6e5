"""Least squares over the cone of semidefinite matrices, by following the central path."""

from dataclasses import dataclass

import numpy as np
import scipy.linalg

from pcatheory._support.containers import Array
from pcatheory._support.memory import require_room
from pcatheory._support.progress import progress_bar

# The barrier's weight falls tenfold in each stage, and each stage takes a few of Newton's steps.
STAGES, MOST_STEPS = 18, 30
# An eigenvalue below this part of the largest is what rounding leaves of 0.
ROUNDING = 1e-13
# The same for a point at the end of the path, where the last barrier still holds each eigenvalue off 0.
BARRIER = 1e-9
# A step goes at most this part of the way to the cone's boundary, where the barrier is infinite.
FRACTION_TO_BOUNDARY = 0.95


@dataclass(frozen=True)
class Hermitians:
    """The Hermitian matrices of one size as real vectors, so that tr(AB) is the dot product."""

    size: int
    is_complex: bool

    @property
    def dimension(self) -> int:
        return self.size**2 if self.is_complex else self.size * (self.size + 1) // 2

    def vectors(self, matrices: Array) -> Array:
        above = matrices[..., *np.triu_indices(self.size, 1)] * 2**0.5
        parts = [matrices.diagonal(0, -2, -1).real, above.real]
        if self.is_complex:
            parts.append(above.imag)
        return np.concatenate(parts, axis=-1)

    def matrices(self, vectors: Array) -> Array:
        rows, columns = np.triu_indices(self.size, 1)
        diagonal, real, imaginary = np.split(vectors, [self.size, self.size + len(rows)], axis=-1)
        above = (real + 1j * imaginary if self.is_complex else real) / 2**0.5
        matrices = np.zeros((*vectors.shape[:-1], self.size, self.size), above.dtype)
        matrices[..., rows, columns] = above
        matrices[..., columns, rows] = above.conj()
        matrices[..., range(self.size), range(self.size)] = diagonal
        return matrices

    def outer_products(self, rows: Array) -> Array:
        """ddᴴ for each row d, since dᴴGd = tr(G ddᴴ)."""
        require_room(len(rows), self.size**2, "the pairs' equations")
        return self.vectors(rows[:, :, None] * rows[:, None, :].conj())


def nearest(design: Array, targets: Array, space: Hermitians) -> Array:
    """The G ≥ 0 with the least ‖design·G − targets‖, as a vector. The design has independent rows."""
    if len(design) == space.dimension:
        free = np.linalg.solve(design, targets)
        values = np.linalg.eigvalsh(space.matrices(free))
        if values[0] >= -ROUNDING * values[-1]:  # the constraint is inactive
            return np.asarray(free)
    found = _along_path(design, targets, space)
    kept = factor(found @ found.conj().T, BARRIER)
    return space.vectors(kept @ kept.conj().T)


def factor(matrix: Array, tolerance: float = ROUNDING) -> Array:
    """C with CCᴴ = matrix, but for the eigenvalues below `tolerance` times the largest."""
    values, vectors = np.linalg.eigh(matrix)
    kept = values > tolerance * values.max(initial=0)
    return np.asarray(vectors[:, kept] * np.sqrt(values[kept]))


def _along_path(design: Array, targets: Array, space: Hermitians) -> Array:
    """Minimize ½‖design·G − targets‖² − μ log det G as μ falls. Of equal fits, it finds the center."""
    equations = space.matrices(design)
    one = space.vectors(np.eye(space.size))
    root = np.eye(space.size) * np.sqrt(np.linalg.norm(targets) / np.linalg.norm(design @ one))
    with progress_bar("Fitting the form") as show:
        for stage in range(STAGES):
            weight = targets @ targets / space.size / 10.0**stage
            for _ in range(MOST_STEPS):
                # For G = C(I + X)Cᴴ, the barrier has gradient −I and Hessian I at X = 0.
                local = space.vectors(root.conj().T @ equations @ root)
                step, decrement = _newton_step(local, targets, one, weight)
                values, vectors = np.linalg.eigh(space.matrices(step))
                length = 1 if values[0] > -FRACTION_TO_BOUNDARY else -FRACTION_TO_BOUNDARY / values[0]
                root = root @ vectors * np.sqrt(1 + length * values)
                if decrement < 1:
                    break
            show(stage + 1, STAGES)
    return np.asarray(root)


def _newton_step(design: Array, targets: Array, one: Array, weight: float) -> tuple[Array, float]:
    """The X with the least ‖design·(I + X) − targets‖² + μ‖X − I‖², and how far off the path we were."""
    stacked = np.vstack([design, weight**0.5 * np.eye(len(one))])
    right = np.concatenate([targets - design @ one, weight**0.5 * one])
    projected, triangle = scipy.linalg.qr_multiply(stacked, right)
    return scipy.linalg.solve_triangular(triangle, projected), float(projected @ projected / weight)
