"""Doubling the basis until the eigenvalues settle, and saying how far they can be trusted."""

import numbers
import sys
from math import inf
from typing import Any

import numpy as np

from pcatheory._support.containers import Array, read_only
from pcatheory._support.errors import PCAError, warn
from pcatheory._support.progress import progress_bar
from pcatheory.hilbert import galerkin
from pcatheory.hilbert.domain import Interval
from pcatheory.hilbert.expansion import Eigenfunctions, Expansion, with_fixed_signs
from pcatheory.hilbert.galerkin import Restriction
from pcatheory.hilbert.kernels import Kernel

MOST_TERMS = 200
SIZES = (24, 48, 96, 192, 384)
# An eigenvalue has settled when it moves by this part of itself, or by rounding in the largest one.
TOLERANCE, NOISE = 5e-11, 2e-14


def karhunen_loeve(kernel: Any, interval: Any, *, terms: int) -> Expansion:
    """The `terms` largest λ, with their orthonormal f, such that ∫ k(s, t) f(t) dt = λ f(s) on the interval.

    `kernel(s, t)` is the covariance E[x(s) x̄(t)] of a random function, and takes arrays. If the eigenvalues
    have not settled in the largest basis, it warns, and the result's `error` says how far off they may be.

    >>> brownian = karhunen_loeve(np.minimum, (0, 1), terms=3)
    >>> (1 / (np.pi * np.sqrt(brownian.eigenvalues))).round(10)
    array([0.5, 1.5, 2.5])
    """
    if isinstance(terms, bool) or not isinstance(terms, numbers.Integral) or not 1 <= terms <= MOST_TERMS:
        raise PCAError(f"terms must be a whole number from 1 to {MOST_TERMS}, not {terms!r}.")
    nodes, weights = galerkin.quadrature(2**14)
    held = Kernel.of(kernel, Interval.of(interval), nodes)
    if not sys.float_info.min / NOISE < held.unit < inf:
        raise PCAError("the eigenvalues are past the range of floating point. Rescale the kernel.")
    trace = galerkin.trace(held, nodes, weights)
    finest, error, converged = _refine(held, terms, trace)
    error += held.interval.grain  # the kernel is seen at floats, and may be steep between them
    values = np.where(finest.eigenvalues > NOISE * finest.eigenvalues[0], finest.eigenvalues, 0)
    is_tied = -np.diff(values[: terms + 1]) <= np.minimum(error, 1e-6 * values[:terms])
    result = Expansion(
        eigenvalues=read_only(values[:terms] * held.unit),
        eigenfunctions=Eigenfunctions(held.interval, with_fixed_signs(finest.coefficients[:, :terms])),
        trace=trace * held.unit,
        error=error * held.unit,
        converged=converged,
        ties=_groups(is_tied[:-1] & converged),
    )
    if not converged:
        warn(_unsettled(result, held.interval, len(values)))
    elif is_tied[-1] and values[terms] > 0:
        warn(
            f"terms={terms} cuts a tie at the eigenvalue {result.eigenvalues[-1]:.6g}, so the choice among "
            "the tied eigenfunctions is arbitrary. Ask for all of them or none."
        )
    return result


def _refine(kernel: Kernel, terms: int, trace: float) -> tuple[Restriction, float, bool]:
    """The last restriction, the error of its eigenvalues, and whether they settled."""
    sizes = [size for size in SIZES if size > terms]
    if terms > MOST_TERMS / 2:
        sizes.append(2 * sizes[-1])
    found: list[Restriction] = []
    for size in sizes:
        with progress_bar(f"Integrating with {size} polynomials") as show:
            found.append(last := galerkin.restrict(kernel, size, show))
        if len(found) == 1:
            continue
        values, noise = last.eigenvalues[:terms], NOISE * abs(last.eigenvalues[0])
        # |k(s, t)|² ≤ k(s, s) k(t, t), so a spot that the nodes step over is missing from their trace too.
        missed = max(abs(last.trace - trace) - NOISE * trace, 0)
        moves = abs(values - found[-2].eigenvalues[:terms]) + missed
        # A larger eigenvalue could still hide, with a function that this basis is too coarse to see.
        may_hide = last.unseen > values[-1] ** 2 + NOISE * last.squares and size < sizes[-1]
        if (moves <= TOLERANCE * values + noise).all() and not may_hide:
            return last, float(moves.max() + noise), True
    return last, 2 * (missed + _cautious_error(found, terms)) + noise, False


def _cautious_error(found: list[Restriction], terms: int) -> float:
    """One small step shows little, so take the last two. Unless they are dying away, add what is unseen.

    With exact integrals, μₖ ≤ λₖ ≤ √(μₖ² + unseen), and that range is widest for the smallest μ.
    """
    values = np.array([each.eigenvalues[:terms] for each in found[-3:]])
    steps, smallest = abs(np.diff(values, axis=0)).max(axis=1), abs(values[-1, -1])
    unseen = abs(found[-1].unseen) + abs(found[-1].squares - found[-2].squares)
    if steps[-1] < steps[0] / 4 and unseen < smallest**2:
        return float(steps[0])
    return float(steps.max() + np.sqrt(smallest**2 + unseen) - smallest)


def _unsettled(result: Expansion, interval: Interval, size: int) -> str:
    cause = "The kernel may be very narrow, oscillate fast, or have a kink or a jump off the diagonal."
    if interval.grain > TOLERANCE:
        cause = "Floats are coarse on this interval. Shift it to start at 0, and the kernel with it."
    return (
        f"the eigenvalues have not settled with {size} polynomials, which is the budget. They may be off by "
        f"{result.error:.1g}, and the largest is {result.eigenvalues[0]:.3g}. {cause}"
    )


def _groups(is_tied_to_next: Array) -> tuple[tuple[int, ...], ...]:
    groups = np.split(np.arange(len(is_tied_to_next) + 1), np.flatnonzero(~is_tied_to_next) + 1)
    return tuple(tuple(group.tolist()) for group in groups if len(group) > 1)
