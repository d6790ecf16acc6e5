feedback = "these are the loadings"
answer = {
    "explained": 0.763,
    "correlations": [0.486, 0.503, 0.504, 0.507],
    "steady": 1,
    "odd": 37,
    "reason": "species",
}
