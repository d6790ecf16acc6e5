import numpy as np

from pcatheory import datasets, numeric
from pcatheory.course.judges import Part, chosen, equal

KNOWN, KEPT = 70, 20


def conclude(part: Part, right: str, options: tuple[str, ...], advice: str) -> None:
    chosen(part, right, {option: advice for option in options if option != right})


def check(
    rank: Part, known_loss: Part, by_euclidean: Part, by_standardized: Part, better: Part, larger_effect: Part
) -> str:
    known, unseen = np.split(datasets.faces().values, [KNOWN])
    frames = [numeric.pca(known, form).keep(KEPT) for form in ("euclidean", "standardized")]
    mistakes = {"centering takes away one dimension.": KNOWN, "most of these are 0, or rounding errors.": 625}
    equal(rank, np.linalg.matrix_rank(known - known.mean(axis=0)), mistakes)

    # The mean squared error at each pixel, with a row for each PCA.
    old, new = (np.array([((x - f.project(x)) ** 2).mean(axis=0) for f in frames]) for x in (known, unseen))
    per_pixel = "you took a mean over the pixels. Sum over them, and take the mean over the faces."
    fitted = old[0].sum()
    tail = "this is the sum of the dropped eigenvalues, which divide by N − 1. A mean divides by N."
    equal(known_loss, fitted, {per_pixel: old[0].mean(), tail: fitted * KNOWN / (KNOWN - 1)})

    weights = 1 / known.var(axis=0, ddof=1)
    plain, weighted = new.sum(axis=1), new @ weights
    own = {"each PCA is judged by its own form here. Use one judge for both.": [plain[0], weighted[1]]}
    seen = "these are the losses on the known faces."
    equal(by_euclidean, plain, own | {per_pixel: new.mean(axis=1), seen: old.sum(axis=1)})
    mistakes = {
        seen: old @ weights,
        "the variances divide by N. `var` does, unless you give it ddof=1.": new @ (1 / known.var(axis=0)),
        "the weights are from the unseen faces.": new @ (1 / unseen.var(axis=0, ddof=1)),
        "the weights are 1/variance, not 1/deviation.": new @ np.sqrt(weights),
    }
    equal(by_standardized, weighted, own | mistakes)

    options = ("euclidean", "standardized", "depends on the judge")
    winner = options[plain.argmin() if plain.argmin() == weighted.argmin() else 2]
    conclude(
        better, winner, options, "Compare within each list. Losses by different judges have different units."
    )
    effects = {"other form": abs(plain[1] - plain[0]), "new faces": abs(plain[0] - fitted)}
    advice = "Compare the first entry of `by_euclidean` with the second, and then with `known_loss`."
    conclude(larger_effect, max(effects, key=effects.__getitem__), tuple(effects), advice)
    return "The pixels' deviations are within a factor of 3, so the forms are close. Judge on unseen data."
