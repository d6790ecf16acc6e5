import numpy as np

from pcatheory import exact
from pcatheory.course.judges import Part, audited, diagonalizes, equal, require, tried

CROSS = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]]
SKEW = np.array([[1, 1, 0], [0, 1, 2], [1, 0, 1]])
CASES = [
    ([[0], [2]], [[-1]]),
    ([[0, 0], [2, 1]], [[1, 0], [0, 0]]),
    ([[0, 0], [0, 1]], [[1, 0], [0, 0]]),
    ([[0, 0], [1, 2]], [[1, 0], [0, -1]]),
    ([[0, 0], [2, 1], [1, 2]], [[2, 1], [1, 1]]),
    ([[0, 0], [3, 1], [1, 2]], [[1, 0], [0, -1]]),
    ([[0, 0], [3, 1], [1, 2]], [[0, 1], [1, 0]]),
    ([[0, 0, 1], [3, 1, 0], [1, 2, 2], [0, 1, 0]], [[0, 1, 0], [1, 0, 1], [0, 1, 0]]),
    ([[0, 0, 1], [3, 1, 0], [1, 2, 2], [0, 1, 0]], [[1, 0, 0], [0, -1, 0], [0, 0, -2]]),
    # Ties, seen in a skew basis.
    (CROSS @ SKEW.T, 9 * np.linalg.inv(SKEW).T @ np.diag([1, 1, -1]) @ np.linalg.inv(SKEW)),
]


def check(answer: Part) -> None:
    tried(answer, [(np.array(rows, float), np.round(form).astype(float)) for rows, form in CASES], judge)
    audited(answer, forms="any", shapes=[(3, 2), (2, 3), (5, 3), (8, 4)])


def judge(result: Part, rows: np.ndarray, form: np.ndarray) -> None:
    values = non_zero(rows, form)
    eigenvalues, axes = result.split("eigenvalues", "axes")
    found = eigenvalues.floats(None)
    require(np.all(abs(found) >= 1e-9), "Leave out the eigenvalues that are 0, and their axes.")
    require(
        len(found) >= len(values) or np.any(found < 0) or np.all(values > 0),
        "The negative eigenvalues are missing. Compare |λ| with the threshold, not λ.",
    )
    mistakes = {
        "they are in increasing order, as `eigh` gives them.": values[::-1],
        "the signs were lost.": np.sort(abs(values))[::-1],
        "they are in order of |λ|, not of λ.": values[np.argsort(-abs(values))],
        "you divided by N, not by N − 1.": values * (len(rows) - 1) / len(rows),
        "the mean was not subtracted.": non_zero(rows, form, center=False),
    }
    equal(eigenvalues, values, mistakes)
    S, B = np.atleast_2d(np.cov(rows.T)), axes.floats(len(form), len(values))
    error = S @ form @ B - B * values
    require(
        np.allclose(error, 0, atol=1e-6) or not np.allclose(form @ error, 0, atol=1e-6),
        "The axes are right as far as the form can see, but they are the wrong lifts from the quotient.",
    )
    diagonalizes(result, S, form, values)


def non_zero(rows: np.ndarray, form: np.ndarray, center: bool = True) -> np.ndarray:
    values = exact.pca(rows, form, center=center).evalf().eigenvalues
    return np.sort(values[values != 0])[::-1]
