answer = {
    "loadings": ...,  # two numbers
    "scaled": ...,  # two numbers
    "correlations": ...,  # two numbers
    "whitened": ...,
    "cos2": ...,
}
