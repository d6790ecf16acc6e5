import numpy as np

from pcatheory.course.judges import Part, equal

ROWS = np.array([[0, 1], [1, 4], [3, 2], [4, 5]])


def check(mean: Part, covariance: Part) -> None:
    equal(mean, ROWS.mean(axis=0), {"a mean divides by N, even if S does not.": ROWS.sum(axis=0) / 3})
    mistakes = {
        "you divided by N, not by N − 1.": np.cov(ROWS.T, ddof=0),
        "the sums of products were never divided.": 3 * np.cov(ROWS.T),
        "the mean was not subtracted.": ROWS.T @ ROWS / 3,
        "these are correlations, which divide by the standard deviations too.": np.corrcoef(ROWS.T),
    }
    equal(covariance, np.cov(ROWS.T), mistakes)
