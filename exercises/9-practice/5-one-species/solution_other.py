answer = {
    "explained": 0.763,
    "correlations": [0.848, 0.879, 0.880, 0.886],
    "steady": 1,
    "odd": 37,
    "reason": "species",
}
