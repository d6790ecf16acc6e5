"""Random candidates for whole variables: families, random variables, and the factors of a decomposition."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.derivations.instances.arrays import identity
from pcatheory.derivations.instances.draws.factorings import Factoring, offer
from pcatheory.derivations.instances.draws.factors import (
    decreasing,
    eigendecomposition,
    singular_value_decomposition,
)
from pcatheory.derivations.instances.draws.kinds import Draws
from pcatheory.derivations.instances.draws.samples import Noise, table
from pcatheory.derivations.instances.instance import Member
from pcatheory.derivations.instances.numbers import UndefinedError
from pcatheory.derivations.limits import OutOfReachError
from pcatheory.derivations.terms.operations import Decomposition, Symbol, Variable
from pcatheory.derivations.terms.shapes import OUTCOMES, SCALAR, Shape
from pcatheory.exact.internal import Scalar

_REDRAWS = 8


def drawing_order(variables: frozenset[Variable]) -> list[Variable]:
    """Moments are easier to name than to meet, so random variables are first. Factors follow the rest."""

    def stage(declared: Variable) -> int:
        if declared.decomposition:
            return 2
        own = 0 if OUTCOMES in declared.ranges else 1
        return max([own, *map(stage, declared.argument.variables if declared.argument else ())])

    return sorted(variables, key=lambda declared: (stage(declared), Member(declared).order()))


def as_table(declared: Variable) -> Shape | None:
    """The shape of a matrix that has the same entries, with the members of a family as its columns."""
    rows, columns = declared.shape
    if len(declared.ranges) == 1 and 1 in declared.shape:
        return rows if columns == 1 else columns, declared.ranges[0]
    if len(declared.ranges) == 2 and declared.shape == SCALAR:
        return declared.ranges[1], declared.ranges[0]
    return None


class Variables:
    """The factors of the `factorings` are drawn last, and their true values are tried first."""

    def __init__(self, draw: Draws, variables: Sequence[Variable], factorings: Sequence[Factoring]) -> None:
        self.draw, self.instance, self.random, self._mode = draw, draw.instance, draw.random, draw.mode
        self._factorings, self._offers = list(factorings), dict[Variable, Array]()
        self._last = frozenset[Variable]().union(*(each.variables for each in factorings))
        self.variables = sorted(variables, key=self._comes_last)
        self._factors: dict[Member, Array] = {}
        factors = [declared for declared in variables if declared.decomposition]
        self._decomposed = {declared.shape[0] for declared in factors}
        if factors:  # an eigenbasis is orthonormal, unless a form says otherwise
            draw.is_skew &= any(declared.argument for declared in factors)
        self._decomposed |= {each.right.shape[0] for each in factorings}
        draw.is_skew &= not factorings

    def _comes_last(self, declared: Variable) -> bool:
        source = declared.decomposition.matrix if declared.decomposition else declared.argument
        return declared in self._last or any(map(self._comes_last, source.variables if source else ()))

    def candidates(self, declared: Variable) -> Iterator[Array]:
        """After the first they have more structure, which hypotheses often ask for."""
        if declared in self._last:
            self._make_offers()
        if declared in self._offers:
            yield self._offers[declared]
        for attempt in range(_REDRAWS):
            if attempt and OUTCOMES not in declared.ranges:
                self.draw.mode = self.random.choice(("planted", "planted", "special", self._mode))
            value = self.whole(declared)
            self.draw.mode = self._mode
            yield value

    def _make_offers(self) -> None:
        for each in [
            each for each in self._factorings if each.matrix.variables <= self.instance.values.keys()
        ]:
            self._factorings.remove(each)
            with suppress(UndefinedError, OutOfReachError):
                offer(self.draw, each, self._offers)

    def whole(self, declared: Variable) -> Array:
        shape = self.instance.sizes_of(declared.ranges + declared.shape)
        self.draw.turn_to(declared)
        if declared.decomposition:
            members = [self._factor(each, declared.decomposition) for each in self.instance.members(declared)]
        elif (together := self._together(declared)) is not None:
            return together.reshape(shape)
        else:
            members = [self.draw(member) for member in self.instance.members(declared)]
        if declared.ranges and declared.shape == SCALAR and declared.kind in ("matrix", "inner_product"):
            members = members if declared.is_complex else self._tidied([each.item() for each in members])
        return np.array(members).reshape(shape)

    def _tidied(self, reals: list[Scalar]) -> list[Scalar]:
        """Weights are often assumed not to be negative, and eigenvalues to be in order."""
        numbers = self.instance.numbers
        if self.random.random() < 0.4:
            reals = [real * numbers.sign(real) for real in reals]
        return [reals[k] for k in decreasing(numbers, reals)] if self.random.random() < 0.25 else reals

    def _together(self, declared: Variable) -> Array | None:
        """Its members or its columns at once, if they are to have a joint structure."""
        if OUTCOMES in declared.ranges:
            is_planted = self._mode == "planted" and declared.kind == "matrix"
            return self._noise.family(declared) if is_planted and self.instance.sizes[OUTCOMES] > 1 else None
        if layout := as_table(declared):
            columns = self._members_as_columns(declared, layout)
            return None if columns is None else columns.T
        if declared.kind != "matrix" or declared.ranges or 1 in declared.shape:
            return None
        if not self._is_data(declared.shape):
            return None
        rows, width = self.instance.sizes_of(declared.shape)
        above, beside = (size in self._decomposed for size in declared.shape)
        has_features_in_rows = above if above != beside else self.random.random() < 0.5
        return table(self.draw, rows, width) if has_features_in_rows else table(self.draw, width, rows).T

    def _is_data(self, shape: Shape) -> bool:
        """Whether to draw it as a table of samples, as one must if its scatter is to be decomposed."""
        if self._decomposed.intersection(shape):
            return self.draw.mode != "small"
        return self.draw.mode == "planted" and shape[0] != shape[1] and self.random.random() < 0.4

    def _members_as_columns(self, declared: Variable, layout: Shape) -> Array | None:
        draw, (rows, count) = self.draw, self.instance.sizes_of(layout)
        may_be_a_basis = count <= rows and self.random.random() < 0.6
        if declared.kind == "orthonormal" and may_be_a_basis:
            return draw.orthonormal(rows, count, draw.argument_of(self.instance.members(declared)[0]))
        if declared.kind != "matrix":
            return None
        if self._is_data(layout):
            return table(draw, rows, count)
        if draw.mode == "planted" and may_be_a_basis:
            return draw.basis(rows)[:, :count]
        return draw.matrix(rows, count) if draw.mode == "special" and self.random.random() < 0.5 else None

    @cached_property
    def _noise(self) -> Noise:
        return Noise(self.draw)

    def _factor(self, member: Member, decomposition: Decomposition) -> Array:
        """Drawing the first factor draws them all."""
        factors = [Member(each, member.at) for each in self.variables if each.decomposition is decomposition]
        if member == factors[0]:
            self._factors.update(
                zip(factors, self._decomposed_or_drawn(factors, decomposition), strict=False)
            )
        return self._factors[member]

    def _decomposed_or_drawn(self, factors: list[Member], decomposition: Decomposition) -> Sequence[Array]:
        """If the matrix has no factors within reach, it may yet be solved for from ones that are drawn."""
        draw, first, numbers = self.draw, factors[0], self.instance.numbers
        count = self.instance.size_of(first.variable.shape[1])
        with suppress(UndefinedError, OutOfReachError):
            matrix = draw.value_for(first, decomposition.matrix)
            if decomposition.is_singular:
                return singular_value_decomposition(draw, matrix, count)
            return eigendecomposition(draw, matrix, draw.argument_of(first))
        kind = decomposition.matrix.variable.kind if isinstance(decomposition.matrix, Symbol) else None
        may_be_negative = not decomposition.is_singular and kind not in ("covariance", "inner_product")
        signs = (1, 1, -1, 0) if may_be_negative and self.random.random() < 0.6 else (1, 1, 1, 0)
        values = list(draw.spectrum(count, (1,) if kind == "inner_product" else signs).diagonal())
        middle = identity(count) * np.array([values[k] for k in decreasing(numbers, values)])
        return [middle if each.variable.kind == "diagonal" else draw(each) for each in factors]
