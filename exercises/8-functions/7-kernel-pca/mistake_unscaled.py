import numpy as np

feedback = "not the variances of your scores"


def answer(gram: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    centering = np.eye(len(gram)) - 1 / len(gram)
    vectors, squares, _ = np.linalg.svd(centering @ gram @ centering)
    return squares[:k] / (len(gram) - 1), vectors[:, :k]
