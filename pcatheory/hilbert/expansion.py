"""The Karhunen–Loève expansion x(t) = Σ √λₖ zₖ fₖ(t), whose zₖ are uncorrelated and of variance 1."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pcatheory._support.containers import Array, read_only
from pcatheory._support.entries import Entries
from pcatheory._support.layout import MOST_SHOWN
from pcatheory._support.summary import Summary
from pcatheory._support.text import subscript
from pcatheory.hilbert.domain import Interval, real_floats
from pcatheory.hilbert.galerkin import legendre

POINTS_AT_ONCE = 4096


@dataclass(frozen=True, eq=False, repr=False)
class Eigenfunctions:
    """`functions(t)` gives them all, along a last axis. `functions[k]` is one of them."""

    _interval: Interval
    _coefficients: Array

    def __call__(self, t: Any) -> Any:
        grid = Entries.of(t if np.iterable(t) else [np.asarray(t)[()]], "the points")
        x = self._interval.fractions(real_floats(replace(grid, values=grid.values.ravel())))
        values = _series(self._coefficients, x) / np.sqrt(self._interval.length)
        return values.reshape(grid.values.shape * np.iterable(t) + self._coefficients.shape[1:])[()]

    def __getitem__(self, index: int | slice) -> "Eigenfunctions":
        return replace(self, _coefficients=self._coefficients[:, index])

    def __len__(self) -> int:
        return int(self._coefficients[0].size)

    def __repr__(self) -> str:
        return f"<{len(self)} eigenfunction{'s' * (len(self) != 1)} on {self._interval}>"


@dataclass(frozen=True, eq=False, repr=False)
class Expansion:
    """The leading eigenpairs of a kernel.

    `trace` is ∫ k(t, t) dt, the sum of all the eigenvalues. `error` estimates the largest absolute error in
    `eigenvalues`, and `converged` says whether they settled. `ties` groups the indices of equal ones.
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
        remarks = [f"{count - len(shown)} more are not shown."] * (count > len(shown))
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
        return f"{eigenvalue:.{int(np.log10(np.clip(eigenvalue / self.error, 10, 2e10)))}g}"

    def __repr__(self) -> str:
        return self._summary().text()

    def _repr_html_(self) -> str:
        return self._summary().html()


def with_fixed_signs(coefficients: Array) -> Array:
    """Make each function real and positive where, coming from the left, it first reaches 1% of its peak."""
    values = _series(coefficients, np.linspace(0, 1, 2049))
    first = np.argmax(abs(values) >= 0.01 * abs(values).max(axis=0), axis=0)
    leading = values[first, np.arange(len(first))]
    return read_only(coefficients * abs(leading) / leading)


def _series(coefficients: Array, x: Array) -> Array:
    parts = np.array_split(x, len(x) // POINTS_AT_ONCE + 1)
    return np.concatenate([np.array([*legendre(part, len(coefficients))]).T @ coefficients for part in parts])
