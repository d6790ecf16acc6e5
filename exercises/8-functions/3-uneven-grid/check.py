import numpy as np

from pcatheory import hilbert
from pcatheory.course.judges import Part, diagonalizes, tables, tried


def check(answer: Part) -> None:
    grid = np.array([0.0, 1, 4, 6, 11])
    inputs = [(rows, grid[: rows.shape[1]] * 3) for rows in tables(each=2) if rows.shape[1] > 1]
    tried(answer, inputs, judge)


def judge(result: Part, curves: np.ndarray, grid: np.ndarray) -> None:
    S, weights = np.cov(curves.T), np.diag(hilbert.l2_form(grid).matrix).astype(float)
    right = spectrum(S, weights)
    mistakes = {
        "the weights are not used.": spectrum(S, np.ones(len(grid))),
        "each end of the grid has only half a gap nearest to it.": spectrum(S, np.gradient(grid)),
        "the weights add up to 1, and should add up to the interval's length.": right / weights.sum(),
        "the columns were scaled by w, so the form got w². Scale by √w.": spectrum(S, weights**2),
        "you divided by N, not by N − 1.": right * (len(curves) - 1) / len(curves),
        "the mean curve was not subtracted.": spectrum(curves.T @ curves / (len(curves) - 1), weights),
        "they are in increasing order, as `eigh` gives them.": right[::-1],
    }
    diagonalizes(result, S, np.diag(weights), right, mistakes)


def spectrum(S: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return np.linalg.eigvalsh(S * np.sqrt(np.outer(weights, weights)))[::-1]
