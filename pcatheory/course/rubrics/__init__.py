"""What each part of an answer is worth and how it is judged, from `exercise.toml` and `solution.py`.

`settings` reads the first. `solutions` runs the second, and `keys` keeps what is needed of its answer.
`comparisons` then judges a student's part against a key, and `outlines` against the shape alone.
"""

__all__: list[str] = []
