"""The result of exact PCA."""

from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any, Self

import numpy as np
from flint import fmpq

from pcatheory._support.arguments import Count
from pcatheory._support.containers import Array, each
from pcatheory._support.errors import PCAError
from pcatheory._support.printed_frame import MOST_AXES
from pcatheory._support.summary import Summary
from pcatheory._support.text import subscript
from pcatheory.core.algorithm import Eigenbasis
from pcatheory.core.certificate import Certificate
from pcatheory.core.frame import Frame
from pcatheory.core.linear import bracket, identity
from pcatheory.exact import conditions
from pcatheory.exact.algebra.deferred import Deferred, is_real, normal_form
from pcatheory.exact.algebra.scalars import Number
from pcatheory.exact.layer import Exact
from pcatheory.exact.output import formulas
from pcatheory.exact.output.floats import NumericFrame, rounded_frame
from pcatheory.exact.solution import SymbolicSolution


class _OfTuples(Frame):
    """For type checkers. In a dataclass, these lines would make fields."""

    mean: tuple[Any, ...]
    eigenvalues: tuple[Any, ...]
    variances: tuple[Any, ...]
    shares: tuple[Any, ...]


@dataclass(frozen=True, eq=False, repr=False)
class ExactFrame(_OfTuples):
    """The `Frame` that `exact.pca` returns, which has four more members.

    Attributes
    ----------
    conditions
        What an answer in symbols needed beyond what was assumed, such as S ≥ 0, as sympy relations.

    Examples
    --------
    >>> from pcatheory import Covariance, exact
    >>> frame = exact.pca(Covariance([[2, 1], [1, 1]]))
    >>> bool(frame.verify()), frame.evalf().eigenvalues.round(3)
    (True, array([2.618, 0.382]))
    """

    _layer: Exact
    conditions: tuple[Any, ...] = field(default=(), kw_only=True)

    @classmethod
    def _of(cls, basis: Eigenbasis, layer: Any, columns: tuple[str, ...]) -> Self:
        if any(space.dimension < 0 for space in basis.spaces):  # from a contradiction, any sign follows
            raise PCAError("the matrix is not a covariance for any values of its symbols that are allowed.")
        frame = super()._of(basis, layer, columns)
        if frame._layer.has_symbols:
            frame = replace(frame, _solution=SymbolicSolution(basis, layer, columns))
        return replace(frame, conditions=conditions.of(frame._solution, layer))

    @cached_property
    def directions(self) -> Any:
        """The axes up to a positive scale, without the square roots that normalize them."""
        return self._layer.show(self._directions(self._kept))

    @cached_property
    def projector(self) -> Any:
        """`axes @ coaxes`: what `project` does to displacements from the mean."""
        if len(self._kept) == len(self._mean):  # the sum over all the axes is long, and comes to this
            return self._layer.show(identity(len(self._mean), self._layer))
        return super().projector

    def _directions(self, which: Array) -> Array:
        directions = each(normal_form, self._solution.directions(which))
        if not self._layer.has_symbols:
            for k in np.flatnonzero(self._solution.signs[which]):
                if not isinstance(self._solution.eigenvalues[which[k]], Deferred):
                    # As by hand, where the last free variable is set to a whole number.
                    last = next(x for x in directions[::-1, k] if x and is_real(x))
                    directions[:, k] *= self._layer.phase(last) / last
                directions[:, k] /= _content(directions[:, k])
        return directions

    def verify(self) -> Certificate:
        """Check the axes against the definition of PCA: all of them, even if only some were kept.

        Returns
        -------
        Certificate
            Each claim, and whether it holds for this input.
        """
        solution = self._solution
        every = np.arange(len(solution.places))
        axes = zip(solution.eigenvalues, solution.kinds(every), solution.directions(every).T, strict=True)
        found = self._layer.certify(solution.covariance.matrix, solution.form.matrix, self.signature, axes)
        fresh, cached = replace(self), [name for name in vars(self) if not name.startswith("_")]
        intact = all(np.all(getattr(self, name) == getattr(fresh, name)) for name in cached)
        return Certificate({**found.checks, "what the frame shows is made from these axes": intact})

    def evalf(self, digits: Count | None = None) -> NumericFrame:
        """This frame in floating point, with every number correctly rounded. It must have no symbols.

        Parameters
        ----------
        digits
            The number of significant digits. By default the numbers are float64.

        Returns
        -------
        Frame
            A frame like those of `numeric.pca`.
        """
        if self._layer.has_symbols:
            raise PCAError(
                "a frame with symbols has no numeric value. Substitute numbers, and call pca again."
            )
        return rounded_frame(self, digits)

    def _formulas(self, places: Array) -> list[str]:
        values, has_symbols = self._solution.eigenvalues[self._kept[places]], self._layer.has_symbols
        pairs = zip(places, values, strict=True)
        return [
            formulas.eigenvalue_line(k, value)
            for k, value in pairs
            if has_symbols or not formulas.is_plain(value)
        ]

    def _summary(self) -> Summary:
        if not self._layer.has_symbols:
            return super()._summary()
        # Formulas are too long for the cells of a table.
        places = self._shown_axes(MOST_AXES)
        listing, directions = [], self._solution.directions(self._kept[places]).T
        for line, place, direction in zip(self._formulas(places), places, directions, strict=True):
            entries = bracket(direction, self._layer)
            listing += [line, f"  v{subscript(place + 1)} ∝ {entries}, {self.kinds[place]}"]
        listing += self._remarks(places, self._layer.text)
        if self.conditions:
            listing.append(f"Provided that {', '.join(map(formulas.formula, self.conditions))}.")
        return Summary(self._title(), [], listing)


def _content(vector: Array) -> Any:
    """The positive rational that leaves whole coefficients with no common factor."""
    coefficients = [c for x in vector for c in (x.top.coeffs() if isinstance(x, Number) else [fmpq(x)])]
    return reduce(fmpq.gcd, coefficients, fmpq(0))
