from collections.abc import Iterator

import numpy as np
from scipy.linalg import eigh, subspace_angles

from pcatheory.course.judges import Part, require, tables, tried


def inputs() -> Iterator[tuple[np.ndarray, np.ndarray]]:
    generator = np.random.default_rng(2)
    for rows in tables(each=2):
        covariance = rows.T @ rows
        if not all(abs(value) < 1e-10 or value > 0.01 for value in np.linalg.eigvalsh(covariance)):
            continue
        for count in range(1, min(rows.shape) + 1):
            directions = generator.integers(-1, 2, (count, len(rows))) @ rows
            if np.linalg.matrix_rank(directions) == count:
                yield covariance, directions


def is_same_span(columns: np.ndarray, others: np.ndarray) -> bool:
    return bool(subspace_angles(columns, others).max() < 1e-6)


def judge(result: Part, covariance: np.ndarray, directions: np.ndarray) -> None:
    form = result.floats(*covariance.shape)
    require(np.isrealobj(form), "G should be real.")
    require(abs(form - form.T).max() <= 1e-9 * abs(form).max(), "G is not symmetric.")
    weights = np.linalg.eigvalsh(form)
    require(
        weights[0] > 1e-13 * weights[-1],
        "G is not positive definite, or only by a rounding error. Does it give a length to every vector, "
        "even outside the span of the directions and the range of S?",
    )
    # In a basis that is orthonormal for G, this is ordinary PCA.
    factor = np.linalg.cholesky(form)
    ascending, vectors = eigh(factor.T @ covariance @ factor)
    eigenvalues, axes = ascending[::-1], np.linalg.solve(factor.T, vectors[:, ::-1])
    for j in range(1, min(len(directions) + 1, len(form))):
        require(
            eigenvalues[j - 1] >= (1.01 - 1e-9) * eigenvalues[j],
            f"Eigenvalue {j} is not 1% above the next. Remember that G = S⁻¹ makes them all equal.",
        )
        wanted = directions[:j].T
        span = "the line of d₁" if j == 1 else f"the span of the first {j} directions"
        require(
            is_same_span(covariance @ form @ wanted, wanted),
            f"SG does not map {span} to itself. Orthogonal for G is not enough: are the scores uncorrelated?",
        )
        require(is_same_span(axes[:, :j], wanted), f"There are axes for {span}, but they do not come first.")


def check(answer: Part) -> None:
    tried(answer, inputs(), judge)
