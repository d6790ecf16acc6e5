"""Meeting equations that random values never would, by solving for an unknown."""

from collections.abc import Sequence
from itertools import product
from random import Random

import numpy as np
from flint import fmpq, fmpq_mat

from pcatheory._support.containers import Array
from pcatheory.derivations.claims import Relation
from pcatheory.derivations.entrywise import identity
from pcatheory.derivations.instances.draws import Draws
from pcatheory.derivations.instances.instance import Instance
from pcatheory.derivations.instances.numbers import UndefinedError, is_zero
from pcatheory.derivations.terms.operations import (
    Determinant,
    Exp,
    Gradient,
    Inverse,
    Number,
    Power,
    Product,
    Root,
    Scale,
    Term,
    Variable,
)
from pcatheory.derivations.terms.trees import in_order
from pcatheory.exact.internal import IMAGINARY_UNIT

_NOT_POLYNOMIAL = 1000
_HIGHEST_DEGREE = 16


def populate(draw: Draws, variables: frozenset[Variable], hypotheses: Sequence[Relation]) -> bool:
    """Draws the variables in order, and meets each hypothesis as soon as all its variables have values."""
    instance, met = draw.instance, list[Relation]()
    for declared in (None, *in_order(variables)):
        if declared:
            instance.set(declared, draw(declared))
        for hypothesis in hypotheses:
            if hypothesis not in met and hypothesis.variables <= instance.values.keys():
                met.append(hypothesis)
                if not instance.holds(hypothesis) and not _solve(draw, hypothesis, met):
                    return False
    return True


def degree(term: Term, unknowns: set[Variable], sizes: dict[str, int], known: dict[Term, int]) -> int:
    """An upper bound on its degree in the real and imaginary parts of these variables."""
    if term not in known and unknowns & term.variables:
        below = [degree(argument, unknowns, sizes, known) for argument in term.arguments]
        if isinstance(term, Product | Scale):
            known[term] = sum(below)
        elif isinstance(term, Determinant):
            size = term.arguments[0].shape[0]
            known[term] = below[0] * (
                size if isinstance(size, int) else sizes.get(str(size), _NOT_POLYNOMIAL)
            )
        elif isinstance(term, Power) and isinstance(term.exponent, Number):
            known[term] = below[0] * int(term.exponent.value)
        elif isinstance(term, Inverse | Root | Exp | Power):
            known[term] = _NOT_POLYNOMIAL
        else:
            known[term] = below[0] if isinstance(term, Gradient) else max(below, default=1)
    return known.get(term, 0)


def _solve(draw: Draws, equation: Relation, hypotheses: list[Relation]) -> bool:
    """Tries the unknowns in a random order, since each leads to another family of solutions."""
    instance, random = draw.instance, draw.random
    if equation.sign != "=":
        return False
    before = dict(instance.values)
    for unknown in random.sample(in_order(equation.variables), len(equation.variables))[:4]:
        try:
            moved = _move(draw, unknown, equation, hypotheses)
            # 0 solves many equations, and says little about them.
            is_dull = any(is_zero(instance.values[each]) for each in moved) and random.random() < 0.7
            if (
                not is_dull
                and all(map(instance.holds, hypotheses))
                and all(map(instance.is_of_its_kind, moved))
            ):
                return True
        except UndefinedError:
            pass
        for declared, value in before.items():
            if instance.values[declared] is not value:
                instance.set(declared, value)
    return False


def _move(draw: Draws, unknown: Variable, equation: Relation, hypotheses: list[Relation]) -> list[Variable]:
    instance, random = draw.instance, draw.random
    if term := dict(equation.definitions()).get(unknown):
        instance.set(unknown, instance(term))
        return [unknown]

    def is_linear(relation: Relation, unknowns: set[Variable]) -> bool:
        return relation.sign == "=" and degree(relation.difference, unknowns, dict(instance.sizes), {}) == 1

    if not is_linear(equation, {unknown}):
        _along_a_line(draw, unknown, _direction(instance, unknown, random), equation)
        return [unknown]
    unknowns = {unknown}
    if random.random() < 0.4:
        for other in in_order(equation.variables):
            if not other.kind.startswith("ortho") and is_linear(equation, unknowns | {other}):
                unknowns.add(other)
    linear = [each.difference for each in hypotheses if is_linear(each, unknowns)]
    _to_nearest_solution(instance, in_order(unknowns), linear)
    broken = next((each for each in hypotheses if each.sign == "=" and not instance.holds(each)), None)
    if broken and unknown.kind.startswith("ortho") and random.random() < 0.5:
        _normalize(instance, unknown)
    elif broken and len(unknowns) == 1:  # the line through two solutions keeps the linear equations
        first = instance.values[unknown]
        instance.set(unknown, draw(unknown))
        _to_nearest_solution(instance, [unknown], linear)
        _along_a_line(draw, unknown, first - instance.values[unknown], broken)
    return in_order(unknowns)


