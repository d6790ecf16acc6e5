# With three columns, (1, −1, 0) is one of the first two axes.
feedback = "Which direction tells the two columns apart"
answer = [[1, -0.1, 0.5], [-0.1, 1, 0.5], [0.5, 0.5, 1]]
