feedback = "only if the columns are standardized"
answer = {"loadings": [0.6, 0.8], "scaled": [6, 8], "correlations": [6, 8], "whitened": 1, "cos2": 0.8}
