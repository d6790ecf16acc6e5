import sympy

from pcatheory import Covariance, analysis, exact
from pcatheory.course.judges import Part, require, shown


def check(answer: Part) -> str:
    R = answer.exact(None, None)
    require(R.is_square and 3 <= R.rows <= 8, "R should be a square matrix, with from 3 to 8 columns.")
    require(all(entry.is_Rational for entry in R), "Use fractions or decimals, and no roots.")
    require(R.is_symmetric(), "Condition 1 fails: R is not symmetric.")
    require(set(R.diagonal()) == {sympy.S.One}, "Condition 1 fails: each diagonal entry must be 1.")
    require(
        exact.signature(R).time == 0,
        "Condition 1 fails: R has a negative eigenvalue, so no table has these correlations. Weaken some.",
    )
    frame = exact.pca(Covariance(R))
    rounded = frame.evalf()
    require(
        not any({1, 2} <= set(tie) for tie in frame.ties),
        f"Condition 2 fails: the eigenvalues are {shown([float(each) for each in rounded.eigenvalues])}.",
    )
    # An arrow holds one entry of each axis, times √λ, which is not 0 here.
    directions = frame.keep(2).directions
    first, second = analysis.correlations(rounded.keep(2))[:2].astype(float)
    require(
        (directions[0, :] - directions[1, :]).expand().is_zero_matrix,
        f"Condition 3 fails: the arrows are {shown(first)} and {shown(second)}. "
        "Which direction tells the two columns apart, and how large is its variance?",
    )
    require(
        any(entry != 0 for entry in directions[0, :]),
        "Condition 3 fails: both arrows are 0, so they point nowhere. Link the two columns to another.",
    )
    require(R[0, 1] < 0, f"Condition 4 fails: columns 1 and 2 have the correlation {R[0, 1]}.")
    return (
        f"Yes. The two axes explain only {first @ first:.0%} of either column, and the rest is where they "
        "disagree. Trust an angle only between arrows that nearly reach the circle."
    )
