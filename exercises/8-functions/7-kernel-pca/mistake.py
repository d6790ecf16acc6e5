import numpy as np

feedback = "the Gram matrix was not centered"


def answer(gram: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    vectors, squares, _ = np.linalg.svd(gram)
    return squares[:k] / (len(gram) - 1), vectors[:, :k] * np.sqrt(squares[:k])
