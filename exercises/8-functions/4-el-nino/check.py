import numpy as np

from pcatheory import Frame, datasets, hilbert, numeric
from pcatheory.course.judges import Part, Wrong, chosen, equal, judging

TABLE = datasets.elnino()
GRID, ALL, SIX = (np.arange(12) + 0.5) / 12, list(range(12)), [0, 1, 2, 3, 6, 9]


def check(full: Part, thrifty: Part, year: Part, plain_year: Part, conclusion: Part) -> None:
    for part, months in ((full, ALL), (thrifty, SIX)):
        curves, right = TABLE.values[:, months], weighted(months).eigenvalues[0]
        plain = numeric.pca(curves).eigenvalues[0]
        mistakes = {
            "this is for G = I.": plain,
            "the interval is [0, 1], which is longer than the grid.": (
                hilbert.pca(curves, GRID[months]).eigenvalues[0]
            ),
            "the months have equal weights, but they are not evenly spread.": plain / len(months),
            "t is in years, not in months.": 12 * right,
            "you divided by N, not by N − 1.": right * (len(curves) - 1) / len(curves),
        }
        equal(part, right, mistakes)
    by_weights, by_count = strongest(weighted(SIX)), strongest(numeric.pca(TABLE.values[:, SIX]))
    for part, wanted, other in ((year, by_weights, by_count), (plain_year, by_count, by_weights)):
        with judging(part):
            found = part.floats()
            if found != wanted:  # `equal` would allow a float to be off in its fourth digit
                advice = "Give the year of the highest score, on an axis whose entries are positive."
                raise Wrong(f"{part.label} is not right. {'Check the form.' if found == other else advice}")
    advice = "Find the year with the highest first score from all twelve months, and compare."
    wrong: dict[str | bool, str] = {"plain": advice, "neither": advice, "both": "Your two years differ."}
    chosen(conclusion, "weighted", wrong)


def weighted(months: list[int]) -> Frame:
    return hilbert.pca(TABLE.values[:, months], GRID[months], interval=(0, 1))


def strongest(frame: Frame) -> int:
    return int(TABLE.labels[frame.scores(TABLE.values[:, SIX])[:, 0].argmax()])
