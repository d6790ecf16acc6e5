feedback = "this row has the largest T²"
answer = {
    "explained": 0.763,
    "correlations": [0.848, 0.879, 0.880, 0.886],
    "steady": 1,
    "odd": 33,
    "reason": "species",
}
