answer = ...  # [[1, r, ...], [r, 1, ...], and so on]
