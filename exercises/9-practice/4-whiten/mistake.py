import numpy as np

feedback = "you divided by λ, not by √λ"


def answer(rows: np.ndarray, k: int) -> np.ndarray:
    centered = rows - rows.mean(axis=0)
    eigenvalues, axes = np.linalg.eigh(centered.T @ centered / (len(rows) - 1))
    return centered @ axes[:, ::-1][:, :k] / eigenvalues[::-1][:k]
