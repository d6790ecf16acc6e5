feedback = "leaves out the fifth component"
answer = {"eigenvalues": [2.56, 1.21, 0.64, 0.49, 0.1], "explained": 3.77 / 4.9, "needed": 3, "kaiser": 2}
