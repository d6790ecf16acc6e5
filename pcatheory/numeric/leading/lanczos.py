"""The largest eigenvalues of a semidefinite operator A that is known only by its products: block Lanczos.

From a random block of vectors X, the Krylov space of X, AX, A²X, … soon holds the leading eigenvectors. In an
orthonormal basis Q of it, A is the small matrix QᴴAQ, whose eigenpairs are called Ritz pairs. A Ritz pair
(θ, y) is an eigenpair of A once its residual Ay − θy is as small as rounding.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.memory import require_room
from pcatheory.numeric import tolerances
from pcatheory.numeric.accuracy.equilibration import lengths

# The basis is cut back when it has this many vectors for each one that is wanted, and this many blocks more.
ROOM_PER_VECTOR, SPARE_BLOCKS = 2, 16
EPSILON = float(np.finfo(float).eps)


def basis_size(count: int, width: int) -> int:
    return ROOM_PER_VECTOR * count + SPARE_BLOCKS * width


class NotFoundError(Exception):
    """The budget is spent, or what is left of the operator is rounding."""


@dataclass
class Lanczos:
    """A search that may multiply `budget` vectors of length `size`. Eigenvalues up to `floor` may be 0."""

    operator: Callable[[Array], Array]
    size: int
    budget: float
    floor: float
    random: np.random.Generator = field(default_factory=lambda: np.random.default_rng(0))

    def leading(self, count: int, width: int) -> tuple[Array, Array]:
        """The first `count` eigenpairs in decreasing order, and the next one too if it may tie with the last.

        The blocks have this `width`.
        """
        room = basis_size(count, width)
        if self.size <= 2 * room:
            width = room = self.size  # one block then spans everything
        require_room(self.size, room, "the Krylov basis")
        values, vectors = self._in_stages(count, width)
        # A block can hold only `width` vectors of one eigenspace. If it did, there may be more.
        if width <= count and _may_tie(values[: 1 - width], values[width - 1 :]).any():
            return self.leading(count, count + 1)
        return values, vectors

    def _in_stages(self, count: int, width: int) -> tuple[Array, Array]:
        """Ritz values err by a rounding of the largest. So those far below it are sought again without it."""
        values, locked = np.zeros(0), np.zeros((self.size, 0))
        start = self._orthonormal(self._random(width), locked) if width < self.size else np.eye(width)
        while True:
            found, ritz_vectors = self._stage(start, locked, count - len(values))
            values, new, rest = np.append(values, found), *np.split(ritz_vectors, [len(found)], axis=1)
            if len(values) >= count:
                return values, np.hstack([locked, new])
            # One more product clears the new eigenvectors of the small ones, which they could swamp.
            locked = np.hstack([locked, self._orthonormal(self._times(new) / found, locked)])
            width = min(width, self.size - len(values))
            if count + 1 - len(values) > width:  # one block must then hold something of each Ritz vector
                rest = rest @ np.linalg.qr(self.random.standard_normal((rest.shape[1], width)))[0]
            start = self._orthonormal(np.hstack([rest, self._random(width)])[:, :width], locked)

    def _stage(self, start: Array, locked: Array, count: int) -> tuple[Array, Array]:
        """Leading eigenvalues of A without the `locked` eigenvectors, and Ritz vectors for them and more."""
        width, first = start.shape[1], locked.shape[1]
        room = min(basis_size(count, width), self.size - first)
        block, basis, small = start, locked, np.zeros((0, 0))
        used = linked = 0
        while True:
            images = self._times(block)
            if not used:  # only now is it known whether A is complex
                basis = np.empty((self.size, first + room), np.result_type(images, locked), order="F")
                basis[:, :first], small = locked, np.zeros((room, room), basis.dtype)
            new, used = slice(used, used + width), used + width
            q = basis[:, first : first + used]
            q[:, new] = block
            if first:
                images = images - locked @ _inner_products(locked, images)
            # A is Hermitian, so the images are orthogonal already to the vectors before `linked`.
            small[linked:used, new] = _inner_products(q[:, linked:], images)
            values, rotation = (part[..., ::-1] for part in np.linalg.eigh(small[:used, :used], UPLO="U"))
            if not values[0] > self.floor:
                raise NotFoundError

            if first + used == self.size:  # the basis spans everything, so the Ritz pairs are eigenpairs
                return values[: _converged(values, 0 * values, count)], q @ rotation

            # Only the newest block has images outside the basis, so they make up every residual.
            block, triangle = np.linalg.qr(images - q[:, linked:] @ small[linked:used, new])
            if used > count and (done := _converged(values, lengths(triangle @ rotation[new]), count)):
                return values[:done], q @ rotation[:, : count + min(width, count + 1)]
            block, linked = self._orthonormal(block, basis[:, : first + used]), new.start
            if used + width > room:  # a thick restart: keep the best Ritz vectors, and go on from there
                used, linked = (count + room - width) // 2, 0
                q[:, :used] = q @ rotation[:, :used]
                small[:] = np.diag(np.pad(values[:used], (0, room - used)))

    def _random(self, width: int) -> Array:
        vectors = self.random.standard_normal((self.size, width))
        return np.asarray(vectors / lengths(vectors))

    def _times(self, vectors: Array) -> Array:
        self.budget -= vectors.shape[1]
        if self.budget < 0:
            raise NotFoundError
        return self.operator(vectors)

    def _orthonormal(self, block: Array, basis: Array) -> Array:
        """An orthonormal basis of the block's part outside the basis, filled up at random if it is short.

        The block's columns must have lengths near 1.
        """
        for _ in range(10):
            block = block - basis @ _inner_products(basis, block)
            gram = _inner_products(block, block)
            squares, rotation = np.linalg.eigh(gram)
            if squares[0] > 0.25:  # little has cancelled, so rounding has not been magnified
                return np.asarray(block @ np.linalg.inv(np.linalg.cholesky(gram)).conj().T)
            block, lost = block @ rotation, np.count_nonzero(squares < tolerances.zero(EPSILON))
            block[:, :lost] = self._random(int(lost))
            block = block / lengths(block)
        raise NotFoundError


def _inner_products(left: Array, right: Array) -> Array:
    """leftᴴ right, without a conjugate copy of `left`, which is the larger."""
    return np.asarray((left.T @ right.conj()).conj())


def _may_tie(larger: Array, smaller: Array) -> Array:
    return np.asarray(smaller >= larger * (1 - tolerances.possible_tie(EPSILON)))


def _converged(values: Array, residuals: Array, count: int) -> int:
    """How many of the first Ritz pairs to take now: all that this stage can find, or else 0."""
    done = np.count_nonzero(values[:count] > values[0] / tolerances.STAGE_SPREAD)
    if done == count < len(values) and _may_tie(values[count - 1], values[count] + residuals[count]):
        done += 1
    return int(done) if (residuals[:done] <= tolerances.CONVERGED * values[:done]).all() else 0
