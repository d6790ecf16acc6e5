import numpy as np

from pcatheory import Covariance, numeric
from pcatheory.course.judges import Part, along, equal

S, G = np.array([[7, 4], [4, 3]]), np.diag([1, -1])


def check(operator: Part, eigenvalues: Part, time_axis: Part, velocity: Part) -> None:
    frame = numeric.pca(Covariance(S), G)
    mistakes = {
        "this is GS. The order matters.": G @ S,
        "the minus sign is on space, and belongs on time.": -S @ G,
        "you multiplied entry by entry, not as matrices.": S * G,
    }
    equal(operator, S @ G, mistakes)
    mistakes = {
        "these are the variances. An eigenvalue keeps its sign.": frame.variances,
        "the space axis comes first, and it has λ ≥ 0.": frame.eigenvalues[::-1],
        "these belong to S, not to SG.": np.linalg.eigvalsh(S)[::-1],
    }
    equal(eigenvalues, frame.eigenvalues, mistakes)
    space, time = frame.axes.T
    mistakes = {
        "this axis has x² − t² > 0, so it is space-like.": space,
        "this is at right angles to the space axis on paper, but not orthogonal to it for G.": G @ time,
    }
    along(time_axis, time, mistakes)
    mistakes = {
        "this is time over distance.": time[1] / time[0],
        "this is the least-squares slope. Use the time axis.": S[0, 1] / S[1, 1],
    }
    equal(velocity, time[0] / time[1], mistakes)
