answer = {
    "eigenvalues": [15.0, 2.32],
    "coaxis": [-0.0883, 1.04, -0.0862, -0.00130],
    "missed": 4,
    "missed_by_pca": 41,
    "units": False,
}
