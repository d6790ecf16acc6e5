feedback = "needs the time axis too"
sixteenths = [[-3, 1, 1, 1], [1, 21, -11, -11], [1, -11, 21, -11], [1, -11, -11, 21]]
answer = {
    "form": [[entry / 16 for entry in row] for row in sixteenths],
    "eigenvalues": [2, 2, 0, -1 / 4],
    "signature": [2, 1, 1],
    "time": [-3, 1, 1, 1],
    "drawn": 1,
}
