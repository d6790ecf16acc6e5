answer = {
    "form": [2, 2.5, 10],
    "eigenvalue": 0.151,
    "axis": [0.375, -0.125, -0.25],
    "coaxis": [12, -5, -40],
    "chi2": 15.1,
}
