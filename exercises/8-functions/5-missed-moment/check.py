import sympy

from pcatheory import Covariance, exact
from pcatheory.course.judges import Part, require, shown


def check(cut: Part, curves: Part) -> str:
    width, table = cut.exact(), curves.exact(None, 2)
    require(0 < width < 1, "`cut` must lie strictly between 0 and 1.")
    require(table.rows >= 2, "A covariance needs at least two curves.")
    S, G = exact.covariance(table).matrix.expand(), sympy.diag(width, 1 - width)
    require(any(S), "The curves are all the same, so no axis has a share.")
    first, second = exact.pca(Covariance(S), G).eigenvalues
    share = shown(float(first / (first + second)))
    require(
        sympy.expand(first - 99 * second) >= 0,
        f"The first axis's share is {share}, so the claim says nothing here. The form weighs each piece "
        "by its length.",
    )
    # S is the sum of the λ f fᵀ, and SGS that of the λ² f fᵀ. Solve these two for the first term.
    term = (S * G * S - second * S) / (first - second)
    held = min(sympy.simplify(term[i, i] / S[i, i]) for i in (0, 1) if S[i, i] == max(S.diagonal()))
    found = f"Where the curves vary most, the first axis holds {shown(float(held))} of the variance"
    require(2 * held < 1, f"{found}, so the claim holds here. Which piece should vary more?")
    return f"{found}, though its share is {share}. The L² form hardly sees what is brief, however large."
