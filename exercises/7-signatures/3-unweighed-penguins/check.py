from dataclasses import replace

import numpy as np

from pcatheory import datasets, numeric
from pcatheory.course.judges import Part, chosen, equal, judging


def check(eigenvalue: Part, slope: Part, left_over: Part, kernel_score: Part) -> None:
    rows = datasets.penguins().values
    S, seen = np.cov(rows.T), np.array([1, 1, 1, 0])
    frame, seeing = numeric.pca(rows, np.diag(seen / S.diagonal())), numeric.pca(rows, "standardized")
    mistakes = {
        "your form sees the mass too.": seeing.eigenvalues[0],
        "the lengths were not standardized.": numeric.pca(rows, np.diag(seen)).eigenvalues[0],
        "G divides by variances, not by standard deviations.": (
            numeric.pca(rows, np.diag(seen / np.sqrt(S.diagonal()))).eigenvalues[0]
        ),
    }
    with judging(eigenvalue):
        rounded = replace(eigenvalue, given=eigenvalue.floats())  # 2.00 may be typed as 2
        equal(rounded, frame.eigenvalues[0], mistakes)
    *_, flipper, mass = frame.axes[:, 0]
    mistakes = {
        "this is the quotient's axis, padded with 0. The right lift has a mass entry.": 0,
        "this is the mass entry alone. Compare it with the flipper's.": mass,
        "this is in millimeters per gram.": flipper / mass,
        "your form sees the mass too.": seeing.axes[3, 0] / seeing.axes[2, 0],
        "this is the least-squares slope on the flipper alone.": S[2, 3] / S[2, 2],
    }
    equal(slope, mass / flipper, mistakes)
    left = frame.variances[3] / S[3, 3]
    mistakes = {
        "this is the eigenvalue or the share. On a kernel axis, neither tells the variance.": 0,
        "a score is a coordinate in the whole frame, and the other axes carry some of the mass.": 1,
        "this is the part that the other axes carry.": 1 - left,
        "this is a ratio of standard deviations.": left**0.5,
    }
    equal(left_over, left, mistakes)
    wrong: dict[str | bool, str] = {
        "zero": "Then `left_over` would be 0.",
        "mass": "Then `left_over` would be 1.",
    }
    chosen(kernel_score, "residual", wrong)
