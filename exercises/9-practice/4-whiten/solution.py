import numpy as np


def whiten(rows: np.ndarray, k: int) -> np.ndarray:
    centered = rows - rows.mean(axis=0)
    eigenvalues, axes = np.linalg.eigh(centered.T @ centered / (len(rows) - 1))
    first = np.argsort(-eigenvalues)[:k]  # chosen before dividing, since a later eigenvalue may be 0
    return np.asarray(centered @ axes[:, first] / np.sqrt(eigenvalues[first]))


answer = whiten
