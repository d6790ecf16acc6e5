feedback = "you added standard deviations"
answer = {"eigenvalues": [2.56, 1.21, 0.64, 0.49, 0.1], "explained": 0.598, "needed": 4, "kaiser": 2}
