import numpy as np
from scipy.linalg import eigh

from pcatheory import datasets

penguins = datasets.penguins()
rows, species = penguins.values, np.array(penguins.labels)


def own_means(table: np.ndarray) -> np.ndarray:
    """Each row is replaced by the mean of its species."""
    return np.array([table[species == name].mean(axis=0) for name in species])


def missed(scores: np.ndarray) -> int:
    means = own_means(scores)
    nearest = ((scores[:, None] - means) ** 2).sum(axis=2).argmin(axis=1)
    return int(np.sum(species[nearest] != species))


between, within = own_means(rows) - rows.mean(axis=0), rows - own_means(rows)
# If B W⁻¹ v = λ v, then the coaxis a = W⁻¹ v solves B a = λ W a. `eigh` makes aᵀWa = 1, so ⟨v, v⟩ = 1.
ratios, coaxes = eigh(between.T @ between / 339, within.T @ within / 339)
loadings = np.linalg.eigh(np.corrcoef(rows.T)).eigenvectors

answer = {
    "eigenvalues": ratios[[-1, -2]],  # 15.0 and 2.32
    "coaxis": coaxes[:, -1],
    "missed": missed(rows @ coaxes[:, -2:]),  # 4
    "missed_by_pca": missed(rows / rows.std(axis=0) @ loadings[:, -2:]),  # 41
    "units": False,  # B W⁻¹ becomes A B W⁻¹ A⁻¹, which has the same eigenvalues.
}
