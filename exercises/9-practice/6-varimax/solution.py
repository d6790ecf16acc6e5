import numpy as np

from pcatheory import datasets

table = datasets.elnino()
rows = table.values
eigenvalues, axes = np.linalg.eigh(np.cov(rows.T))
eigenvalues, axes = eigenvalues[::-1], axes[:, ::-1]

# Each rule keeps the axes that come before the first one to fail.
pieces = np.array([sum(1 / i for i in range(j, 13)) / 12 for j in range(1, 13)])
generator = np.random.default_rng(0)
shuffled = [np.linalg.eigvalsh(np.cov(generator.permuted(rows, axis=0).T))[::-1] for _ in range(200)]

correlations = axes[:, :2] * np.sqrt(eigenvalues[:2]) / rows.std(axis=0, ddof=1)[:, None]
communalities = (correlations**2).sum(axis=1)


def rotated(angle: float) -> np.ndarray:
    return np.asarray(correlations @ [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def criterion(angle: float) -> float:
    """Varimax wants the squares to vary most. So that all months count alike, it scales each to length 1."""
    return float((rotated(angle) ** 2 / communalities[:, None]).var(axis=0).sum())


factors = rotated(max(np.radians(np.arange(0, 90, 0.1)), key=criterion))

answer = {
    "stick": np.argmin(eigenvalues / eigenvalues.sum() > pieces),  # 1
    "parallel": np.argmin(eigenvalues > np.quantile(shuffled, 0.95, axis=0)),  # 2
    "month": table.columns[np.argmin(communalities)],  # January
    "communality": communalities.min(),  # 0.468, since a rotation keeps each arrow's length
    "strong": sorted((abs(factors) > 0.8).sum(axis=0)),  # March to May, and August to December
    "correlated": False,  # A rotation of whitened scores is white.
}
