import numpy as np

from pcatheory import relatives
from pcatheory.course.judges import Part, along, equal

HOURS = np.array([[0, 1, 1, 1], [1, 0, 2, 2], [1, 2, 0, 2], [1, 2, 2, 0]])
CENTERING = np.eye(4) - 1 / 4


def check(form: Part, eigenvalues: Part, signature: Part, time: Part, drawn: Part) -> str:
    embedding = relatives.mds(HOURS)
    G = -CENTERING @ HOURS**2 @ CENTERING / 2
    mistakes = {
        "the distances were not squared.": -CENTERING @ HOURS @ CENTERING / 2,
        "the factor −½ is missing.": -2 * G,
        "the factor is −½, and you used ½.": -G,
        "the rows and the columns were not centered.": -(HOURS**2) / 2,
    }
    equal(form, G, mistakes)
    spectrum = np.sort(np.append(embedding.eigenvalues, 0))[::-1]
    mistakes = {
        "0 comes before a negative number.": np.append(embedding.eigenvalues, 0),
        "the largest comes first.": spectrum[::-1],
        "an eigenvalue of this G can be negative.": abs(spectrum),
    }
    equal(eigenvalues, spectrum, mistakes)
    space, times, kernel = embedding.signature
    mistakes = {
        "the eigenvalue 0 belongs to the kernel, not to space.": [space + kernel, times, 0],
        "a repeated eigenvalue counts once for each of its axes.": [1, times, kernel],
    }
    equal(signature, [space, times, kernel], mistakes)
    coordinates = embedding.coordinates
    along(time, coordinates[:, -1], {"this spans the kernel. Its eigenvalue is 0.": np.ones(4)})
    step = coordinates[0] - coordinates[1]
    distance = np.linalg.norm(step[:space])
    mistakes = {
        "this is the squared distance.": distance**2,
        "this is the true time, which needs the time axis too.": HOURS[0, 1],
        "you added the time axis as if it were space.": np.linalg.norm(step),
    }
    equal(drawn, distance, mistakes)
    return "H would have to be the midpoint of all three sides of a triangle. The time axis is what says so."
