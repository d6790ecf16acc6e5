import numpy as np

from pcatheory.course.judges import Part, audited, require, tables, tried

SHAPES = [(2, 1), (3, 2), (4, 2), (3, 3), (5, 3), (8, 3), (3, 5), (8, 4)]


def is_complete(result: Part, rows: np.ndarray) -> None:
    """The audit is content with the leading axes."""
    eigenvalues, axes = result.split("eigenvalues", "axes")
    count = len(eigenvalues.floats(None))
    require(count >= min(rows.shape), "There should be at least min(N, n) eigenvalues, even if some are 0.")
    basis = axes.floats(rows.shape[1], count)
    require(np.allclose(basis.T @ basis, np.eye(count)), "The columns of `axes` are not orthonormal.")


def check(answer: Part) -> None:
    audited(answer, accuracy=True, shapes=SHAPES)
    tried(answer, ((rows,) for rows in tables()), is_complete)
