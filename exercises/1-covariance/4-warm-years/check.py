from dataclasses import replace

import numpy as np

from pcatheory import datasets, numeric
from pcatheory.course.judges import Part, chosen, equal

SEASONS = "Every year has the seasons, so they are mostly in the mean. An axis shows how years differ."
LOOK_AGAIN = {
    "seasons": f"{SEASONS} Is this one at its extremes in March and September, and near 0 in December?",
    "level": "A change of level moves all months the same way. Do this axis's entries have one sign?",
    "drift": "A drift moves January and December in opposite ways. Compare their entries in this axis.",
}


def check_meaning(part: Part, axis: np.ndarray, mean: np.ndarray) -> None:
    patterns = {"seasons": mean - mean.mean(), "level": np.ones(12), "drift": np.linspace(-1, 1, 12)}
    closest = max(patterns, key=lambda name: abs(axis @ patterns[name]) / np.linalg.norm(patterns[name]))
    chosen(part, closest, {name: advice for name, advice in LOOK_AGAIN.items() if name != closest})


def check(total: Part, share: Part, needed: Part, year: Part, first: Part, second: Part) -> None:
    table = datasets.elnino()
    rows, years, frame = table.values, np.array(table.labels, dtype=int), numeric.pca(table)
    swapped, deviations = numeric.pca(rows.T), np.sqrt(frame.eigenvalues)
    mistakes = {
        "you divided by N, not by N − 1.": rows.var(axis=0).sum(),
        "you took months for samples. A sample is a row.": swapped.eigenvalues.sum(),
        "you added standard deviations, not variances.": deviations.sum(),
    }
    equal(total, frame.eigenvalues.sum(), mistakes)
    mistakes = {
        "this is a percentage. Give a number between 0 and 1.": 100 * frame.shares[0],
        "this is the last axis's share. Is your largest eigenvalue first?": frame.shares[-1],
        "you compared standard deviations, not variances.": deviations[0] / deviations.sum(),
    }
    equal(share, frame.shares[0], mistakes)
    count = np.sum(frame.shares.cumsum() < 0.95) + 1
    equal(needed, count, {"positions count from 0, and you want a number of axes.": count - 1})
    scores = frame.scores(rows)[:, 0]
    place = np.argmax(abs(scores))
    mistakes = {
        "this is the row's position. Look it up in `years`.": place,
        "this year leads on the second axis.": years[np.argmax(abs(frame.scores(rows)[:, 1]))],
        "an axis's sign is free, so take absolute values.": years[np.argmin(scores * scores[place])],
    }
    equal(replace(year, digits=6), years[place], mistakes)
    check_meaning(first, frame.axes[:, 0], frame.mean)
    check_meaning(second, frame.axes[:, 1], frame.mean)
