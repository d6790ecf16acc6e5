"""The user's assumptions on the way in, and the answer's conditions on the way out."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

import numpy as np
import sympy

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.core.solution import Solution
from pcatheory.exact.algebra.factorization import factor
from pcatheory.exact.algebra.generators import conjugate, is_real
from pcatheory.exact.algebra.matrices import characteristic_polynomial
from pcatheory.exact.algebra.scalars import Number, Scalar, generators_in, generators_of, is_constant
from pcatheory.exact.arithmetic import ExactArithmetic
from pcatheory.exact.field import Field
from pcatheory.exact.output.expressions import expression, factored
from pcatheory.exact.signs.facts import Facts
from pcatheory.exact.signs.inequalities import Fact


def assume(assumptions: Any, field: Field) -> None:
    for inequality in _inequalities(assumptions):
        if isinstance(inequality, sympy.Ne):
            gap = inequality.lhs - inequality.rhs
            value = field.parse(gap)
            _take_as_given(inequality, gap, value * conjugate(value), field.facts)
            continue
        for gap in _without_abs(inequality.gts - inequality.lts):
            value = field.parse(gap)
            if not is_real(value):
                raise PCAError(f"the assumption {inequality} compares numbers that are not real.")
            _take_as_given(inequality, gap, value, field.facts)


def _take_as_given(inequality: Any, gap: Any, real: Scalar, facts: Facts) -> None:
    """That `real` ≥ 0, or > 0 if the inequality is strict. `gap` is what an error calls it."""
    polynomial = facts.simplified(real)
    strict = inequality.rel_op in ("<", ">", "!=")
    if facts.proves(Fact(-polynomial, not strict)):
        raise PCAError(f"the assumption {inequality} contradicts the others, or the symbols' declarations.")
    if not (strict or is_constant(polynomial)) and facts.proves(Fact(-polynomial, False)):
        raise PCAError(f"the assumptions force {gap} to be 0. Substitute that into the input instead.")
    facts.given.append(Fact(polynomial, strict))


def _inequalities(assumptions: Any) -> Iterator[Any]:
    if isinstance(assumptions, sympy.And):
        yield from _inequalities(assumptions.args)
    elif isinstance(assumptions, sympy.Rel) and not isinstance(assumptions, sympy.Eq):
        yield assumptions
    elif isinstance(assumptions, Iterable) and not isinstance(assumptions, str | bytes):
        for assumption in assumptions:
            yield from _inequalities(assumption)
    elif assumptions is False or assumptions is sympy.false:
        raise PCAError("an assumption is False as it stands: it contradicts how its symbols were declared.")
    elif assumptions is not True and assumptions is not sympy.true:
        raise PCAError(
            f"assume takes sympy inequalities such as a > b, not {str(assumptions)[:60]!r}. "
            "To assume an equation, substitute it into the input."
        )


def _without_abs(gap: Any) -> list[Any]:
    """x − |y| > 0 says that both x − y and x + y are positive, and |y| > 0 that y² is."""
    for size in gap.atoms(sympy.Abs):
        inside, slope = size.args[0], gap.coeff(size)
        rest = (gap - slope * size).expand()
        if rest.has(size):
            continue
        if slope.is_negative and inside.is_real:
            return [case for sign in (1, -1) for case in _without_abs(rest + sign * slope * inside)]
        squares = (slope**2 * inside * inside.conjugate() - rest**2).expand()
        if slope.is_negative:
            return [*_without_abs(rest), *_without_abs(-squares)]
        if slope.is_positive and rest.is_nonpositive:
            return _without_abs(squares)
    return [gap]


def require_semidefinite(matrix: Array, facts: Facts) -> None:
    """The roots of a Hermitian matrix's polynomial are real, so they are ≥ 0 iff its signs alternate."""
    for part, _ in factor(characteristic_polynomial(matrix), generators_in(matrix.flat), fully=False):
        for steps, coefficient in enumerate(part[-2::-1], 1):
            needed = (-1) ** steps * coefficient
            polynomial = facts.simplified(needed)
            if polynomial and facts.proves(Fact(-polynomial, False)):
                raise PCAError(
                    f"the matrix is not a covariance unless {expression(needed)} ≥ 0, which the assumptions "
                    "rule out or force to be an equation. If it is one, substitute it into the input."
                )
            if not is_constant(polynomial) and polynomial not in facts.nonnegative:
                facts.nonnegative.append(polynomial)
    learn_semidefinite(matrix, facts)


def learn_semidefinite(matrix: Array, facts: Facts) -> None:
    """The small principal minors are the consequences of S ≥ 0 that most signs follow from."""
    pairs = combinations(range(len(matrix)), 2)
    minors = [
        *matrix.diagonal(),
        *(matrix[i, i] * matrix[j, j] - matrix[i, j] * matrix[j, i] for i, j in pairs),
    ]
    for minor in dict.fromkeys(minors):
        if not is_constant(polynomial := facts.simplified(minor)):
            facts.implied.append(Fact(polynomial, False))


def require_defined(results: Iterable[Array], facts: Facts) -> None:
    for scalar in (scalar for result in results for scalar in result.flat):
        if isinstance(scalar, Number):
            facts.require_nonzero(scalar.ring.fraction(scalar.bottom))


def of(solution: Solution, arithmetic: ExactArithmetic) -> tuple[Any, ...]:
    """What an answer needs. It is a set of identities, which say nothing where a denominator is 0."""
    facts = arithmetic.facts
    if not arithmetic.has_symbols:
        return settle(facts)
    every, covariance = np.arange(len(solution.places)), solution.covariance
    axes = solution.axes(every)
    results = [
        covariance.mean,
        covariance.matrix,
        solution.form.entries,
        solution.eigenvalues,
        solution.shares,
        axes,
        solution.coaxes(every, axes),
    ]
    if solution.velocity is not None:
        results.append(solution.velocity)
    require_defined(results, facts)
    for sign in (1, -1):
        facts.require_nonzero(solution.total(sign))
    return settle(facts)


def settle(facts: Facts) -> tuple[Any, ...]:
    """What the answer needed, without what follows from the assumptions and from the rest of the list."""
    facts.settled = True
    kept = Facts(hasty=True)  # a missed proof only leaves a redundant condition
    kept.given = facts.given
    kept.nonnegative = [*facts.nonnegative]
    kept.nonzero = [*facts.nonzero]
    for part in facts.nonnegative:  # p + t ≥ 0 and pt ≥ 0 are better said as p ≥ 0 and t ≥ 0
        for symbol in (g.scalar for g in generators_of(part) if len(part.top) == 1):
            if symbol not in kept.nonnegative and kept.proves(Fact(symbol, False)):
                kept.nonnegative.append(symbol)
    for part in sorted(kept.nonzero, key=lambda part: -len(part.top)):
        kept.nonzero.remove(part)
        if not kept.is_nonzero(part, kept.proves):
            kept.nonzero.append(part)
    for part in [*kept.nonnegative]:
        kept.nonnegative.remove(part)
        if not kept.proves(Fact(part, False)):
            kept.nonnegative.append(part)
    conditions = []
    for part in kept.nonnegative:
        kept.nonzero = [other for other in kept.nonzero if other not in (part, -part)]
        relation = sympy.Gt if part in facts.nonzero or -part in facts.nonzero else sympy.Ge
        conditions.append(relation(factored(part), 0))
    conditions += [sympy.Ne(expression(part), 0) for part in kept.nonzero]
    return tuple(condition for condition in conditions if condition is not sympy.true)
