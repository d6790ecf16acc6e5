"""The mathematics: the tensors, the algorithm and its result, written once for every arithmetic.

Read `textbook` first, then `algorithm`, then `solution` and `frame`.
"""
