"""Linear programming in exact arithmetic."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from pcatheory.derivations.limits import Budget
from pcatheory.derivations.proofs.algebra.equations import subtract_row

Vector = Mapping[Any, Any]
_GOAL = -1


def nonnegative_combination(goal: Vector, vectors: Sequence[Vector], budget: Budget) -> dict[int, Any] | None:
    """Amounts > 0 of some of the vectors, by their places, that add up to the goal.

    This is the first phase of the simplex method. Bland's rule makes it end, and prefers the early vectors.
    """
    rows: dict[Hashable, dict[int, Any]] = {key: {_GOAL: value} for key, value in goal.items()}
    for place in _useful(goal, vectors, budget):
        for key, value in vectors[place].items():
            rows.setdefault(key, {})[place] = value
    table = [
        {k: -value for k, value in row.items()} if row.get(_GOAL, 0) < 0 else row for row in rows.values()
    ]
    basis: list[int | None] = [None] * len(table)
    shortfall: dict[int, Any] = {}
    for row in table:
        subtract_row(shortfall, -1, row)
    while _GOAL in shortfall:
        column = min((k for k, value in shortfall.items() if k != _GOAL and value > 0), default=None)
        if column is None:
            return None
        ratios = (
            (row.get(_GOAL, 0) / row[column], basis[k] is not None, basis[k] or 0, k)
            for k, row in enumerate(table)
            if row.get(column, 0) > 0
        )
        chosen = min(ratios)[-1]
        table[chosen] = pivot = {k: value / table[chosen][column] for k, value in table[chosen].items()}
        basis[chosen] = column
        for row in (*table, shortfall):
            if row is not pivot and column in row:
                budget.spend(2 + len(pivot))
                subtract_row(row, row[column], pivot)
    return {
        column: row[_GOAL]
        for column, row in zip(basis, table, strict=True)
        if column is not None and _GOAL in row
    }


def _useful(goal: Vector, vectors: Sequence[Vector], budget: Budget) -> list[int]:
    """A vector is of no use if it has an entry that is not in the goal, and that no other can cancel."""
    places = list(range(len(vectors)))
    while True:
        signs = Counter((key, value > 0) for place in places for key, value in vectors[place].items())
        signs.update((key, value < 0) for key, value in goal.items())
        budget.spend(signs.total())
        kept = [
            place for place in places if all(signs[key, value < 0] for key, value in vectors[place].items())
        ]
        if kept == places:
            return kept
        places = kept
