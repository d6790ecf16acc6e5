import numpy as np

feedback = "not the scores on the first k axes, in order"


def answer(rows: np.ndarray, k: int) -> np.ndarray:
    centered = rows - rows.mean(axis=0)
    eigenvalues, axes = np.linalg.eigh(centered.T @ centered / (len(rows) - 1))
    return centered @ axes[:, -k:] / np.sqrt(eigenvalues[-k:])
