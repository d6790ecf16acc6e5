import numpy as np

from pcatheory import Form, datasets, numeric
from pcatheory.course.judges import Part, chosen, equal

EVENTS = datasets.katrina().values


def check(light: Part, walking: Part, limit: Part) -> None:
    for part, c in ((light, 299_792_458), (walking, 2)):
        mistakes = {
            "this is for c = 1. Give c to `Form.minkowski`.": velocity(1),
            "G needs −c², not −c.": velocity(c**0.5),
            "the mean was not subtracted.": velocity(c, center=False),
            "east comes first.": velocity(c)[::-1],
            "the sign is reversed. Divide the axis by its time entry.": -velocity(c),
            "this is the velocity as a fraction of c.": velocity(c) / c,
        }
        equal(part, velocity(c), mistakes)
    wrong: dict[str | bool, str] = {
        "end to end": "That uses 2 of the 31 events, and S uses all. Compute it, and compare with `light`.",
        "euclidean": "That would change with the units, as G = I does. Compute it, and compare with `light`.",
    }
    chosen(limit, "least squares", wrong)


def velocity(c: float, center: bool = True) -> np.ndarray:
    return np.asarray(numeric.pca(EVENTS, Form.minkowski(2, c=c), center=center).velocity)
