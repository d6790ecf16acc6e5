# Four columns are the fewest. (0, 0, 1, −1) has the eigenvalue 1.2, which lies between the largest,
# about 1.35, and the 1.1 of (1, −1, 0, 0).
answer = [[1, -0.1, 0.25, 0.25], [-0.1, 1, 0.25, 0.25], [0.25, 0.25, 1, -0.2], [0.25, 0.25, -0.2, 1]]
