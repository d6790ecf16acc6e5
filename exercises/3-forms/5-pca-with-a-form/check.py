from collections.abc import Iterator

import numpy as np

from pcatheory import numeric
from pcatheory.course.judges import Part, audited, diagonalizes, tables, tried

SHAPES = [(2, 1), (3, 2), (4, 2), (3, 3), (5, 3), (8, 3), (3, 5), (8, 4)]


def inputs() -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for rows in tables(each=1):
        steps = np.arange(2.0, rows.shape[1] + 2)
        yield rows, np.minimum.outer(steps, steps)


def is_complete(result: Part, rows: np.ndarray, form: np.ndarray) -> None:
    """The audit is content with the leading axes, and with Euclidean length 1."""
    frame = numeric.pca(rows, form)
    diagonalizes(result, frame.covariance.matrix, form, frame.eigenvalues)


def check(answer: Part) -> None:
    audited(answer, forms="definite", shapes=SHAPES)
    tried(answer, inputs(), is_complete)
