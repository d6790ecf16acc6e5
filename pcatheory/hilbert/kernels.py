"""A user's function k(s, t), and the checks that it is a covariance."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pcatheory._support.containers import Array, first_true
from pcatheory._support.errors import PCAError
from pcatheory.hilbert.domain import Interval

# A fault this small, next to the largest variance, is taken for rounding in the kernel's own formula.
ROUNDING = 1e-12
# A value may change by this part when it is asked for alone, as it does if the kernel works in float32.
ENTRYWISE_TOLERANCE = 1e-6
# A fall beside the diagonal is a jump if it is above this part of the largest variance, and so no rounding,
LEAST_JUMP = 1e-9
# and if the first step off the diagonal has this part of the fall over a step 100 times as long.
SUDDEN = 0.99
_USAGE = (
    "It is given two arrays of one shape, and must work entry by entry: write np.minimum, np.abs and "
    "np.where for min, norm and if, or wrap it in np.vectorize."
)


@dataclass(frozen=True)
class Kernel:
    """k moved to [0, 1]², and divided by its largest variance, so that no step depends on units."""

    function: Callable[[Array, Array], Any]
    interval: Interval
    scale: float = 1.0

    @classmethod
    def of(cls, function: Any, interval: Interval, nodes: Array) -> "Kernel":
        if not callable(function):
            raise PCAError(
                f"the kernel must be a function of s and t, not {type(function).__name__}. For a matrix "
                "use hilbert.pca, and for a sympy expression, sympy.lambdify."
            )
        kernel = cls(function, interval)
        kernel._check_entrywise()
        kernel = replace(kernel, scale=float(abs(kernel(nodes, nodes)).max()) or 1.0)
        kernel._check_variances(nodes)
        return kernel

    def __call__(self, x: Array, y: Array) -> Array:
        s, t = np.broadcast_arrays(self.interval.points(x), self.interval.points(y))
        values = self._evaluate(s.flatten(), t.flatten()).reshape(s.shape)
        if index := first_true(~np.isfinite(values)):
            raise PCAError(
                f"the kernel is not finite: k({s[index]:g}, {t[index]:g}) = {values[index]}. If it has "
                "a limit there, supply that with np.where."
            )
        return values / self.scale

    def _evaluate(self, s: Array, t: Array) -> Array:
        try:
            with np.errstate(all="ignore"):  # np.where computes both branches, and the result is checked
                values = np.asarray(self.function(s, t))
            if values.dtype.kind not in "biufcO" or None in values.flat[:1]:
                raise TypeError(f"it returned {values.flat[0]!r:.40}, which is not a number")
            values = values.astype(complex if values.dtype.kind in "cO" else float)
        except Exception as error:
            raise PCAError(f"the kernel failed ({type(error).__name__}: {error}). {_USAGE}") from error
        if values.shape not in (s.shape, ()):
            raise PCAError(
                f"the kernel gave the shape {values.shape} for points of shape {s.shape}. {_USAGE}"
            )
        return np.broadcast_to(values if values.imag.any() else values.real, s.shape)

    def _check_entrywise(self) -> None:
        """A constant may be returned as one number. A norm or a maximum over all the points may not."""
        x, y = np.array([[0, 0, 1, 0.11, 0.37, 0.6, 0.83], [0, 1, 1, 0.11, 0.9, 0.61, 0.05]])
        together = self(x, y)
        alone = np.concatenate([self(x[[i]], y[[i]]) for i in range(len(x))])
        if abs(together - alone).max() > ENTRYWISE_TOLERANCE * abs(alone).max():
            raise PCAError(f"the kernel's value at a point changes with the other points asked for. {_USAGE}")

    def _check_variances(self, x: Array) -> None:
        variances = self(x, x).real
        if variances.min() < -ROUNDING:
            worst = x[variances.argmin()]
            raise PCAError(
                f"the kernel is not semidefinite: {self._text(worst, worst)} is a negative variance."
            )
        # However rough a continuous kernel is, it falls further over a longer step. A jump does not.
        step, inner = self.interval.spacing, np.linspace(0.05, 0.95, 64)
        near = abs(self(inner, inner) - self(inner, inner + 2 * step)).mean()
        far = abs(self(inner, inner) - self(inner, inner + 200 * step)).mean()
        if near > LEAST_JUMP and near > SUDDEN * far:
            raise PCAError(
                "the kernel jumps at s = t, as a term for white noise does. That noise is no function in L², "
                "and has no eigenfunctions of its own. Leave the term out."
            )

    def check_on(self, x: Array, weights: Array) -> None:
        """On any points, a covariance gives a Hermitian, semidefinite matrix. No integration error enters."""
        matrix = self(x[:, None], x)
        asymmetry = abs(matrix - matrix.conj().T)
        if asymmetry.max() > ROUNDING:
            s, t = x[list(np.unravel_index(asymmetry.argmax(), matrix.shape))]
            raise PCAError(
                f"the kernel is not symmetric (Hermitian): {self._text(s, t)}, but {self._text(t, s)}. "
                "Each must be the conjugate of the other."
            )
        matrix *= np.sqrt(np.outer(weights, weights))
        try:
            np.linalg.cholesky(matrix + ROUNDING * np.eye(len(x)))
        except np.linalg.LinAlgError:
            lowest, *_, highest = np.linalg.eigvalsh(matrix) * self.unit
            raise PCAError(
                f"the kernel is not semidefinite: it gives a function of norm 1 the variance {lowest:.2g}, "
                f"where the largest is {highest:.2g}. If that is rounding, compute it in float64, and "
                "without subtracting large terms."
            ) from None

    @property
    def unit(self) -> float:
        """What an eigenvalue on [0, 1] is multiplied by, to give the user's."""
        return self.scale * self.interval.length

    def _text(self, x: float, y: float) -> str:
        s, t = self.interval.points(np.array([x, y]))
        return f"k({s:g}, {t:g}) = {self._evaluate(np.array([s]), np.array([t]))[0]:.15g}"
