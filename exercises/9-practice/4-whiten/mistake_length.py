import numpy as np

feedback = "length 1, which is not variance 1"


def answer(rows: np.ndarray, k: int) -> np.ndarray:
    return np.linalg.svd(rows - rows.mean(axis=0)).U[:, :k]
