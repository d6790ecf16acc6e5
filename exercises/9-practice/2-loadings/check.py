import numpy as np

from pcatheory import Covariance, analysis, numeric
from pcatheory.course.judges import Part, equal

S = np.array([[52, 36], [36, 73]])
MEAN, STUDENT = np.array([60, 50]), np.array([70, 55])


def check(loadings: Part, scaled: Part, correlations: Part, whitened: Part, cos2: Part) -> str:
    frame = numeric.pca(Covariance(S)).keep(1)
    axis, variance = abs(frame.axes[:, 0]), frame.eigenvalues[0]
    deviation = np.sqrt(variance)
    mistakes = {
        "these are the scaled loadings. The squares of the plain ones add up to 1.": deviation * axis,
        "these are the contributions, which are the loadings' squares.": axis**2,
        "the entries should be positive, so flip the axis.": -axis,
        "the entries are swapped. The test that varies more has the larger one here.": axis[::-1],
    }
    equal(loadings, axis, mistakes)
    mistakes = {
        "you multiplied by λ, not by √λ.": variance * axis,
        "you divided by √λ. That is for whitening.": axis / deviation,
        "these are the plain loadings.": axis,
    }
    equal(scaled, deviation * axis, mistakes)
    right = abs(analysis.correlations(frame)[:, 0])
    mistakes = {
        "scaled loadings are correlations only if the columns are standardized.": deviation * axis,
        "you divided by the tests' variances, not their deviations.": deviation * axis / S.diagonal(),
        "these are the squares of the correlations.": right**2,
    }
    equal(correlations, right, mistakes)
    centered = STUDENT - MEAN
    score = axis @ centered
    mistakes = {
        "this is the score itself. Divide it by its standard deviation.": score,
        "you divided by λ, not by √λ.": score / variance,
        "the mean was not subtracted.": axis @ STUDENT / deviation,
    }
    equal(whitened, score / deviation, mistakes)
    part = score**2 / (centered @ centered)
    mistakes = {
        "this is the cosine. Square it.": np.sqrt(part),
        "the mean was not subtracted.": (axis @ STUDENT) ** 2 / (STUDENT @ STUDENT),
        "this is the part along the second axis.": 1 - part,
    }
    equal(cos2, part, mistakes)
    return "Before you read a table of loadings, add up the squares in one column to see which it holds."
