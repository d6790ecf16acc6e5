from pcatheory.course.judges import Part, derives

GIVEN = """
let S: covariance(n)
let B: invertible(n)
let D, L: diagonal(n)
assume B^-1 S B^-T = D
let G = B^-T D^-1 L B^-1
"""


def check(answer: Part) -> str:
    return derives(answer, GIVEN, "S G B", "B L", steps=3)
