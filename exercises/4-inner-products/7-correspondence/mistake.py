feedback = "not weighted by their masses"
answer = {"form": [2, 2.5, 10], "eigenvalue": 0.321, "axis": [-3, 1, 2], "coaxis": [-12, 5, 40], "chi2": 15.1}
