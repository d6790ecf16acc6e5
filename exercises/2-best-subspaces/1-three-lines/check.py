import numpy as np

from pcatheory import Covariance, numeric
from pcatheory.course.judges import Part, equal

S = np.array([[6, 2], [2, 3]])


def check(
    vertical: Part, horizontal: Part, perpendicular: Part, pca_loss: Part, least_squares_loss: Part
) -> str:
    (xx, xy), (_, yy) = S
    frame = numeric.pca(Covariance(S))
    (kept, lost), slopes = frame.eigenvalues, frame.axes[1] / frame.axes[0]
    upside_down = "the fraction is upside down. A slope is the change in y over the change in x."
    mistakes = {"to predict y from x, divide by the variance of x.": xy / yy, upside_down: xx / xy}
    equal(vertical, xy / xx, mistakes)
    equal(horizontal, yy / xy, {"this is the c of x = cy. Solve that for y.": xy / yy})
    mistakes = {upside_down: 1 / slopes[0], "this axis belongs to the smaller eigenvalue.": slopes[1]}
    equal(perpendicular, slopes[0], mistakes)
    mistakes = {
        "this is the variance kept.": kept,
        "the loss is a squared distance: take no root.": lost**0.5,
    }
    equal(pca_loss, lost, mistakes)
    normal = np.array([-xy / xx, 1])
    loss = normal @ S @ normal / (normal @ normal)
    mistakes = {
        "this is the vertical distance's mean square. Does your normal have length 1?": normal @ S @ normal,
        "this is the variance along the line, not across it.": S.trace() - loss,
    }
    equal(least_squares_loss, loss, mistakes)
    return "PCA's line lies between the other two, and each wins by its own rule."
