feedback = "this is the axis"
answer = {
    "eigenvalues": [15.0, 2.32],
    "coaxis": [0.816, -0.417, 3.21, 169.0],
    "missed": 4,
    "missed_by_pca": 41,
    "units": False,
}
