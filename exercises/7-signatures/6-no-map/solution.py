# The rows of Δ have the means 3/4, 9/4, 9/4 and 9/4, and the mean of all its entries is 15/8.
sixteenths = [[-3, 1, 1, 1], [1, 21, -11, -11], [1, -11, 21, -11], [1, -11, -11, 21]]

answer = {
    "form": [[entry / 16 for entry in row] for row in sixteenths],
    # for (0, 1, −1, 0) and (0, 1, 0, −1), then for (1, 1, 1, 1), and last for (−3, 1, 1, 1)
    "eigenvalues": [2, 2, 0, -1 / 4],
    "signature": [2, 1, 1],
    "time": [-3, 1, 1, 1],
    # The towns make a triangle of side 2, with the hub at its center. The time axis subtracts 1/3 from 4/3.
    "drawn": 2 / 3**0.5,
}
