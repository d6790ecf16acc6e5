import numpy as np

from pcatheory import datasets, numeric, relatives
from pcatheory.course.judges import Part, along, chosen, equal


def wrong_guesses(scores: np.ndarray, species: np.ndarray) -> int:
    names = np.unique(species)
    distances = [np.linalg.norm(scores - scores[species == name].mean(axis=0), axis=1) for name in names]
    return int(np.sum(names[np.argmin(distances, axis=0)] != species))


def check(eigenvalues: Part, coaxis: Part, missed: Part, missed_by_pca: Part, units: Part) -> str:
    penguins = datasets.penguins()
    rows, species = penguins.values, np.array(penguins.labels)
    frame = relatives.lda(rows, species).keep(2)
    ratios = frame.eigenvalues
    mistakes = {
        "your form inverts the covariance of all the rows, not that within species.": ratios / (1 + ratios),
        "your S is the covariance of all the rows, not that between species.": 1 + ratios,
        "these are the shares.": ratios / ratios.sum(),
        "the largest comes first.": ratios[::-1],
    }
    equal(eigenvalues, ratios, mistakes)
    mistakes = {
        "this is the axis. Lower its index with G.": frame.axes[:, 0],
        "this gives the second score.": frame.coaxes[1],
    }
    along(coaxis, frame.coaxes[0], mistakes)
    scores = frame.scores(rows)
    errors = wrong_guesses(scores, species)
    mistakes = {
        "you counted the right guesses.": len(rows) - errors,
        "you used only the first score.": wrong_guesses(scores[:, :1], species),
    }
    equal(missed, errors, mistakes)
    standardized = numeric.pca(rows, "standardized")
    mistakes = {
        "the PCA was not standardized.": wrong_guesses(numeric.pca(rows).keep(2).scores(rows), species),
        "you used all four scores.": wrong_guesses(standardized.scores(rows), species),
    }
    equal(missed_by_pca, wrong_guesses(standardized.keep(2).scores(rows), species), mistakes)
    chosen(units, False, {True: "The form is made from the data, so it changes with the units too. Try it."})
    return (
        "A form that is chosen for the question beats one that is chosen by habit. "
        "But LDA saw these birds' species, so a fair test of it would use other birds."
    )
