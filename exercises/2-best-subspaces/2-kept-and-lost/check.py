from pcatheory.course.judges import Part, derives

GIVEN = """
let Y: matrix(N, n)
let Q: orthonormal(n, k)
let S = Y^T Y / N
let P = Q Q^T
"""


def check(answer: Part) -> str:
    return derives(answer, GIVEN, "norm(Y - Y P)^2 / N", "tr(S) - tr(Q^T S Q)", steps=3)
