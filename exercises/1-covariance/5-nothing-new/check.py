from typing import Any

import sympy

from pcatheory import exact
from pcatheory.course.judges import Part, require, shown


def variance_left(rows: list[list[Any]], column: int) -> Any:
    def residual(row: list[Any]) -> Any:
        group = [other[column] for other in rows if other[0] == row[0]]
        return row[column] - sum(group) / len(group)

    return sympy.expand(sum(residual(row) ** 2 for row in rows) / len(rows))


def check(answer: Part) -> str:
    table = answer.exact(None, 3)
    require(table.rows >= 2, "A covariance needs at least two rows.")
    covariance = exact.covariance(table, ddof=0).matrix
    for i, j in (0, 1), (0, 2), (1, 2):
        require(covariance[i, j] == 0, f"Condition 1 fails: columns {i + 1} and {j + 1} are correlated.")
    first, second, third = variances = list(covariance.diagonal())
    require(
        first > second > third,
        f"Condition 2 fails: dividing by N gives variances {shown(variances)}. Each must exceed the next.",
    )
    rows = table.tolist()
    require(
        len({row[0] for row in rows}) < len(rows),
        "Condition 3 fails: no two rows share a first entry, so the first column fixes the whole row, "
        "and nothing is left in either column.",
    )
    left = [variance_left(rows, column) for column in (1, 2)]
    found = f"{left[0]} is left in the second column, and {left[1]} in the third."
    require(left[1] > left[0], f"Condition 3 fails: {found} The first column must say more about the second.")
    return f"Yes: {found} Uncorrelated is weaker than independent, and PCA sees only correlation."
