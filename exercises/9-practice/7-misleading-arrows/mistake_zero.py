# Three pairs of columns that have nothing to do with each other.
feedback = "both arrows are 0"
pairs = [-0.1, 0.8, 0.6]
answer = [[1 if i == j else pairs[i // 2] if i // 2 == j // 2 else 0 for j in range(6)] for i in range(6)]
