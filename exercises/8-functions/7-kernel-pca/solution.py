import numpy as np


def kernel_pca(gram: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    # ⟨φᵢ − m, φⱼ − m⟩ = Kᵢⱼ − ⟨m, φⱼ⟩ − ⟨φᵢ, m⟩ + ⟨m, m⟩, and the last three are means of entries of K.
    means = gram.mean(axis=0)
    centered = gram - means - means[:, None] + means.mean()
    # For a centered table Y = UΣVᵀ this matrix is UΣ²Uᵀ, and the scores are UΣ. Only V needs coordinates.
    squares, vectors = np.linalg.eigh(centered)
    squares, vectors = squares[::-1][:k], vectors[:, ::-1][:, :k]
    return squares / (len(gram) - 1), vectors * np.sqrt(squares)


answer = kernel_pca
