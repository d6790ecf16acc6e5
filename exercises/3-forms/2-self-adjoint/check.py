import re

from pcatheory.course.judges import Part, derives, require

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
    evidence = derives(answer, GIVEN, "a u^T G v", "b u^T G v", steps=4)
    require(
        uses_of_covariance(answer.value) > uses_of_covariance(GIVEN),
        "Each step holds, but none shows why C is self-adjoint, which not every matrix is. Write C out.",
    )
    return evidence


def uses_of_covariance(text: str) -> int:
    """Outside comments. The checker can get from ⟨Cu, v⟩ to ⟨u, Cv⟩ alone, and that step is the exercise."""
    return re.sub("#.*", "", text).count("S")
