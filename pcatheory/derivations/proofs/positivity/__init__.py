"""Sums of squares. Each is ≥ 0, and where one is 0, so are its squares."""
