from pcatheory.course.judges import Part, derives

GIVEN = """
let S: symmetric(n)
let U: orthonormal(n, k)
let Λ: diagonal(k)
let v: vector(n)
let α: scalar
let b: vector(k)
assume S U = U Λ
assume U b = 2 S v - 2 α v
"""


def check(answer: Part) -> str:
    return derives(answer, GIVEN, "b", "2 (Λ - α eye(k)) U^T v", steps=5)
