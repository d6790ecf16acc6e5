"""The choices that a program makes between a table and the figures that it prints as PCA's answer.

All of them start from the sums of squares: the eigenvalues of YᴴY, for the table Y once it is prepared.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from pcatheory import numeric
from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.core.tensors import Covariance, Form

QUANTITIES = {
    "variance": "variances",
    "deviation": "standard deviations",
    "sum_of_squares": "sums of squares",
    "singular_value": "singular values",
    "share": "shares of the variance",
    "percent": "percentages of the variance",
    "cumulative_share": "cumulative shares of the variance",
    "cumulative_percent": "cumulative percentages of the variance",
}
_DIVIDED, _UNDIVIDED = ("variance", "deviation"), ("sum_of_squares", "singular_value")

# Whether the table is centered, and what each column is divided by.
Preparation = tuple[bool, str | None]


@dataclass(frozen=True)
class Convention:
    """`divisor` turns sums of squares into variances, and `scaling_divisor` does so for the scaling."""

    quantity: str
    centered: bool
    scaling: str | None
    scaling_divisor: str | None
    divisor: str | None

    def reduced(self) -> "Convention":
        """With None for each divisor that has no effect, so that equal figures have equal conventions."""
        outer = self.divisor if self.quantity in _DIVIDED else None
        inner = self.scaling_divisor if self.scaling and self.quantity in _DIVIDED + _UNDIVIDED else None
        if inner == outer:
            inner = outer = None
        return replace(self, scaling_divisor=inner, divisor=outer)

    def __str__(self) -> str:
        scaling = {
            None: "not standardized",
            "deviation": "standardized",
            "rms": "scaled by root mean squares",
        }
        parts = [
            QUANTITIES[self.quantity],
            "centered" if self.centered else "not centered",
            scaling[self.scaling] + (f" with divisor {self.scaling_divisor}" if self.scaling_divisor else ""),
        ]
        if self.divisor and self.scaling:
            parts.append(f"then divided by {self.divisor}")
        elif self.divisor:
            parts.append(f"divided by {self.divisor}")
        elif self.centered and self.scaling and self.quantity in _DIVIDED:
            parts[-1] += " (the correlation matrix)"
        return ", ".join(parts).replace("-", " − ")


@dataclass(frozen=True)
class Spectra:
    """For each preparation the eigenvalues with the divisor Σw, and each divisor over Σw.

    Without weights Σw is N. For a covariance that is given, `total` and the one divisor are None.
    """

    eigenvalues: Mapping[Preparation, Array]
    divisors: Mapping[str | None, float]
    total: float | None

    def conventions(self) -> list[Convention]:
        quantities = [name for name in QUANTITIES if self.total or name not in _UNDIVIDED]
        choices = product(self.eigenvalues, quantities, self.divisors, self.divisors)
        every = (Convention(name, *preparation, *pair).reduced() for preparation, name, *pair in choices)
        return list(dict.fromkeys(every))

    def figures(self, convention: Convention, count: int, nudge: float = 0) -> Array:
        """At least `count`, with 0 for eigenvalues past the last. Each moves by `nudge` times the largest."""
        values, quantity = self.eigenvalues[convention.centered, convention.scaling], convention.quantity
        total = values.sum() or 1
        values = np.pad(values, (0, max(count - len(values), 0))) + nudge * values[0]
        if quantity not in _DIVIDED + _UNDIVIDED:
            shares = values / total * (100 if quantity.endswith("percent") else 1)
            return np.asarray(np.cumsum(shares) if quantity.startswith("cumulative") else shares)
        values = values * self.divisors.get(convention.scaling_divisor, 1)
        values = (
            values * self.total
            if quantity in _UNDIVIDED
            else values / self.divisors.get(convention.divisor, 1)
        )
        return np.asarray(np.sqrt(values.clip(0)) if quantity in ("deviation", "singular_value") else values)


def table_spectra(table: Table, weights: Any = None) -> Spectra:
    def solve(centered: bool, form: Any = "euclidean") -> Any:
        return numeric.pca(table, form, weights=weights, ddof=0, center=centered)

    plain = solve(True)  # first, since it checks the table and the weights
    w = np.ones(len(table.values)) if weights is None else np.asarray(weights, float).ravel()
    rows, w = table.values[w > 0], w[w > 0]
    if len(w) < 2:
        raise PCAError(
            "there is only one row, which has no variance. For a column, see --samples-in-columns."
        )
    variances = np.average(abs(rows - plain.mean) ** 2, axis=0, weights=w)
    variances[(rows == rows[0]).all(axis=0)] = 0  # rounding the mean can give a constant column a variance
    frames = {
        (True, None): plain,
        (True, "deviation"): solve(True, _dividing_by(variances)),
        (False, None): solve(False),
        (False, "deviation"): solve(False, _dividing_by(variances)),
        (False, "rms"): solve(False, _dividing_by(variances + abs(plain.mean) ** 2)),
    }
    total = float(w.sum())
    divisors: dict[str | None, float] = {"N-1": (len(w) - 1) / total, "N": 1}
    if weights is not None:
        unbiased = 1 - float(np.sum((w / total) ** 2))
        divisors = {"Σw-Σw²/Σw": unbiased, "Σw": 1, "Σw-1": 1 - 1 / total, "N-1": divisors["N-1"]}
    eigenvalues = {preparation: frame.eigenvalues for preparation, frame in frames.items()}
    return Spectra(eigenvalues, {name: size for name, size in divisors.items() if size > 0}, total)


def covariance_spectra(covariance: Covariance) -> Spectra:
    plain = numeric.pca(covariance)
    scaled = numeric.pca(covariance, _dividing_by(plain.covariance.matrix.diagonal().real))
    return Spectra(
        {(True, None): plain.eigenvalues, (True, "deviation"): scaled.eigenvalues}, {None: 1}, None
    )


def _dividing_by(squares: Array) -> Form:
    """A constant column is left as it is, as scikit-learn's scaler leaves it."""
    return Form.diagonal(1 / np.where(squares > 0, squares, 1))
