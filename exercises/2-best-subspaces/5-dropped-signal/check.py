import sympy

from pcatheory import exact
from pcatheory.course.judges import Part, require, shown


def check(answer: Part) -> str:
    table = answer.exact(None, 3)
    require(table.rows >= 2, "A covariance needs at least two rows.")
    S = exact.covariance(table, ddof=0).matrix.expand()
    require(
        S[0, 0] == S[1, 1] != 0,
        f"Condition 1 fails: dividing by N, x and y have the variances {S[0, 0]} and {S[1, 1]}.",
    )
    # The axes of [[s, r], [r, s]] are (1, 1) and (1, −1), with the eigenvalues s + r and s − r.
    share = (S[0, 0] + abs(S[0, 1])) / (2 * S[0, 0])
    require(
        100 * share >= 99,
        f"Condition 2 fails: the first axis's share is {shown(float(share))}. Make x and y more correlated.",
    )
    require(S[2, 2] != 0, "Condition 3 fails: z is constant, so there is nothing to predict.")
    require(
        S.rank(simplify=True) == S[:2, :2].rank(simplify=True),
        "Condition 3 fails: no formula a + bx + cy gives z in every row.",
    )
    require(
        S[0, 2] + sympy.sign(S[0, 1]) * S[1, 2] == 0,
        "Condition 4 fails: z is correlated with the first score. Does z change along the first axis?",
    )
    return (
        f"The first axis has the share {shown(float(share))}, and the second holds all that predicts z. "
        "PCA chose its axes without seeing z."
    )
