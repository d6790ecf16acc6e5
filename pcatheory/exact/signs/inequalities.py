"""Showing that polynomial inequalities contradict one another.

Products of quantities that are ≥ 0 are ≥ 0. If some positive combination of such products is the zero
polynomial, and one of them is > 0, the inequalities cannot all hold. A linear program looks for the
combination, and exact arithmetic confirms it. So a refutation is sound, though one may be missed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from math import inf
from typing import Any, NamedTuple

import numpy as np
from flint import fmpq, fmpq_mat

from pcatheory.exact.algebra.scalars import Number, Scalar, common_ring, generators_of, is_constant
from pcatheory.exact.signs.witness import has_witness

# These keep the linear program small. Each can only make it miss a refutation.
MOST_PRODUCTS = 1200
MOST_TERMS = 40
MOST_TERMS_IN_A_PROGRAM = 20_000
MOST_TERMS_IN_A_SMALL_PROGRAM = 1_000
MOST_STEPS = 1000
MOST_VARIABLES = 6


class Fact(NamedTuple):
    """`polynomial` ≥ 0, or > 0 if `strict`."""

    polynomial: Scalar
    strict: bool


@dataclass
class Budget:
    """How many more terms the programs of some searches may have in all. After that, each is kept small."""

    terms: float = inf


def refutes(facts: Sequence[Fact], focus: Scalar, budget: Budget | None = None) -> bool:
    """Whether the facts are found to be contradictory. The search is sized to the polynomial in `focus`."""
    if len(focus.top) > MOST_TERMS:
        return False
    variables: list[Scalar] = [generator.scalar for generator in generators_of(focus)][:MOST_VARIABLES]
    atoms = [
        fact
        for fact in facts
        if isinstance(fact.polynomial, Number) and len(fact.polynomial.top) <= MOST_TERMS
    ]
    if has_witness([fact.polynomial for fact in atoms if not is_constant(fact.polynomial)]):
        return False
    squares: list[Scalar] = [
        g.scalar for g in dict.fromkeys(g for fact in atoms for g in generators_of(fact.polynomial))
    ]
    squares += [u + sign * v for u, v in combinations([*variables, 1], 2) for sign in (1, -1)]
    atoms += [Fact(root * root, False) for root in squares if isinstance(root * root, Number)]
    ring = common_ring(fact.polynomial for fact in atoms)  # so that no product has to change rings
    atoms = [Fact(Number(ring, *ring.parts(polynomial)), strict) for polynomial, strict in atoms]
    tried: list[Any] = []
    for spare in (0, 1, 2):
        products = _first(_products(atoms, _degree(focus) + spare), budget or Budget())
        # Once the list is full, a higher degree may add nothing to it.
        if (polynomials := [ring.parts(fact.polynomial) for fact in products]) != tried:
            if _sums_to_zero(products):
                return True
            tried = polynomials
    return False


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


def _first(products: Iterator[Fact], budget: Budget) -> list[Fact]:
    """As many as the linear program can take."""
    taken, terms = [], 0
    most = MOST_TERMS_IN_A_PROGRAM if budget.terms > 0 else MOST_TERMS_IN_A_SMALL_PROGRAM
    for fact in islice(products, MOST_PRODUCTS):
        terms += len(fact.polynomial.top) if isinstance(fact.polynomial, Number) else 1
        if terms > most:
            break
        taken.append(fact)
    budget.terms -= terms
    return taken


def _sums_to_zero(products: Sequence[Fact]) -> bool:
    from scipy import optimize, sparse  # slow to import, and needed only with symbols

    ring = common_ring(fact.polynomial for fact in products)
    # Equation 0 says that the strict products have total weight 1, and the others that each term cancels.
    equations: dict[Any, int] = {}
    columns: list[dict[int, Any]] = []
    for polynomial, strict in products:
        top, bottom = ring.parts(polynomial)
        if bottom.is_one():
            rows = [equations.setdefault(powers, len(equations) + 1) for powers in top.monoms()]
            scaled = top / max(map(abs, top.coeffs()), default=1)
            columns.append({0: fmpq(int(strict)), **dict(zip(rows, scaled.coeffs(), strict=True))})
    entries = [float(value) for column in columns for value in column.values()]
    starts = np.cumsum([0, *map(len, columns)])
    matrix = sparse.csc_array((entries, [row for column in columns for row in column], starts))
    target, options = np.eye(1, len(equations) + 1)[0], {"maxiter": MOST_STEPS}
    found = optimize.linprog(
        np.ones(len(columns)), A_eq=matrix, b_eq=target, method="highs-ds", options=options
    )
    if not found.success:
        return False
    used = [column for column, weight in zip(columns, found.x, strict=True) if weight > 0]
    # The program worked in floats, so solve again, exactly, for the weights that it used.
    exact = [[column.get(row, 0) for column in used] + [int(row == 0)] for row in {0}.union(*used)]
    system, rank = fmpq_mat(exact).rref()
    return all(any(row[:-1]) and row[-1] >= 0 for row in system.tolist()[:rank])
