import numpy as np


def kernel_pca(gram: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    # Any table with these inner products has the same PCA. Make one, and use the SVD.
    values, vectors = np.linalg.eigh(gram)
    table = vectors * np.sqrt(np.maximum(values, 0))
    left, singular, _ = np.linalg.svd(table - table.mean(axis=0))
    return singular[:k] ** 2 / (len(gram) - 1), -left[:, :k] * singular[:k]


answer = kernel_pca
