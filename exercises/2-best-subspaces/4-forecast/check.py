import numpy as np

from pcatheory import datasets, numeric
from pcatheory.course.judges import Part, chosen, equal

PAST = 40
OPTIONS = {
    (True, False): "pca",
    (False, True): "least squares",
    (True, True): "both",
    (False, False): "neither",
}


def slopes_of(rows: np.ndarray) -> np.ndarray:
    run, rise = numeric.pca(rows).axes[:, 0]
    return np.array([rise / run, np.polyfit(rows[:, 0], rows[:, 1], 1)[0]])


def misses(rows: np.ndarray) -> np.ndarray:
    """Forecast less truth, with a row for each line and a column for each future year."""
    x, y = (rows[PAST:] - rows[:PAST].mean(axis=0)).T
    return np.asarray(np.outer(slopes_of(rows[:PAST]), x) - y)


def check_lines(part: Part, holds: np.ndarray, advice: str) -> None:
    right = OPTIONS[bool(holds[0]), bool(holds[1])]
    chosen(part, right, {option: advice for option in OPTIONS.values() if option != right})


def check(slopes: Part, errors: Part, useful: Part, unit_free: Part) -> str:
    rows = datasets.elnino().values[:, [2, 11]]
    right, swapped = slopes_of(rows[:PAST]), "the order is PCA first, and then least squares."
    mistakes = {
        swapped: right[::-1],
        "you fitted all 61 years. A forecast may use only the past.": slopes_of(rows),
        "PCA's slope is upside down. It is the axis's y over its x.": [1 / right[0], right[1]],
    }
    equal(slopes, right, mistakes)
    sizes = np.sqrt((misses(rows) ** 2).mean(axis=1))
    mistakes = {
        swapped: sizes[::-1],
        "the root was not taken.": sizes**2,
        "you took the mean of the absolute errors.": abs(misses(rows)).mean(axis=1),
        "you centered the future by its own mean, which a forecaster cannot know.": misses(rows).std(axis=1),
        "PCA's error is measured at right angles here. A forecast errs vertically.": sizes
        / [np.hypot(1, right[0]), 1],
    }
    equal(errors, sizes, mistakes)
    constant = np.sqrt(np.mean((rows[PAST:, 1] - rows[:PAST, 1].mean()) ** 2))
    check_lines(
        useful, sizes < constant, "Compute the error of the line of slope 0, and compare each with it."
    )
    is_same = np.isclose(misses(rows), misses(rows * [1.8, 1] + [32, 0])).all(axis=1)
    advice = "Compare forecasts, not slopes. Does stretching x keep vertical distances? Perpendicular ones?"
    check_lines(unit_free, is_same, advice)
    return "A right angle between two measurements depends on their units. Chapter 3 starts there."
