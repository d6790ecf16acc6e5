"""Comparing printed figures with what each convention gives."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.testing.conventions.figures import Figures
from pcatheory.testing.conventions.spectra import Convention, Spectra

# What rounding in float64 may do to any eigenvalue, in either program, as a part of the largest.
NOISE = 1e-13
# R's summary of a prcomp rounds its shares to this many decimals, and then prints more of them or fewer.
R_DECIMALS = 5


@dataclass(frozen=True)
class Comparison:
    """A convention's `values`, in the order of the figures, and their relative `differences` from those."""

    convention: Convention
    order: str
    values: Array
    differences: Array
    fits: bool
    rounded_twice: bool


def compare(figures: Figures, spectra: Spectra) -> list[Comparison]:
    """Each convention in its best order. Those that fit come first, and then the others from the nearest."""
    conventions = [
        c for c in spectra.conventions() if c.quantity.endswith("percent") or not figures.in_percent
    ]
    best = (min(_comparisons(figures, spectra, convention), key=_distance) for convention in conventions)
    return sorted(best, key=_distance)


def _distance(comparison: Comparison) -> float:
    return -1 if comparison.fits else float(comparison.differences.mean())


def _comparisons(figures: Figures, spectra: Spectra, convention: Convention) -> Iterator[Comparison]:
    typed, half = figures.values, figures.units / 2
    columns = np.array([spectra.figures(convention, len(typed), nudge) for nudge in (-NOISE, 0, NOISE)])
    for order, places in _orders(typed, columns.shape[1], convention):
        low, values, high = columns[:, places]
        is_near = (low <= typed + half) & (typed - half <= high)
        # Anything small would match eigenvalues that are all lost in the noise.
        fits = bool(is_near.all() and (high - low <= values / 100).any())
        twice = not fits and order == "descending" and _fits_summary(convention, values, figures)
        sizes = np.maximum.reduce([abs(typed), values, half])
        differences = np.where(is_near, 0, abs(values - typed) / sizes)
        yield Comparison(convention, order, values, differences, fits or twice, twice)


def _fits_summary(convention: Convention, values: Array, figures: Figures) -> bool:
    if not convention.quantity.endswith("share"):
        return False
    return bool((abs(values.round(R_DECIMALS) - figures.values) <= figures.units / 2 + NOISE).all())


def _orders(typed: Array, available: int, convention: Convention) -> Iterator[tuple[str, Array]]:
    """Which eigenvalue, counting from the largest, each figure may stand for."""
    leading, steps = np.arange(len(typed)), np.diff(typed)
    yield "descending", leading
    if convention.quantity.startswith("cumulative") or (steps <= 0).all():
        return
    if (steps >= 0).all():
        yield "ascending", leading[::-1]
        yield "smallest", available - 1 - leading
    else:
        yield "unsorted", np.argsort(np.argsort(-typed, kind="stable"))
