import numpy as np

from pcatheory.course.judges import Part, equal

PRINTED = np.array([1.6, 1.1, 0.8, 0.7])
COLUMNS = 5


def enough(sizes: np.ndarray) -> int:
    return int(np.sum(sizes.cumsum() < 0.8 * sizes.sum())) + 1


def check(eigenvalues: Part, explained: Part, needed: Part, kaiser: Part) -> str:
    variances = np.append(PRINTED**2, COLUMNS - np.sum(PRINTED**2))
    deviations, shares = np.sqrt(variances), variances / COLUMNS
    mistakes = {
        "these are standard deviations. An eigenvalue is a variance.": deviations,
        "the variances add up to the total, and the standard deviations do not.": np.append(
            PRINTED**2, (COLUMNS - PRINTED.sum()) ** 2
        ),
        "these are the shares. They were divided by the total variance.": shares,
    }
    equal(eigenvalues, variances, mistakes)
    two = shares[:2].sum()
    mistakes = {
        "this is a percentage. Give a number between 0 and 1.": 100 * two,
        "this is the second component alone.": shares[1],
        "your total leaves out the fifth component.": variances[:2].sum() / variances[:-1].sum(),
        "you added standard deviations, not variances.": deviations[:2].sum() / deviations.sum(),
    }
    equal(explained, two, mistakes)
    mistakes = {
        "so many components still fall short of 80%.": enough(variances) - 1,
        "you added standard deviations, not variances.": enough(deviations),
    }
    equal(needed, enough(variances), mistakes)
    mistakes = {"this is the count for 80%. Kaiser's rule asks for λ > 1.": enough(variances)}
    equal(kaiser, np.sum(variances > variances.mean()), mistakes)
    return "The two rules disagree, as they often do. A report should say which one it used."
