import numpy as np

from pcatheory import analysis, datasets

penguins = datasets.penguins()
gentoos = penguins.values[np.array(penguins.labels) == "Gentoo"]
standard = (gentoos - gentoos.mean(axis=0)) / gentoos.std(axis=0, ddof=1)
eigenvalues, axes = np.linalg.eigh(np.corrcoef(gentoos.T))  # 0.28, 0.30, 0.37 and 3.05
axis = axes[:, -1] * np.sign(axes[-1, -1])
residuals = standard - np.outer(standard @ axis, axis)
(tied,) = analysis.stability(gentoos, "standardized", seed=1).near_ties  # the last three axes

answer = {
    "explained": eigenvalues[-1] / 4,  # 0.763
    "correlations": np.sqrt(eigenvalues[-1]) * axis,  # All are between 0.84 and 0.89, so the axis is size.
    "steady": 4 - len(tied),
    "odd": np.argmax((residuals**2).sum(axis=1)),  # 37: a short bill, but a very deep one
    "reason": "species",
}
