import numpy as np

from pcatheory import relatives
from pcatheory.course.judges import Part, along, equal

COUNTS = np.array([[4, 10, 6], [46, 30, 4]])


def check(form: Part, eigenvalue: Part, axis: Part, coaxis: Part, chi2: Part) -> str:
    frame, total = relatives.correspondence(COUNTS), COUNTS.sum()
    masses, profiles = COUNTS.sum(axis=0) / total, COUNTS / COUNTS.sum(axis=1, keepdims=True)
    mistakes = {
        "these are the masses. A rare column should count for more, not for less.": masses,
        "you inverted the columns' totals. A mass is a part of the whole.": 1 / COUNTS.sum(axis=0),
        "a form gives squared lengths, so take no root.": masses**-0.5,
    }
    equal(form, 1 / masses, mistakes)
    inertia = frame.eigenvalues[0]
    mistakes = {
        "this belongs to the Euclidean form.": np.trace(frame.covariance.matrix),
        "the rows were not weighted by their masses.": np.mean((profiles - masses) ** 2 @ (1 / masses)),
        "this is χ². The weights should add up to 1.": total * inertia,
        "this is the score's standard deviation.": np.sqrt(inertia),
    }
    equal(eigenvalue, inertia, mistakes)
    first, cofirst = frame.axes[:, 0], frame.coaxes[0]
    mistakes = {
        "this is an eigenvector of GS, not of SG.": cofirst,
        "you compared the rows' counts. The samples are their profiles.": COUNTS[0] - COUNTS[1],
    }
    along(axis, first, mistakes)
    mistakes = {
        "this is the axis. Lower its index with G.": first,
        "you multiplied by the masses, and G divides by them.": first * masses,
    }
    along(coaxis, cofirst, mistakes)
    expected = np.outer(COUNTS.sum(axis=1), masses)
    mistakes = {
        "you divided by the counts, not by the expected counts.": np.sum((COUNTS - expected) ** 2 / COUNTS),
        "you used proportions, and χ² uses counts.": inertia,
    }
    equal(chi2, total * inertia, mistakes)
    return "In every table of counts, the eigenvalues add up to χ² over the grand total."
