import numpy as np

from pcatheory import numeric
from pcatheory.course.judges import Part, Wrong, require, tables, tried


def is_near(found: np.ndarray, wanted: np.ndarray | float) -> bool:
    return np.allclose(found, wanted, rtol=1e-6, atol=1e-6)


def judge(result: Part, rows: np.ndarray, k: int) -> None:
    count, eigenvalues = len(rows), numeric.pca(rows).eigenvalues[:k]
    white = result.floats(count, k)
    require(is_near(white.mean(axis=0), 0), "Its columns do not have mean 0. Center the table first.")
    covariance = white.T @ white / (count - 1)
    variances = covariance.diagonal()
    if not is_near(variances, 1):
        mistakes: dict[str, np.ndarray | float] = {
            "you divided by N, not by N − 1.": count / (count - 1),
            "the columns have length 1, which is not variance 1.": 1 / (count - 1),
            "the scores were not divided by anything.": eigenvalues,
            "you divided by λ, not by √λ.": 1 / eigenvalues,
            "you multiplied by √λ, and should divide.": eigenvalues**2,
        }
        causes = [f" Likely cause: {cause}" for cause, each in mistakes.items() if is_near(variances, each)]
        raise Wrong(f"Its columns do not have variance 1.{''.join(causes[:1])}")
    require(
        is_near(covariance, np.eye(k)),
        "Its columns are correlated. Divide the scores by their deviations, and not the table's columns.",
    )
    # The scores on an axis are an eigenvector of Y Yᵀ / (N − 1), with the axis's eigenvalue.
    centered = rows - rows.mean(axis=0)
    require(
        is_near(centered @ centered.T @ white / (count - 1), white * eigenvalues),
        "The result is white, but its columns are not the scores on the first k axes, in order. "
        "Is the largest eigenvalue first? Did you standardize, or rotate the result?",
    )


def check(answer: Part) -> None:
    tied = np.array([[1.0, 1], [1, -1], [-1, 1], [-1, -1]])
    inputs = [
        (rows, k)
        for rows in (*tables(each=2), tied)
        for k in range(1, np.linalg.matrix_rank(rows - rows[0]) + 1)
    ]
    tried(answer, inputs, judge)
