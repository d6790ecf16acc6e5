"""Showing that polynomial inequalities contradict one another.

Products of quantities that are ≥ 0 are ≥ 0. If some positive combination of such products is the zero
polynomial, and one of them is > 0, the inequalities cannot all hold. A linear program looks for the
combination, and exact arithmetic confirms it. So a refutation is sound, though one may be missed.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import Any, NamedTuple

import numpy as np
from flint import fmpq, fmpq_mat

from pcatheory.exact.algebra.scalars import Number, Scalar, common_ring, generators_of

# These keep the linear program small. Each can only make it miss a refutation.
MOST_PRODUCTS = 1200
MOST_TERMS = 40
MOST_VARIABLES = 6


class Fact(NamedTuple):
    """`polynomial` ≥ 0, or > 0 if `strict`."""

    polynomial: Scalar
    strict: bool


def refutes(facts: Sequence[Fact], focus: Scalar) -> bool:
    """Whether the facts are found to be contradictory. The search is sized to the polynomial in `focus`."""
    if len(focus.top) > MOST_TERMS:
        return False
    variables: list[Scalar] = [generator.scalar for generator in generators_of(focus)][:MOST_VARIABLES]
    atoms = [
        fact
        for fact in facts
        if isinstance(fact.polynomial, Number) and len(fact.polynomial.top) <= MOST_TERMS
    ]
    squares: list[Scalar] = [
        g.scalar for g in dict.fromkeys(g for fact in atoms for g in generators_of(fact.polynomial))
    ]
    squares += [u + sign * v for u, v in combinations([*variables, 1], 2) for sign in (1, -1)]
    atoms += [Fact(root * root, False) for root in squares if isinstance(root * root, Number)]
    return any(
        _sums_to_zero(list(islice(_products(atoms, _degree(focus) + spare), MOST_PRODUCTS)))
        for spare in (0, 1, 2)
    )


def _degree(polynomial: Scalar) -> int:
    return int(polynomial.top.total_degree()) if isinstance(polynomial, Number) else 0


def _products(atoms: Sequence[Fact], degree: int) -> Iterator[Fact]:
    """Of up to this degree, with the fewest factors first."""
    queue = [(Fact(fmpq(1), True), 0, 0)]
    yield queue[0][0]
    for fact, start, used in queue:
        for place, atom in enumerate(atoms[start:], start):
            is_small = not isinstance(fact.polynomial, Number) or len(fact.polynomial.top) <= MOST_TERMS
            total = used + _degree(atom.polynomial)
            if total <= degree and is_small:
                product = Fact(fact.polynomial * atom.polynomial, fact.strict and atom.strict)
                queue.append((product, place, total))
                yield product


def _sums_to_zero(products: Sequence[Fact]) -> bool:
    from scipy.optimize import linprog  # slow to import, and needed only with symbols

    ring = common_ring(fact.polynomial for fact in products)
    columns: list[dict[Any, Any]] = []
    for polynomial, strict in products:
        top, bottom = ring.parts(polynomial)
        if bottom.is_one():
            size = max(map(abs, top.coeffs()), default=1)
            scaled = {powers: coefficient / size for powers, coefficient in top.terms()}
            columns.append({"strict": fmpq(1 if strict else 0), **scaled})
    # One equation says that the strict products have total weight 1, and the others that each term cancels.
    keys = dict.fromkeys(key for column in columns for key in column)
    rows = {key: place for place, key in enumerate(keys)}
    target = [1 if key == "strict" else 0 for key in rows]
    matrix = np.zeros((len(rows), len(columns)))
    for place, column in enumerate(columns):
        matrix[[rows[key] for key in column], place] = [float(value) for value in column.values()]
    found = linprog(np.ones(len(columns)), A_eq=matrix, b_eq=target, method="highs-ds")
    if not found.success:
        return False
    used = [column for column, weight in zip(columns, found.x, strict=True) if weight > 0]
    # The program worked in floats, so solve again, exactly, for the weights that it used.
    equations = [[column.get(key, 0) for column in used] + [target[place]] for key, place in rows.items()]
    system, rank = fmpq_mat(equations).rref()
    return all(any(row[:-1]) and row[-1] >= 0 for row in system.tolist()[:rank])
