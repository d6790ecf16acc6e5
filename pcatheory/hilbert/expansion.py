"""The Karhunen–Loève expansion x(t) = Σ √λₖ zₖ fₖ(t), whose zₖ are uncorrelated and of variance 1."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pcatheory._support.arguments import ArrayLike, Count, Real
from pcatheory._support.containers import Array, read_only
from pcatheory._support.entries import Entries
from pcatheory._support.layout import MOST_SHOWN
from pcatheory._support.summary import Summarized, Summary
from pcatheory._support.text import counted, subscript
from pcatheory.hilbert.domain import Interval, real_floats
from pcatheory.hilbert.galerkin import legendre

POINTS_AT_ONCE = 4096
# A function's sign is read where it first reaches this part of its peak, which is far above its error.
SIGN_LEVEL = 0.01


@dataclass(frozen=True, eq=False, repr=False)
class Eigenfunctions:
    """`functions(t)` gives them all, along a last axis. `functions[k]` is one of them."""

    _interval: Interval
    _coefficients: Array

    def __call__(self, t: ArrayLike | Real) -> Any:
        """An array, or one number for one function at one point."""
        is_single = not np.iterable(t)
        given = Entries.of([np.asarray(t)[()]] if is_single else t, "the points")
        points = real_floats(replace(given, values=given.values.ravel()))
        fractions = self._interval.fractions(points)
        values = _series(self._coefficients, fractions) / np.sqrt(self._interval.length)
        shape = () if is_single else given.values.shape
        return values.reshape(shape + self._coefficients.shape[1:])[()]

    def __getitem__(self, index: Count | slice) -> "Eigenfunctions":
        return replace(self, _coefficients=self._coefficients[:, index])

    def __iter__(self) -> Iterator["Eigenfunctions"]:
        columns = self._coefficients.reshape(len(self._coefficients), -1).T
        return (replace(self, _coefficients=column) for column in columns)

    def __len__(self) -> int:
        return int(self._coefficients[0].size)

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'eigenfunction')} on {self._interval}>"


@dataclass(frozen=True, eq=False, repr=False)
class Expansion(Summarized):
    """The answer of `karhunen_loeve`: the leading eigenvalues and eigenfunctions of a kernel.

    Attributes
    ----------
    eigenvalues
        The largest ones, in decreasing order. Those past the kernel's rank, or below 2e-14 of the first,
        are 0.
    eigenfunctions
        They are orthonormal in L². `eigenfunctions(t)` gives the values of all of them, along a last axis.
        `eigenfunctions[k]` is one of them, to be called in the same way, and `len` counts them. A point
        outside the interval is an error. Each is real and positive where, coming from the left, it first
        reaches 1% of its peak.
    trace
        ∫ k(t, t) dt, which is the total variance: the sum of all the kernel's eigenvalues.
    error
        An estimate of the largest absolute error in `eigenvalues`. It does not cover the trace, or the
        eigenfunctions, which can have half as many digits.
    converged
        Whether the eigenvalues settled.
    ties
        The groups of indices that share an eigenvalue, if the eigenvalues settled. Any rotation of the
        eigenfunctions within a group would do as well.

    Examples
    --------
    >>> from pcatheory import hilbert
    >>> brownian = hilbert.karhunen_loeve(np.minimum, (0, 1), terms=2)
    >>> (brownian.eigenvalues / brownian.trace).round(4)
    array([0.8106, 0.0901])
    >>> brownian.eigenfunctions[0]([0.5, 1]).round(4)
    array([1.    , 1.4142])
    """

    eigenvalues: Array
    eigenfunctions: Eigenfunctions
    trace: float
    error: float
    converged: bool
    ties: tuple[tuple[int, ...], ...]

    def _summary(self) -> Summary:
        count, shown = len(self.eigenvalues), self.eigenvalues[:MOST_SHOWN]
        rows = [
            [f"λ{subscript(k)}", self._text(value), f"{value / (self.trace or 1):.2%}"]
            for k, value in enumerate(shown, 1)
        ]
        remarks = []
        if count > len(shown):
            remarks.append(f"{count - len(shown)} more are not shown.")
        for first, *_, last in self.ties:
            remarks.append(
                f"Terms {first + 1} to {last + 1} tie, so any rotation among them would do as well."
            )
        verdict = "The" if self.converged else "They have NOT converged: the"
        remarks.append(f"{verdict} estimated error of each eigenvalue is at most {self.error:.1g}.")
        title = f"Karhunen–Loève expansion on {self.eigenfunctions._interval}, of trace {self.trace:.10g}"
        return Summary(title, [["", "eigenvalue", "share"], *rows], remarks)

    def _text(self, eigenvalue: float) -> str:
        """Ten digits, or as many as the error leaves."""
        digits = int(np.log10(np.clip(eigenvalue / self.error, 10, 2e10)))
        return f"{eigenvalue:.{digits}g}"


def with_fixed_signs(coefficients: Array) -> Array:
    """Make each function real and positive where, coming from the left, it first reaches 1% of its peak."""
    values = _series(coefficients, np.linspace(0, 1, 2049))
    first = np.argmax(abs(values) >= SIGN_LEVEL * abs(values).max(axis=0), axis=0)
    leading = values[first, np.arange(len(first))]
    return read_only(coefficients * abs(leading) / leading)


def _series(coefficients: Array, x: Array) -> Array:
    parts = np.array_split(x, len(x) // POINTS_AT_ONCE + 1)
    return np.concatenate([np.array([*legendre(part, len(coefficients))]).T @ coefficients for part in parts])
