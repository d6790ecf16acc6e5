import numpy as np

from pcatheory import Form, numeric
from pcatheory.course.judges import Part, Wrong, equal, tables, tried


def check(answer: Part) -> None:
    full = [rows for rows in tables(each=2) if np.linalg.matrix_rank(rows - rows[0]) == rows.shape[1] > 1]
    tried(answer, [(rows, c) for rows in full for c in (2.0, 3.0)], judge)


def judge(result: Part, events: np.ndarray, c: float) -> None:
    result.floats(events.shape[1] - 1)
    right = velocity(events, c)
    try:
        equal(result, right)
    except Wrong:  # each mistake costs a PCA, so only now are they worked out
        equal(result, right, mistakes(events, c))


def mistakes(events: np.ndarray, c: float) -> dict[str, np.ndarray]:
    S, G = np.cov(events.T), np.diag([1] * (events.shape[1] - 1) + [-(c**2)])
    right = velocity(events, c)
    return {
        "the sign is reversed. The axis's own sign cancels if you divide by its time entry.": -right,
        "this comes from an eigenvector of GS, not of SG.": -right / c**2,
        "c is not used.": velocity(events, 1),
        "G needs −c², not −c.": velocity(events, c**0.5),
        "G needs −c², not −1/c².": velocity(events, 1 / c),
        "this is the velocity as a fraction of c.": right / c,
        "the mean was not subtracted.": velocity(events, c, center=False),
        "this is the least-squares slope, which ignores the form.": S[:-1, -1] / S[-1, -1],
        "`eigh` is for symmetric matrices, and SG is not one.": slope(np.linalg.eigh(S @ G)[1][:, 0]),
        "this comes from a space axis: it is faster than c.": slope(numeric.pca(events, G).axes[:, 0]),
    }


def velocity(events: np.ndarray, c: float, center: bool = True) -> np.ndarray:
    return slope(numeric.pca(events, Form.minkowski(events.shape[1] - 1, c=c), center=center).axes[:, -1])


def slope(axis: np.ndarray) -> np.ndarray:
    return np.asarray(axis[:-1] / axis[-1])
