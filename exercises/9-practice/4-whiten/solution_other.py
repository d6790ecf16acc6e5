import numpy as np


def whiten(rows: np.ndarray, k: int) -> np.ndarray:
    # The scores are UΣ, and their standard deviations are σ / √(N − 1). So Σ cancels.
    left = np.linalg.svd(rows - rows.mean(axis=0), full_matrices=False).U
    return np.asarray(left[:, :k] * np.sqrt(len(rows) - 1))


answer = whiten
