"""Equations that are linear in some unknowns."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
from flint import fmpq

from pcatheory._support.containers import Array
from pcatheory.derivations.instances.arrays import ONE, exactly, zeros
from pcatheory.derivations.instances.instance import Instance, Member
from pcatheory.derivations.instances.numbers import Numbers, UndefinedError
from pcatheory.derivations.instances.solver.constraints import Constraint
from pcatheory.derivations.terms.operations import Variable
from pcatheory.exact.internal import IMAGINARY_UNIT, Scalar

# A row, a column, and 1 or i.
Entry = tuple[int, int, Scalar]


def free_entries(declared: Variable, shape: tuple[int, ...]) -> list[Entry]:
    """The real numbers that make up a matrix with the variable's symmetry."""
    found = []
    for (i, j), unit in product(np.ndindex(shape), (ONE, IMAGINARY_UNIT)):
        is_real = unit is ONE
        if declared.is_hermitian and (i > j or (i == j and not is_real)):
            continue
        if (is_real or declared.is_complex) and (i == j or declared.kind != "diagonal"):
            found.append((i, j, unit))
    return found


def direction(declared: Variable, shape: tuple[int, ...], entry: Entry) -> Array:
    """The change of one of those by 1."""
    (i, j, unit), step = entry, zeros(*shape)
    step[i, j] = unit
    if declared.is_hermitian:
        step[j, i] = unit if unit is ONE else -unit
    return step


def real_parts(numbers: Numbers, matrix: Array, *, is_complex: bool) -> Array:
    """Its entries in a row, with their imaginary parts after them."""
    entries = exactly(matrix).ravel()
    if not is_complex:
        return entries
    numbers.budget.spend(15 * len(entries))
    return np.concatenate([numbers.exact.real(entries), numbers.exact.imaginary(entries)])


def move_to_nearest_solution(
    instance: Instance, unknowns: Sequence[Member], targets: Mapping[Constraint, Array | int]
) -> None:
    """Gives each constraint's difference its target, by the least change in the Frobenius norm.

    That change keeps a covariance semidefinite where another would not.
    """
    numbers = instance.numbers

    def residual() -> Array:
        return np.concatenate(
            [
                real_parts(
                    numbers,
                    instance(each.relation.difference, each.at) - target,
                    is_complex=each.relation.difference.is_complex,
                )
                for each, target in targets.items()
            ]
        )

    start, steps, slopes = residual(), list[tuple[Member, Array]](), []
    for unknown in unknowns:
        value = exactly(instance[unknown])
        for entry in free_entries(unknown.variable, value.shape):
            numbers.budget.spend(15 + value.size + len(start))
            steps.append((unknown, direction(unknown.variable, value.shape, entry)))
            instance[unknown] = value + steps[-1][1]
            slopes.append(residual() - start)
        instance[unknown] = value
    system = np.column_stack([*slopes, -start])
    numbers.pay_for_elimination(system, 2)
    rows, pivots = numbers.exact.row_reduce(system)
    if len(steps) in pivots or not pivots:
        raise UndefinedError
    weighted = (rows[:, :-1] * np.array([fmpq(1, int(np.count_nonzero(step))) for _, step in steps])).T
    gram = numbers.product(rows[:, :-1], weighted)
    amounts = numbers.product(weighted, numbers.product(numbers.inverse(gram), rows[:, -1:]))
    for (unknown, step), amount in zip(steps, amounts.flat, strict=True):
        if amount:
            instance[unknown] = instance[unknown] + step * amount
