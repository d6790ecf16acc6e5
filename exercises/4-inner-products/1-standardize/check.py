import numpy as np

from pcatheory import Covariance, numeric
from pcatheory.course.judges import Part, along, equal

S = np.array([[4, 6], [6, 25]])


def check(form: Part, eigenvalues: Part, axis: Part, coaxis: Part) -> str:
    variances, frame = S.diagonal(), numeric.pca(Covariance(S), "standardized")
    mistakes = {
        "a form gives squared lengths, so divide by variances, not deviations.": np.diag(variances**-0.5),
        "a column that varies much should count for less, not for more.": np.diag(variances),
        "this is the correlation matrix, which is the covariance in other units.": S
        / np.sqrt(np.outer(variances, variances)),
        "this is S⁻¹. The standardized form uses only the diagonal of S.": np.linalg.inv(S),
    }
    equal(form, np.diag(1 / variances), mistakes)
    mistakes = {
        "the largest comes first.": frame.eigenvalues[::-1],
        "these belong to the Euclidean form.": numeric.pca(Covariance(S)).eigenvalues,
    }
    equal(eigenvalues, frame.eigenvalues, mistakes)
    first, cofirst = frame.axes[:, 0], frame.coaxes[0]
    scaled = {"this is in standard deviations. Go back to centimeters and grams.": first / np.sqrt(variances)}
    mistakes = {"this is an eigenvector of GS, not of SG.": cofirst, "this is the second.": frame.axes[:, 1]}
    along(axis, first, scaled | mistakes)
    along(coaxis, cofirst, scaled | {"this is the axis. Lower its index with G.": first})
    return (
        "With two correlated columns, the standardized axes have slopes ±√(Syy/Sxx), however weak the link."
    )
