import numpy as np

from pcatheory import analysis, datasets, numeric
from pcatheory.course.judges import Part, chosen, equal


def count_strong(correlations: np.ndarray) -> np.ndarray:
    return np.sort(np.sum(abs(correlations) > 0.8, axis=0))


def check(stick: Part, parallel: Part, month: Part, communality: Part, strong: Part, correlated: Part) -> str:
    table = datasets.elnino()
    counts, kept = analysis.how_many(table), numeric.pca(table).keep(2)
    equal(stick, counts.broken_stick, {"this is the count by parallel analysis.": counts.parallel})
    equal(parallel, counts.parallel, {"this is the count by the broken stick.": counts.broken_stick})
    plain, rotated = analysis.correlations(kept), analysis.varimax(kept).loadings
    explained = np.sum(rotated**2, axis=1)
    worst = explained.argmin()
    advice = "Add the squares of each month's two correlations, and take the least sum."
    name = table.columns[worst]
    chosen(month, name, {other: advice for other in table.columns if other != name})
    mistakes = {
        "this is the length of the month's arrow. Square it.": np.sqrt(explained[worst]),
        "this is the part that the factors leave unexplained.": 1 - explained[worst],
        "you added squared loadings, not squared correlations.": np.sum(kept.loadings[worst] ** 2),
    }
    equal(communality, explained[worst], mistakes)
    mistakes = {
        "these are from before the rotation.": count_strong(plain),
        "a factor's sign is free, so take absolute values.": np.sort(np.sum(rotated > 0.8, axis=0)),
        "the smaller number comes first.": count_strong(rotated)[::-1],
    }
    equal(strong, count_strong(rotated), mistakes)
    chosen(correlated, False, {True: "The scores are whitened before they are rotated."})
    return (
        "One factor is the warmth of the year's first half, and the other that of its second. "
        "They describe the same plane as level and drift do, and the data do not say which names are true."
    )
