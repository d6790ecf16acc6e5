from pcatheory.course.judges import Part, derives

GIVEN = """
let S: complex covariance(n)
let G: complex inner_product(n)
let λ, v: eigenpair(S G)
assume v^H G v = 1
"""


def check(answer: Part) -> str:
    return derives(answer, GIVEN, "λ", "λ^H", steps=3)
