import numpy as np

from pcatheory import Covariance, numeric
from pcatheory.course.judges import Part, along, equal

S = np.diag([5, 9])
POWERS = np.add.outer([0, 1], [0, 1])
G = 1 / (POWERS + 1)  # ∫ tⁿ dt


def check(form: Part, eigenvalues: Part, eigenfunction: Part) -> None:
    frame = numeric.pca(Covariance(S), G)
    mistakes = {
        "the basis 1, t is not orthonormal. Work out the integrals.": np.eye(2),
        "1 and t are not orthogonal on [0, 1].": np.diag(G.diagonal()),
        "this is SG. The form does not depend on the data.": S @ G,
    }
    equal(form, G, mistakes)
    mistakes = {
        "these belong to S, not to SG.": np.linalg.eigvalsh(S)[::-1],
        "the larger comes first.": frame.eigenvalues[::-1],
        "this is the diagonal of SG, which is not a diagonal matrix.": (S @ G).diagonal(),
    }
    equal(eigenvalues, frame.eigenvalues, mistakes)
    first, second = frame.axes.T
    mistakes = {
        "this is an eigenvector of GS, not of SG.": G @ first,
        "this one belongs to the smaller eigenvalue.": second,
        "this is the first eigenvector of S, not of SG.": np.array([0, 1]),
    }
    along(eigenfunction, first, mistakes)
