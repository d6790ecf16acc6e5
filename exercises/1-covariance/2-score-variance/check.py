from pcatheory.course.judges import Part, derives

GIVEN = """
let Y: matrix(N, n)
let S = Y^T Y / (N - 1)
let u: unit(n)
let λ: scalar
assume S u = λ u
"""


def check(answer: Part) -> str:
    return derives(answer, GIVEN, "norm(Y u)^2 / (N - 1)", "λ", steps=3)
