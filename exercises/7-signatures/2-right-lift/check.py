from pcatheory.course.judges import Part, derives

GIVEN = """
let S: covariance(n)
let P: matrix(k, n)
let F: form(k)
let G = P^T F P
let T = P S P^T
let L = S P^T T^-1
let λ, y: eigenpair(T F)
"""


def check(answer: Part) -> str:
    return derives(answer, GIVEN, "S G L y", "λ L y", steps=3)
