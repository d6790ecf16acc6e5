from collections.abc import Iterator

import numpy as np
from scipy.spatial.distance import cdist

from pcatheory import relatives
from pcatheory.course.judges import Part, equal, require, tables, tried


def inputs() -> Iterator[tuple[np.ndarray, int]]:
    for rows in tables(each=1):
        linear = rows @ rows.T
        for gram in linear, (1 + linear) ** 2, np.exp(-cdist(rows, rows, "sqeuclidean") / 8):
            for k in range(1, min(3, len(relatives.kernel_pca(gram).eigenvalues)) + 1):
                yield gram, k
    yield np.eye(4), 2  # a tie


def judge(result: Part, gram: np.ndarray, k: int) -> None:
    values, given = result.split("eigenvalues", "scores")
    count, embedding = len(gram), relatives.kernel_pca(gram)
    squares = embedding.eigenvalues[:k]
    mistakes = {
        "they were not divided by N − 1.": squares,
        "you divided by N, not by N − 1.": squares / count,
        "the Gram matrix was not centered.": np.linalg.eigvalsh(gram)[::-1][:k] / (count - 1),
        "they are in increasing order, as `eigh` gives them.": squares[::-1] / (count - 1),
    }
    equal(values, squares / (count - 1), mistakes)
    scores = given.floats(count, k)
    lengths = np.linalg.norm(scores, axis=0)
    require(
        np.allclose(lengths**2, squares, rtol=1e-6),
        "The eigenvalues are right, but they are not the variances of your scores. "
        "Unit eigenvectors of the centered Gram matrix must be scaled. By what?",
    )
    unit, centered = scores / lengths, embedding.coordinates @ embedding.coordinates.T
    require(
        np.allclose(centered @ unit, unit * squares, atol=1e-6 * squares[0]),
        "A column of `scores` does not belong to its eigenvalue. Are both in the same order? "
        "Did you center the Gram matrix on both sides?",
    )
    require(
        np.allclose(unit.T @ unit, np.eye(k), atol=1e-6),
        "Scores that share an eigenvalue are correlated. `eigh` sees to that, and `eig` does not.",
    )


def check(answer: Part) -> None:
    tried(answer, inputs(), judge)
