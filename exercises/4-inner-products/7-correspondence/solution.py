# The profiles are (0.2, 0.5, 0.3) and (0.575, 0.375, 0.05), with the weights 0.2 and 0.8.
# Their mean is (0.5, 0.4, 0.1). So the centered profiles are d = (−0.3, 0.1, 0.2) and −d/4.
squared_length = 0.3**2 / 0.5 + 0.1**2 / 0.4 + 0.2**2 / 0.1  # of d, which is 0.605

answer = {
    "form": [2, 5 / 2, 10],
    "eigenvalue": 0.2 * squared_length + 0.8 * squared_length / 16,  # 0.15125
    "axis": [-3, 1, 2],
    "coaxis": [-6, 5 / 2, 20],  # Walking is rare, so it has the most say in the score.
    # The expected counts are (10, 8, 2) and (40, 32, 8). The sum is 100 times the eigenvalue.
    "chi2": 36 / 10 + 4 / 8 + 16 / 2 + 36 / 40 + 4 / 32 + 16 / 8,
}
