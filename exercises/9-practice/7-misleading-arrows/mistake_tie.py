feedback = "Condition 2 fails"
answer = [[1, 0.5, 0.5], [0.5, 1, 0.5], [0.5, 0.5, 1]]
