import numpy as np

from pcatheory import numeric
from pcatheory.course.judges import Part, audited, diagonalizes, tables, tried

SHAPES = [(2, 1), (3, 2), (4, 2), (3, 3), (5, 3), (8, 3), (3, 5), (8, 4)]


def is_complete(result: Part, rows: np.ndarray) -> None:
    """The audit is content with the leading axes."""
    frame = numeric.pca(rows)
    diagonalizes(result, frame.covariance.matrix, np.eye(rows.shape[1]), frame.eigenvalues)


def check(answer: Part) -> None:
    audited(answer, shapes=SHAPES)
    tried(answer, ((rows,) for rows in tables(each=1)), is_complete)
