"""Moving unknowns along a line, on which a hypothesis is a function of one number t."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import count, pairwise
from random import Random

import numpy as np
from flint import acb, fmpq, fmpq_mat, fmpq_poly

from pcatheory._support.containers import Array, each
from pcatheory.derivations.instances.arrays import is_zero
from pcatheory.derivations.instances.balls import BITS, Ball, enclosed, midpoint, widened
from pcatheory.derivations.instances.instance import Instance, Member
from pcatheory.derivations.instances.numbers import UndefinedError
from pcatheory.derivations.instances.roots import Polynomial, common_root
from pcatheory.derivations.instances.solver.constraints import Constraint, degree
from pcatheory.derivations.instances.solver.linear import real_parts
from pcatheory.derivations.limits import OutOfReachError
from pcatheory.derivations.terms.operations import Root, Term
from pcatheory.exact.internal import Scalar, working_precision

_HIGHEST_DEGREE, _BISECTIONS, _SECANT_STEPS, _SIMPLE_DENOMINATOR = 16, 6, 14, 1000
_ROOT_RADIUS = fmpq(1, 2 ** (2 * BITS // 3))
# Where to look, if nothing is known about a function.
_SCALES = [fmpq(1, 8), fmpq(1, 2), fmpq(9, 10), fmpq(3, 2), fmpq(3), fmpq(7), fmpq(20), fmpq(70), fmpq(1000)]
_GRID = sorted([fmpq(0), *_SCALES, *(-scale for scale in _SCALES)])


class Line:
    """The unknowns at their present values, plus t times their steps."""

    def __init__(self, instance: Instance, steps: Mapping[Member, Array]) -> None:
        self.instance, self.steps = instance, steps
        self._starts = {unknown: instance[unknown] for unknown in steps}

    def go_to(self, t: Scalar) -> None:
        for unknown, step in self.steps.items():
            self.instance.numbers.budget.spend(8 + step.size)
            self.instance[unknown] = self._starts[unknown] + step * t

    def values(self, term: Term, constraint: Constraint, count: int) -> Iterator[Array]:
        """At t = 0, 1, 2 and so on."""
        for t in range(count):
            self.go_to(t)
            yield self.instance(term, constraint.at)

    def polynomials(self, samples: Sequence[Array]) -> list[Polynomial]:
        """Through those values, entry by entry. The ones that are 0 are left out."""
        self.instance.numbers.budget.spend(8 * samples[0].size)
        coefficients = self.instance.numbers.product(_interpolation(len(samples)), np.array(samples))
        return [list(column) for column in coefficients.T if not is_zero(column)]


@cache
def _interpolation(count: int) -> Array:
    return np.array(fmpq_mat([[t**k for k in range(count)] for t in range(count)]).inv().tolist())


def _without_root(equation: Constraint) -> Term:
    """√p = q needs p = q². Whether that is enough is checked later, like every solution."""
    sides = (equation.relation.left, equation.relation.right)
    for root, other in (sides, sides[::-1]):
        if isinstance(root, Root):
            return root.matrix - other**2
    return equation.relation.difference


def move_to_exact_root(line: Line, equation: Constraint, random: Random) -> None:
    line.go_to(common_root(line.instance.numbers, polynomials_of(line, equation), random, real=True))


def polynomials_of(line: Line, equation: Constraint) -> list[Polynomial]:
    """If the difference is a polynomial in t, a few of its values determine it."""
    numbers, difference = line.instance.numbers, _without_root(equation)
    highest = degree(difference, equation.at, line.steps, line.instance)
    if highest > _HIGHEST_DEGREE:
        raise UndefinedError
    values = line.values(difference, equation, highest + 1)
    samples = [real_parts(numbers, value, is_complex=difference.is_complex) for value in values]
    return line.polynomials(samples)


def move_to_enclosed_root(line: Line, equation: Constraint, random: Random) -> None:
    """For one real equation. If it exists on a ball of t, and changes sign across it, a root is inside."""
    numbers = line.instance.numbers

    def value(t: Scalar) -> Scalar:
        line.go_to(t)
        found = line.instance(equation.relation.difference, equation.at).item()
        if not numbers.is_real(found):
            raise UndefinedError
        return found

    def estimate(t: fmpq) -> fmpq:
        return midpoint(value(widened(t, fmpq(0))))

    points = []
    for t in _GRID:
        with suppress(UndefinedError, OutOfReachError):
            points.append((t, estimate(t)))
    brackets = [(low, high) for low, high in pairwise(points) if (low[1] > 0) != (high[1] > 0)]
    if not brackets:
        raise UndefinedError
    root = _narrowed(estimate, *random.choice(brackets))
    simple = Fraction(int(root.p), int(root.q)).limit_denominator(_SIMPLE_DENOMINATOR)
    if abs(root - (exact := fmpq(*simple.as_integer_ratio()))) < _ROOT_RADIUS:
        with suppress(OutOfReachError):
            if not value(exact):
                return
    ends = [numbers.sign(value(widened(root + side * _ROOT_RADIUS, fmpq(0)))) for side in (1, -1)]
    if set(ends) != {1, -1}:
        raise UndefinedError
    value(widened(root, _ROOT_RADIUS))


def _narrowed(function: Callable[[fmpq], fmpq], low: tuple[fmpq, fmpq], high: tuple[fmpq, fmpq]) -> fmpq:
    """A root between two points of a graph, by bisection and then by secants."""
    for _ in range(_BISECTIONS):
        middle = (t := (low[0] + high[0]) / 2), function(t)
        low, high = (middle, high) if (middle[1] > 0) == (low[1] > 0) else (low, middle)
    for _ in range(_SECANT_STEPS):
        if low[1] == high[1] or abs(high[0] - low[0]) < _ROOT_RADIUS:
            break
        t = midpoint(enclosed(acb, high[0] - high[1] * (high[0] - low[0]) / (high[1] - low[1])))
        low, high = high, (t, function(t))
    return high[0]


def points_to_try(line: Line, inequalities: Sequence[Constraint], random: Random) -> list[fmpq]:
    """Values of t: where one of these may turn from true to false, and one on each stretch in between."""
    turns = set[fmpq]()
    for inequality in inequalities:
        turns.update(_turns(line, inequality))
    edges = sorted(turns) or [fmpq(0)]
    edges = [edges[0] - random.choice(_SCALES), *edges, edges[-1] + random.choice(_SCALES)]
    points = [_simple_between(low, high) for low, high in pairwise(edges)]
    points += [t for t in edges[1:-1] if t.height_bits() < BITS // 2]  # these are exact, and give equality
    return random.sample(points, len(points))


def _turns(line: Line, inequality: Constraint) -> list[fmpq]:
    """An eigenvalue changes sign only where the product of those that are not always 0 does."""
    instance, difference = line.instance, inequality.relation.difference
    highest = degree(difference, inequality.at, line.steps, instance) * instance.size_of(difference.shape[0])
    if highest > _HIGHEST_DEGREE:
        return _GRID
    values = line.values(difference, inequality, highest + 1)
    samples = [
        each(midpoint, np.array(instance.numbers.characteristic_polynomial(value))) for value in values
    ]
    roots = []
    for factor, _ in fmpq_poly(line.polynomials(samples)[0]).factor()[1]:
        if factor.degree() == 1:
            roots.append(fmpq(-factor[0]) / factor[1])
            continue
        instance.numbers.budget.spend(50 * factor.degree() ** 2)
        with working_precision(BITS):
            roots += [midpoint(Ball(root)) for root, _ in factor.complex_roots() if root.imag.is_zero()]
    return roots


def _simple_between(low: fmpq, high: fmpq) -> fmpq:
    middle = (low + high) / 2
    return next(t for bits in count() if low < (t := fmpq((middle * 2**bits).round(), 2**bits)) < high)
