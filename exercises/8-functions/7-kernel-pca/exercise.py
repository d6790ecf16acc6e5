import numpy as np


def kernel_pca(gram: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The k largest eigenvalues, and the samples' scores on their axes."""
    raise NotImplementedError


answer = kernel_pca
