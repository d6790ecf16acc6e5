# Columns 4 and 5 make the eigenvalues 1 ± 0.8. In the first three columns, (1, −1, 0) has the eigenvalue
# 1.1, and the other two eigenvalues are about 1.66 and 0.24. So the biplot shows those of 1.8 and 1.66,
# and misses the one direction that tells columns 1 and 2 apart.
answer = [
    [1, -0.1, 0.5, 0, 0],
    [-0.1, 1, 0.5, 0, 0],
    [0.5, 0.5, 1, 0, 0],
    [0, 0, 0, 1, 0.8],
    [0, 0, 0, 0.8, 1],
]
