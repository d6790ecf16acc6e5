from dataclasses import replace

import numpy as np

from pcatheory import datasets, numeric
from pcatheory.course.judges import Part, along, chosen, equal, judging

COLUMNS = ("bill length", "bill depth", "flipper", "mass")
UNITS = np.array([1, 1, 1, 1000])


def check_largest(part: Part, axis: np.ndarray) -> None:
    right = COLUMNS[np.argmax(abs(axis))]
    advice = "Axes are columns, and signs do not count. Which measurement varies most, in this table's units?"
    chosen(part, right, {name: advice for name in COLUMNS if name != right})


def rounded(part: Part) -> Part:
    """Even if it is scaled to integers."""
    return replace(part, given=part.floats(4))


def check(ada: Part, ben: Part, form: Part, axis: Part, coaxis: Part, cause: Part) -> str:
    grams = datasets.penguins().values
    hers, his = (numeric.pca(rows).axes[:, 0] for rows in (grams, grams / UNITS))
    check_largest(ada, hers)
    check_largest(ben, his)
    mistakes = {
        "a form has two indices, and each changes.": UNITS,
        "you changed it as a covariance. Is a kilogram long or short for Ada?": 1 / UNITS**2,
        "in Ben's coordinates, I is Ben's form.": np.ones(4),
    }
    equal(form, UNITS**2, mistakes)
    common = {"this is still in grams.": hers, "this is from Ben's own analysis.": his}
    with judging(axis):
        along(rounded(axis), hers / UNITS, common | {"you changed it as a covector.": hers * UNITS})
    with judging(coaxis):
        along(
            rounded(coaxis),
            hers * UNITS,
            common | {"axis and coaxis have the same entries only if G = I.": hers / UNITS},
        )
    wrong: dict[str | bool, str] = {
        "data": "Ben can get Ada's table back, by multiplying by 1000.",
        "rounding": "A float keeps about 16 digits at either size. Exact arithmetic would change nothing.",
    }
    chosen(cause, "form", wrong)
    return "For Ada a gram counts as much as a millimeter. For Ben a kilogram does. Neither chose that."
