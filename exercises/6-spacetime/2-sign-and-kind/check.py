from pcatheory.course.judges import Part, derives

GIVEN = """
let Y: matrix(N, n)
let G: form(n)
let S = Y^T Y / N
let λ, v: eigenpair(S G)
"""


def check(answer: Part) -> str:
    return derives(answer, GIVEN, "λ v^T G v", "norm(Y G v)^2 / N", steps=3)
