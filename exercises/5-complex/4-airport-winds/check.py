import numpy as np

from pcatheory import datasets, numeric
from pcatheory.course.judges import Part, chosen, equal


def check(share: Part, ratio: Part, turn: Part, real_share: Part, conclusion: Part) -> None:
    winds = datasets.wind().values
    frame, real = numeric.pca(winds), numeric.pca(np.hstack([winds.real, winds.imag]))
    mistakes = {
        "this is a percentage.": 100 * frame.shares[0],
        "this is the eigenvalue. Divide by the total.": frame.eigenvalues[0],
        "the imaginary parts were dropped.": numeric.pca(winds.real).shares[0],
        "the mean wind was not subtracted.": numeric.pca(winds, center=False).shares[0],
    }
    equal(share, frame.shares[0], mistakes)
    ewr, jfk, _ = frame.axes[:, 0]
    mistakes = {
        "this takes JFK to EWR.": abs(ewr / jfk),
        "this is JFK's entry alone. Compare it with EWR's.": abs(jfk),
    }
    equal(ratio, abs(jfk / ewr), mistakes)
    angle = np.angle(jfk / ewr)
    mistakes = {
        "the sense is reversed: you took JFK to EWR, or your axis is conjugated.": -np.degrees(angle),
        "this is in radians.": angle,
    }
    equal(turn, np.degrees(angle), mistakes)
    mistakes = {
        "this is one real axis, and a plane has two.": real.shares[0],
        "this is the complex line's share again.": frame.shares[0],
        "these are two complex axes, which span four real dimensions.": frame.shares[:2].sum(),
    }
    equal(real_share, real.shares[:2].sum(), mistakes)
    wrong: dict[str | bool, str] = {
        "complex is better": "A complex line is one of the planes that real PCA could have chosen.",
        "always equal": "Floats carry about 16 digits. In which digit do your two shares differ?",
    }
    chosen(conclusion, "nearly as good", wrong)
