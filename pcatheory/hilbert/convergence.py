"""Doubling the basis until the eigenvalues settle, and saying how far they can be trusted."""

from __future__ import annotations  # so that `help` shows the short names of the types

import numbers
import sys
from collections.abc import Callable
from math import inf

import numpy as np

from pcatheory._support.arguments import ArrayLike, Count, Scalar
from pcatheory._support.containers import Array, read_only
from pcatheory._support.errors import PCAError, warn
from pcatheory._support.progress import progress_bar
from pcatheory.hilbert import galerkin
from pcatheory.hilbert.domain import Interval, IntervalLike
from pcatheory.hilbert.expansion import Eigenfunctions, Expansion, with_fixed_signs
from pcatheory.hilbert.galerkin import Restriction
from pcatheory.hilbert.kernels import Kernel

MOST_TERMS = 200
SIZES = (24, 48, 96, 192, 384)
# The trace is a single integral, so it can afford far more nodes than any step has.
TRACE_DENSITY = 2**14
# An eigenvalue has settled when it moves by less than this part of itself: half a unit in the tenth digit.
TOLERANCE = 5e-11
# Rounding in the integrals and the eigensolver moves each eigenvalue by up to this part of the largest.
NOISE = 2e-14
# Two eigenvalues that differ by more than this part of themselves are no tie, however large the error is.
MOST_TIE_GAP = 1e-6


def karhunen_loeve(
    kernel: Callable[[Array, Array], ArrayLike | Scalar], interval: IntervalLike, *, terms: Count
) -> Expansion:
    """The `terms` largest λ, with their orthonormal f, such that ∫ k(s, t) f(t) dt = λ f(s) on the interval.

    This is PCA of a random function, from a formula for its covariance. If the eigenvalues do not settle as
    the computation is refined, it warns, and the result's `error` says how far off they may be.

    Parameters
    ----------
    kernel
        The covariance k(s, t) = E[x(s) x̄(t)]. It is given two arrays of one shape, and must work entry by
        entry. A constant may be returned as one number.
    interval
        The two ends, the smaller first. They must be finite.
    terms
        How many eigenvalues to find, from 1 to 200.

    Returns
    -------
    Expansion
        The eigenvalues and eigenfunctions, in floats, with an estimate of the error.

    Raises
    ------
    PCAError
        If the kernel is not finite, not Hermitian or not semidefinite, or has a term for white noise.

    Examples
    --------
    Brownian motion has the kernel min(s, t), and the eigenvalues 1/((k − ½)π)².

    >>> brownian = karhunen_loeve(np.minimum, (0, 1), terms=3)
    >>> (1 / (np.pi * np.sqrt(brownian.eigenvalues))).round(10)
    array([0.5, 1.5, 2.5])
    """
    is_whole = isinstance(terms, numbers.Integral) and not isinstance(terms, bool)
    if not is_whole or not 1 <= int(terms) <= MOST_TERMS:
        raise PCAError(f"terms must be a whole number from 1 to {MOST_TERMS}, not {terms!r}.")
    terms = int(terms)
    nodes, weights = galerkin.quadrature(TRACE_DENSITY)
    held = Kernel.of(kernel, Interval.of(interval), nodes)
    if not sys.float_info.min / NOISE < held.unit < inf:
        raise PCAError("the eigenvalues are past the range of floating point. Rescale the kernel.")
    trace = galerkin.trace(held, nodes, weights)
    finest, error, converged = _refine(held, terms, trace)
    error += held.interval.spacing  # the kernel is seen at floats, and may be steep between them
    values = np.where(finest.eigenvalues > NOISE * finest.eigenvalues[0], finest.eigenvalues, 0)
    is_tied = -np.diff(values[: terms + 1]) <= np.minimum(error, MOST_TIE_GAP * values[:terms])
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
            last = galerkin.restrict(kernel, size, show)
        found.append(last)
        if len(found) == 1:
            continue
        values = last.eigenvalues[:terms]
        noise = NOISE * abs(last.eigenvalues[0])
        # |k(s, t)|² ≤ k(s, s) k(t, t), so a spot that the nodes step over is missing from their trace too.
        missed = max(abs(last.trace - trace) - NOISE * trace, 0)
        moves = abs(values - found[-2].eigenvalues[:terms]) + missed
        # A larger eigenvalue could still hide, with a function that this basis is too coarse to see.
        may_hide = last.remainder > values[-1] ** 2 + NOISE * last.squares and size < sizes[-1]
        if (moves <= TOLERANCE * values + noise).all() and not may_hide:
            return last, float(moves.max() + noise), True
    return last, 2 * (missed + _cautious_error(found, terms)) + noise, False


def _cautious_error(found: list[Restriction], terms: int) -> float:
    """One small step shows little, so take the last two. Unless they are dying away, add the remainder.

    With exact integrals, μₖ ≤ λₖ ≤ √(μₖ² + remainder), and that range is widest for the smallest μ.
    """
    values = np.array([each.eigenvalues[:terms] for each in found[-3:]])
    steps = abs(np.diff(values, axis=0)).max(axis=1)
    smallest = abs(values[-1, -1])
    remainder = abs(found[-1].remainder) + abs(found[-1].squares - found[-2].squares)
    if steps[-1] < steps[0] / 4 and remainder < smallest**2:
        return float(steps[0])
    return float(steps.max() + np.sqrt(smallest**2 + remainder) - smallest)


def _unsettled(result: Expansion, interval: Interval, size: int) -> str:
    cause = "The kernel may be very narrow, oscillate fast, or have a kink or a jump off the diagonal."
    if interval.spacing > TOLERANCE:
        cause = "Floats are coarse on this interval. Shift it to start at 0, and the kernel with it."
    return (
        f"the eigenvalues have not settled with {size} polynomials, which is the budget. They may be off by "
        f"{result.error:.1g}, and the largest is {result.eigenvalues[0]:.3g}. {cause}"
    )


def _groups(is_tied_to_next: Array) -> tuple[tuple[int, ...], ...]:
    groups = np.split(np.arange(len(is_tied_to_next) + 1), np.flatnonzero(~is_tied_to_next) + 1)
    return tuple(tuple(group.tolist()) for group in groups if len(group) > 1)
