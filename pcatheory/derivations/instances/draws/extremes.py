"""The extreme cases, such as the identity, all ones, shifts and rank one. A step may fail only there."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, product
from math import prod
from random import Random

import numpy as np
from flint import fmpq

from pcatheory._support.containers import Array
from pcatheory.derivations.instances.arrays import ONE, ZERO, filled_with_ones, identity, zeros
from pcatheory.derivations.instances.draws.variables import Variables, as_table
from pcatheory.derivations.terms.operations import Kind, Variable
from pcatheory.derivations.terms.shapes import SCALAR
from pcatheory.exact.internal import IMAGINARY_UNIT

# For each variable, the place in its list of the case to try first.
Plan = Mapping[Variable, int]

# The first cases in each list matter most, and go together: the shift moves eₙ, and needs n steps to kill it.
MAIN_CASES = 4
_MIXED_CASES, _MOST_PLANS, _MOST_FALLBACKS = 6, 48, 7
_FAR_SCALES = (fmpq(1, 10**9), fmpq(10**9))


@dataclass(frozen=True, eq=False)
class Extreme:
    """`kinds` are those that it belongs to. It has a `name` unless a few symbols can write it."""

    build: Callable[[int, int], Array]
    kinds: tuple[Kind, ...] = ()
    name: str = ""


def _one_at(row: int | slice, column: int | slice) -> Callable[[int, int], Array]:
    def build(rows: int, columns: int) -> Array:
        matrix = zeros(rows, columns)
        matrix[row, column] = ONE
        return matrix

    return build


def _on_the_diagonal(entry: Callable[[int, int], int]) -> Callable[[int, int], Array]:
    """`entry` takes a place, from 0, and the length of the diagonal."""

    def build(rows: int, columns: int) -> Array:
        matrix, size = zeros(rows, columns), min(rows, columns)
        np.fill_diagonal(matrix, [fmpq(entry(k, size)) for k in range(size)])
        return matrix

    return build


def _times(scalar: object, build: Callable[[int, int], Array]) -> Callable[[int, int], Array]:
    return lambda rows, columns: build(rows, columns) * scalar


_SEMIDEFINITE: tuple[Kind, ...] = ("symmetric", "covariance")
_DEFINITE: tuple[Kind, ...] = (*_SEMIDEFINITE, "inner_product", "invertible")
_ISOMETRY: tuple[Kind, ...] = ("invertible", "orthogonal", "orthonormal")
_SIGNS: tuple[Kind, ...] = (*_ISOMETRY, "symmetric", "diagonal")
_PROJECTOR: tuple[Kind, ...] = (*_SEMIDEFINITE, "diagonal")
_UNITS: tuple[Kind, ...] = ("orthonormal", "eigenvector")
_REAL: tuple[Kind, ...] = ("symmetric", "diagonal", "eigenvalue")

MATRICES = (
    Extreme(identity, (*_DEFINITE, *_SIGNS), "matrix with ones on its diagonal"),
    Extreme(filled_with_ones, _SEMIDEFINITE),
    Extreme(lambda m, n: identity(m, n, 1), (), "shift, with ones just above its diagonal"),
    Extreme(_one_at(0, 0), _PROJECTOR),
    Extreme(zeros, _PROJECTOR),
    Extreme(lambda m, n: identity(m, n, -1), (), "shift, with ones just below its diagonal"),
    Extreme(
        lambda m, n: np.roll(identity(m, n), -1, axis=0),
        _ISOMETRY,
        "cyclic shift, with ones just above its diagonal and in its lower left corner",
    ),
    Extreme(_times(-1, identity), _SIGNS),
    Extreme(_on_the_diagonal(lambda k, n: 1 if k < n - 1 else -1), _SIGNS, "matrix diag(1, ..., 1, -1)"),
    Extreme(_on_the_diagonal(lambda k, n: int(k < n - 1)), _PROJECTOR, "matrix diag(1, ..., 1, 0)"),
    Extreme(_one_at(0, slice(None)), (), "matrix with ones in its first row"),
    Extreme(_one_at(slice(None), 0), (), "matrix with ones in its first column"),
    Extreme(_one_at(0, -1)),
    Extreme(_one_at(-1, -1), _PROJECTOR),
    Extreme(lambda m, n: identity(m, n) - fmpq(1, n), _SEMIDEFINITE),
    Extreme(_on_the_diagonal(lambda k, _: (-1) ** k), _SIGNS, "matrix diag(1, -1, 1, ...)"),
    Extreme(_on_the_diagonal(lambda k, n: n - k), (*_DEFINITE, "diagonal"), "matrix diag(..., 3, 2, 1)"),
    Extreme(
        lambda m, n: identity(m, n) + identity(m, n, 1),
        ("invertible",),
        "matrix with ones on its diagonal and just above it",
    ),
    Extreme(lambda m, n: identity(m, n) * fmpq(1, 1000) + 1, _DEFINITE),
    *(Extreme(_times(scale, identity), (*_DEFINITE, "diagonal")) for scale in _FAR_SCALES),
    Extreme(
        lambda m, n: np.triu(filled_with_ones(m, n)) + ZERO,
        ("invertible",),
        "matrix with ones on and above its diagonal",
    ),
)
COLUMNS = (
    Extreme(filled_with_ones, _UNITS),
    Extreme(_one_at(0, 0), _UNITS),
    Extreme(_one_at(-1, 0), _UNITS),
    Extreme(lambda m, _: np.array([[fmpq((-1) ** k)] for k in range(m)]), _UNITS, "vector 1, -1, 1, ..."),
    Extreme(zeros),
    Extreme(_times(-1, filled_with_ones), _UNITS),
    *(Extreme(_times(scale, filled_with_ones)) for scale in _FAR_SCALES),
    Extreme(
        lambda m, _: np.array([[fmpq(m - k)] for k in range(m)]), ("eigenvector",), "vector ..., 3, 2, 1"
    ),
)
_SCALARS = (
    Extreme(filled_with_ones, (*_REAL, *_DEFINITE, *_ISOMETRY, "eigenvector")),
    Extreme(zeros, (*_REAL, "covariance")),
    Extreme(_times(-1, filled_with_ones), (*_REAL, *_ISOMETRY, "eigenvector")),
    Extreme(_times(2, filled_with_ones), (*_REAL, *_DEFINITE)),
    Extreme(_times(fmpq(1, 2), filled_with_ones), (*_REAL, *_DEFINITE)),
    *(Extreme(_times(scale, filled_with_ones), (*_REAL, *_DEFINITE)) for scale in _FAR_SCALES),
    *(Extreme(_times(-scale, filled_with_ones), _REAL) for scale in _FAR_SCALES),
)
_IMAGINARY = Extreme(_times(IMAGINARY_UNIT, identity), (*_ISOMETRY, "diagonal", "eigenvalue"))


def _cases(declared: Variable) -> list[Extreme]:
    """Those that its kind allows. A family of plain vectors or scalars is the columns of one matrix."""
    shape = (as_table(declared) if declared.kind == "matrix" else None) or declared.shape
    cases = [*(_SCALARS if shape == SCALAR else COLUMNS if 1 in shape else MATRICES)]
    if declared.is_complex:
        cases.append(_IMAGINARY)
    return [case for case in cases if declared.kind == "matrix" or declared.kind in case.kinds]


def plans(variables: Sequence[Variable], random: Random) -> Iterator[Plan]:
    """All variables take their first case, then their second, and so on. Then come mixtures."""
    counts = {declared: len(_cases(declared)) for declared in variables if not declared.decomposition}
    for place in range(max(counts.values(), default=1)):
        yield dict.fromkeys(counts, place)
    main = [range(min(count, _MIXED_CASES)) for count in counts.values()]
    if prod(map(len, main)) <= _MOST_PLANS:
        yield from (
            dict(zip(counts, places, strict=True)) for places in product(*main) if len(set(places)) > 1
        )
    for _ in range(_MOST_PLANS if len(counts) > 1 else 0):
        yield {
            declared: random.randrange(random.choice((count, min(count, _MIXED_CASES))))
            for declared, count in counts.items()
        }


class Extremes:
    """Candidates that follow a plan. Where a hypothesis rules one out, the next in the list follows.

    `seen` has the runs of cases that other plans have tried at these sizes. They are not tried again.
    """

    def __init__(self, drawn: Variables, plan: Plan, seen: set[tuple[Extreme, ...]]) -> None:
        self.drawn, self.instance, self.plan = drawn, drawn.instance, plan
        self._seen, self._run = seen, tuple[Extreme, ...]()
        self._count = sum(not declared.decomposition for declared in drawn.variables)

    def candidates(self, declared: Variable) -> Iterator[Array]:
        if declared.decomposition:
            yield self.drawn.whole(declared)
            return
        cases, before = _cases(declared), self._run
        first = cases[self.plan.get(declared, 0) % len(cases)]
        for case in islice(dict.fromkeys([first, *cases]), _MOST_FALLBACKS):
            self._run = (*before, case)
            if self._run not in self._seen:
                if len(self._run) == self._count:
                    self._seen.add(self._run)
                yield self._value(declared, case)
                self._seen.add(self._run)  # it was ruled out

    def _value(self, declared: Variable, case: Extreme) -> Array:
        instance = self.instance
        shape = instance.sizes_of(declared.ranges + declared.shape)
        layout = as_table(declared) if declared.kind == "matrix" else None
        rows, columns = instance.sizes_of(layout or declared.shape)
        is_a_row = (layout or declared.shape)[0] == 1
        value = case.build(columns, rows).T if is_a_row else case.build(rows, columns)
        if layout:
            return value.T.reshape(shape)
        if declared.kind == "orthonormal" and declared.shape[1] == 1:
            value = value * (1 / instance.numbers.sqrt(fmpq(int(np.count_nonzero(value)))))
        return np.broadcast_to(value, shape).copy()
