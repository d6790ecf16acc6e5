import numpy as np

from pcatheory import numeric
from pcatheory.course.judges import Part, along, equal

ROWS = np.array([[1 + 1j, 2 - 1j], [-1 - 1j, 1j], [0, -2]])


def check(covariance: Part, eigenvalues: Part, axis: Part) -> None:
    S, frame = np.cov(ROWS.T), numeric.pca(ROWS)
    mistakes = {
        "the bar is on the wrong factor. Sⱼₖ conjugates xₖ.": S.conj(),
        "nothing was conjugated. A variance sums |z|², not z².": ROWS.T @ ROWS / 2,
        "you divided by N, not by N − 1.": S * 2 / 3,
        "the sums of products were never divided.": S * 2,
        "S is Hermitian, not symmetric: S₂₁ is the conjugate of S₁₂.": np.triu(S) + np.triu(S, 1).T,
    }
    equal(covariance, S, mistakes)
    equal(eigenvalues, frame.eigenvalues, {"the larger comes first.": frame.eigenvalues[::-1]})
    first, second = frame.axes.T
    mistakes = {
        "this is the conjugate of the axis. Check a sign: 1/i = −i.": first.conj(),
        "this axis belongs to the smaller eigenvalue.": second,
    }
    along(axis, first, mistakes)
