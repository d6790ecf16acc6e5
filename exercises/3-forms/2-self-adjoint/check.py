from pcatheory.course.judges import Part, derives

GIVEN = """
let S: covariance(n)
let G: form(n)
let C = S G
let u, v: vector(n)
let a, b: scalar
assume C u = a u
assume C v = b v
"""


def check(answer: Part) -> str:
    # The checker can get from ⟨Cu, v⟩ to ⟨u, Cv⟩ alone, and that step is the exercise. So S must show.
    return derives(answer, GIVEN, "a u^T G v", "b u^T G v", steps=3, mentions=["S"])