def _directions(instance: Instance, declared: Variable) -> list[Array]:
    """A basis, over the reals, of the matrices with the variable's symmetry."""
    shape, found = instance.values[declared].shape, []
    instance.numbers.budget.spend(2 * (shape[0] * shape[1]) ** 2)
    for (i, j), unit in product(np.ndindex(shape), (fmpq(1), IMAGINARY_UNIT)):
        is_real = isinstance(unit, fmpq)
        if declared.is_hermitian and (i > j or (i == j and not is_real)):
            continue
        if (is_real or declared.is_complex) and (i == j or declared.kind != "diagonal"):
            direction = np.full(shape, fmpq(0), object)
            direction[i, j] = unit
            if declared.is_hermitian:
                direction[j, i] = unit if is_real else -unit
            found.append(direction)
    return found


def _residual(instance: Instance, differences: list[Term]) -> Array:
    exact, parts = instance.numbers.exact, []
    for term in differences:
        entries = instance(term).ravel()
        parts.append(exact.real(entries))
        if term.is_complex:
            parts.append(exact.imaginary(entries))
    instance.numbers.budget.spend(3 * sum(map(len, parts)))
    return np.concatenate(parts)


def _to_nearest_solution(instance: Instance, unknowns: list[Variable], differences: list[Term]) -> None:
    """The least change in the Frobenius norm. It keeps a covariance semidefinite where another would not."""
    numbers, start, residual = instance.numbers, dict(instance.values), _residual(instance, differences)
    steps = [(declared, step) for declared in unknowns for step in _directions(instance, declared)]
    slopes = []
    for declared, step in steps:
        instance.set(declared, start[declared] + step)
        slopes.append(_residual(instance, differences) - residual)
        instance.set(declared, start[declared])
    system = np.column_stack([*slopes, -residual])
    numbers.pay_for_elimination(system)
    rows, pivots = numbers.exact.row_reduce(system)
    if len(steps) in pivots or not pivots:
        raise UndefinedError
    weighted = (rows[:, :-1] * np.array([fmpq(1, int(np.count_nonzero(step))) for _, step in steps])).T
    amounts = numbers.product(
        weighted, numbers.product(numbers.inverse(numbers.product(rows[:, :-1], weighted)), rows[:, -1:])
    )
    for (declared, step), amount in zip(steps, amounts.flat, strict=True):
        instance.set(declared, instance.values[declared] + step * amount)


def _normalize(instance: Instance, declared: Variable) -> None:
    """Gram and Schmidt make the columns orthonormal again, and keep their span."""
    numbers, columns = instance.numbers, instance.values[declared].copy()
    form = instance(declared.argument) if declared.argument else identity(len(columns))
    for k in range(columns.shape[1]):
        done, column = columns[:, :k], columns[:, k : k + 1]
        if k:
            column = column - numbers.product(done, numbers.product(numbers.adjoint(done), form, column))
        if numbers.sign(length := numbers.product(numbers.adjoint(column), form, column).item()) != 1:
            raise UndefinedError
        columns[:, k : k + 1] = column * (1 / numbers.sqrt(length))
    instance.set(declared, columns)


def _without_root(equation: Relation) -> Term:
    """√p = q needs p = q². Whether that is enough is checked later, like every solution."""
    for root, other in ((equation.left, equation.right), (equation.right, equation.left)):
        if isinstance(root, Root):
            return root.arguments[0] - other**2
    return equation.difference


def _along_a_line(draw: Draws, unknown: Variable, step: Array, equation: Relation) -> None:
    """On a line the difference is a polynomial in one number, which a few of its values determine."""
    instance, random, difference = draw.instance, draw.random, _without_root(equation)
    count = 1 + degree(difference, {unknown}, dict(instance.sizes), {})
    start = instance.values[unknown]
    if count > _HIGHEST_DEGREE + 1:
        raise UndefinedError
    samples = []
    for t in range(count):
        instance.set(unknown, start + step * t)
        samples.append(_residual(instance, [difference]))
    powers = fmpq_mat([[t**k for k in range(count)] for t in range(count)])
    polynomials = instance.numbers.product(np.array(powers.inv().tolist()), np.array(samples)).T
    polynomial = next((list(each) for each in polynomials if not is_zero(each)), [])
    instance.set(unknown, start + step * instance.numbers.some_root(polynomial, random, real=True))


def _direction(instance: Instance, unknown: Variable, random: Random) -> Array:
    start = instance.values[unknown]
    if random.random() < 0.5 and not is_zero(start):
        return start
    return random.choice(_directions(instance, unknown))
