answer = {
    "loadings": [0.6, 0.8],
    "scaled": [6, 8],
    "correlations": [0.832, 0.936],
    "whitened": 1,
    "cos2": 0.8,
}
