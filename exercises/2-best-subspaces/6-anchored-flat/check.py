from collections.abc import Iterator

import numpy as np

from pcatheory.course.judges import Part, Wrong, require, tables, tried


def inputs() -> Iterator[tuple[np.ndarray, np.ndarray, int]]:
    generator = np.random.default_rng(1)
    for rows in tables(each=1):
        size = rows.shape[1]
        for k in range(1, size):
            for count in range(1, k + 2):
                anchors = generator.integers(-3, 4, (count, size)).astype(float)
                if np.linalg.matrix_rank(anchors - anchors[0]) == count - 1:
                    yield rows, anchors, k
    # The rows lie on the anchors' line, so every plane through it is best.
    for line in np.eye(3):
        yield np.outer([2, 3], line), np.outer([0, 1], line), 2


def residuals(points: np.ndarray, directions: np.ndarray) -> np.ndarray:
    return np.asarray(points - points @ directions @ np.linalg.pinv(directions, rtol=1e-10))


def judge(result: Part, rows: np.ndarray, anchors: np.ndarray, k: int) -> None:
    directions = result.floats(rows.shape[1], k)
    lengths = np.linalg.norm(directions, axis=0)
    require(
        lengths.all() and np.linalg.matrix_rank(directions / lengths, tol=1e-8) == k,
        "The columns are not independent. Can a direction that you chose repeat one that the anchors fix?",
    )
    directions = directions / lengths
    points, fixed = rows - anchors[0], (anchors[1:] - anchors[0]).T
    require(
        np.allclose(residuals(fixed.T, directions), 0, atol=1e-7),
        "The flat misses an anchor. Its directions must span the differences between the anchors.",
    )

    def loses_as_much_as(table: np.ndarray) -> bool:
        """As the flat whose free directions are the table's leading right singular vectors."""
        free = np.linalg.svd(table).Vh[: k - fixed.shape[1]].T
        found, other = (np.sum(residuals(points, each) ** 2) for each in (directions, np.c_[fixed, free]))
        return bool(np.isclose(found, other, rtol=1e-7))

    if loses_as_much_as(residuals(points, fixed)):
        return
    centered = rows - rows.mean(axis=0)
    about_the_mean = "the rows were centered, but this flat need not pass through their mean."
    for cause, table in [
        (about_the_mean, residuals(centered, fixed)),
        ("the free directions were chosen without regard to those that the anchors fix.", points),
        (about_the_mean, centered),
        ("the rows were measured from 0, which the flat need not hold.", residuals(rows, fixed)),
    ]:
        require(
            not loses_as_much_as(table), f"Another flat through the anchors is closer. Likely cause: {cause}"
        )
    raise Wrong("Another flat through the anchors is closer to the rows.")


def check(answer: Part) -> None:
    tried(answer, inputs(), judge)
