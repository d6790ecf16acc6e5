import numpy as np

from pcatheory.course.judges import Part, equal

X, F, S = np.array([4, 5]), np.array([3, -1]), np.diag([2, 1])
B = np.array([[1, 2], [1, 3]])
ROWS = "a matrix is transposed. The new basis vectors are the columns of B."


def check(vector: Part, covector: Part, covariance: Part, form: Part, operator: Part) -> str:
    inverse = np.linalg.inv(B)
    equal(
        vector,
        inverse @ X,
        {"B takes new coordinates to old ones. Go the other way.": B @ X, ROWS: X @ inverse},
    )
    mistakes = {"you changed it as a vector, but it has a lower index.": inverse @ F, ROWS: B @ F}
    equal(covector, F @ B, mistakes | {"a lower index changes by B, not by its inverse.": F @ inverse})
    new_covariance, new_form = inverse @ S @ inverse.T, B.T @ B
    mistakes = {
        "you changed it as an operator, but it has two upper indices.": inverse @ S @ B,
        "you changed it as a form on V, but it has two upper indices.": B.T @ S @ B,
        ROWS: inverse.T @ S @ inverse,
    }
    equal(covariance, new_covariance, mistakes)
    mistakes = {
        "a form's matrix is I only in a basis that is orthonormal for it.": np.eye(2),
        "you changed it as a covariance, but it has two lower indices.": inverse @ inverse.T,
        ROWS: B @ B.T,
    }
    equal(form, new_form, mistakes)
    mistakes = {
        "this is GS, which acts on covectors.": new_form @ new_covariance,
        "C and S had the same matrix only because G was I.": new_covariance,
        "B and its inverse have traded places.": B @ S @ inverse,
    }
    equal(operator, new_covariance @ new_form, mistakes)
    return "The total variance is tr SG in every basis. The trace of S alone depends on the basis."
