import numpy as np

from pcatheory import analysis, datasets, numeric
from pcatheory.course.judges import Part, chosen, equal


def with_mass_positive(column: np.ndarray) -> np.ndarray:
    return np.asarray(column * np.sign(column[-1]))


def check(explained: Part, correlations: Part, steady: Part, odd: Part, reason: Part) -> str:
    penguins = datasets.penguins()
    gentoos = penguins.values[np.array(penguins.labels) == "Gentoo"]
    frame, mixed = (numeric.pca(rows, "standardized") for rows in (gentoos, penguins))
    kept = frame.keep(1)
    mistakes = {
        "this is a percentage. Give a number between 0 and 1.": 100 * frame.shares[0],
        "the table was not standardized.": numeric.pca(gentoos).shares[0],
        "this is for all three species.": mixed.shares[0],
        "you standardized by all three species.": numeric.pca(gentoos / penguins.values.std(axis=0)).shares[
            0
        ],
    }
    equal(explained, frame.shares[0], mistakes)
    right = with_mass_positive(analysis.correlations(kept)[:, 0])
    mistakes = {
        "these are the loadings. Scale them by √λ.": with_mass_positive(kept.loadings[:, 0]),
        "the mass's should be positive, so flip the axis.": -right,
        "these are for all three species.": with_mass_positive(analysis.correlations(mixed)[:, 0]),
    }
    equal(correlations, right, mistakes)
    tied = sum(map(len, analysis.stability(gentoos, "standardized", draws=200).near_ties))
    mistakes = {
        "you counted the axes that are in a near tie.": tied,
        "eigenvalues that differ may still be too close to tell apart.": len(right),
    }
    equal(steady, len(right) - tied, mistakes)
    found = analysis.outliers(kept, gentoos)
    mistakes = {
        "this row has the largest T². It is extreme, and another breaks the pattern more.": found.t2.argmax(),
        "rows count from 0 here.": found.q.argmax() + 1,
    }
    equal(odd, found.q.argmax(), mistakes)
    wrong: dict[str | bool, str] = {
        "sign": "A flip changes all four signs. Do bill depth and mass have the same sign in both results?",
        "chance": "Look at how far the first axis turns in the bootstrap, and at bill depth's interval.",
    }
    chosen(reason, "species", wrong)
    return (
        "Heavier Gentoos have deeper bills, but Gentoos are the heaviest species and have the shallowest. "
        "Such a reversal is called Simpson's paradox."
    )
