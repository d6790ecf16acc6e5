# The trace is 125 and the determinant 2500, so the eigenvalues are 100 and 25.
# The first row of (S − 100 I)u = 0 says −48 u₁ + 36 u₂ = 0, so u is along (3, 4).
# The student's centered marks are (10, 5), and the first score is 6 + 4 = 10.
answer = {
    "loadings": [3 / 5, 4 / 5],
    "scaled": [6, 8],  # times √100
    "correlations": [6 / 52**0.5, 8 / 73**0.5],
    "whitened": 10 / 10,
    "cos2": 10**2 / (10**2 + 5**2),
}
