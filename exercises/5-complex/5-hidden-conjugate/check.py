from typing import Any

from pcatheory import Form, exact
from pcatheory.course.judges import Part, require


def check(covariance: Part, form: Part) -> str:
    S, G = hypothesized(covariance), hypothesized(form)
    require(S.shape == G.shape, "S and G must have the same size.")
    right, bugged = (S * G).expand(), (S.conjugate() * G).expand()
    # The traces of the first n powers fix the eigenvalues.
    same = [(right**k - bugged**k).trace().expand() == 0 for k in range(1, S.rows + 1)]
    require(
        same[0], "The hypotheses hold, but SG and S̄G have different traces, so the test would see the bug."
    )
    require(
        all(same), "The traces agree, which is a good start. But the eigenvalues themselves still differ."
    )
    return "The eigenvalues agree though the operators differ, so a test must look at the axes too."


def hypothesized(part: Part) -> Any:
    matrix = part.exact(None, None, real=False)
    require(matrix.is_square and matrix.rows <= 3, f"{part.label} must be square, and at most 3 × 3.")
    require(
        not any((matrix - matrix.H).expand()),
        f"{part.label} is not Hermitian: entry (k, j) must be the conjugate of entry (j, k).",
    )
    require(any((matrix - matrix.T).expand()), f"{part.label} is real, so the claim says nothing about it.")
    require(
        exact.signature(Form(matrix)).space == matrix.rows,
        f"{part.label} is not positive definite. Try a larger diagonal.",
    )
    return matrix
