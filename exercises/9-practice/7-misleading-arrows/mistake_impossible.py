# Two columns that are both so like a third cannot be opposed.
feedback = "no table has these correlations"
answer = [[1, -0.1, 0.9], [-0.1, 1, 0.9], [0.9, 0.9, 1]]
