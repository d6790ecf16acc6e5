from pcatheory.course.judges import Part, derives

GIVEN = """
let G: inner_product(n)
let F: orthonormal(n, k, G)
let x: vector(n)
let c = F^T G x
let r = x - F c
"""


def check(answer: Part) -> str:
    return derives(answer, GIVEN, "r^T G r", "x^T G x - c^T c", steps=3)
