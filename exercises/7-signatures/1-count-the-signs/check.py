import numpy as np

from pcatheory import Form, exact
from pcatheory.course.judges import Part, along, equal, judging, require

FORMS = [
    np.array([[1, 2], [2, 1]]),
    np.array([[1, 1, 0], [1, 2, 1], [0, 1, 1]]),
    np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]]),
]


def check(first: Part, second: Part, third: Part, kernel: Part) -> None:
    for part, G in zip((first, second, third), FORMS, strict=True):
        with judging(part):
            require(part.floats(3).sum() == len(G), f"The counts in {part.label} must add up to {len(G)}.")
            space, time, null = exact.signature(Form(G))
            mistakes = {
                "you counted the signs on the diagonal. That works only in an orthogonal basis.": [
                    np.sum(np.sign(G.diagonal()) == sign) for sign in (1, -1, 0)
                ],
                "the order is space, time, kernel.": [space, null, time],
            }
            equal(part, [space, time, null], mistakes)
    with judging(kernel):
        G, v = FORMS[2], kernel.floats(3)
        require(
            not (G @ v).any() or v @ G @ v,
            "`kernel` is light-like: orthogonal to itself. A vector of the kernel is orthogonal to "
            "everything.",
        )
        along(kernel, exact.quotient(Form(G)).kernel)
