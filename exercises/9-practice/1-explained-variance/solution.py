# Five standardized columns have the total variance 5. The four squares add up to 4.9, which leaves 0.1.
# The shares add up to 0.512, 0.754, 0.882, 0.98 and 1.
answer = {
    "eigenvalues": [2.56, 1.21, 0.64, 0.49, 0.1],
    "explained": (2.56 + 1.21) / 5,
    "needed": 3,
    "kaiser": 2,  # the eigenvalues above their average, which is 1
}
