"""How often the statistics after a PCA are right, on Gaussian rows whose truth is known."""

from dataclasses import astuple

import numpy as np

from pcatheory import analysis, numeric

TABLES = 200


def counts(random):
    print(
        "| Rows × columns | Planted axes | Noise | Form | `parallel` | `broken_stick` | `cross_validated` |"
    )
    for count, width, rank, noise in [(200, 10, 0, 1), (200, 10, 3, 0.3), (200, 30, 3, 1), (30, 200, 3, 1)]:
        for form in ("euclidean", "standardized"):
            found = []
            for _ in range(TABLES):
                signal = random.normal(size=(count, rank)) @ random.normal(size=(rank, width))
                found.append(
                    astuple(analysis.how_many(signal + noise * random.normal(size=(count, width)), form))
                )
            right = " | ".join(f"{share:.0%}" for share in (np.array(found) == rank).mean(axis=0))
            print(f"| {count} × {width} | {rank} | {noise} | {form} | {right} |", flush=True)


def intervals(random):
    print("| Rows | Eigenvalue covered | Tie found | Tie wrongly named |")
    variances = np.array([9, 3, 1, 1])
    for count in (30, 200):
        runs = [
            analysis.stability(random.normal(size=(count, 4)) * variances**0.5, draws=300)
            for _ in range(TABLES)
        ]
        low, high = np.moveaxis([run.eigenvalues[:2] for run in runs], -1, 0)
        covered = ((low < variances[:2]) & (variances[:2] < high)).mean()
        found, wrong = (
            np.mean([any({k, k + 1} <= set(tie) for tie in run.near_ties) for run in runs]) for k in (2, 0)
        )
        print(f"| {count} | {covered:.0%} | {found:.0%} | {wrong:.0%} |", flush=True)


def limits(random):
    print("| Rows × columns | Axes | T², own rows | Q, own rows | T², new rows | Q, new rows |")
    for count, width, rank in [(500, 8, 2), (30, 8, 2), (30, 20, 10), (30, 100, 2), (30, 100, 10)]:
        deviations, passed = np.array([*np.linspace(9, 6, rank), *np.linspace(1, 0.3, width - rank)]), []
        for _ in range(TABLES):
            own, new = random.normal(size=(2, count, width)) * deviations
            kept = numeric.pca(own).keep(rank)
            both = [analysis.outliers(kept, rows, samples=count, new=rows is new) for rows in (own, new)]
            passed.append(
                [x.mean() for found in both for x in (found.t2 > found.t2_limit, found.q > found.q_limit)]
            )
        shares = " | ".join(f"{share:.1%}" for share in np.mean(passed, axis=0))
        print(f"| {count} × {width} | {rank} | {shares} |")


if __name__ == "__main__":
    for measure in (counts, intervals, limits):
        measure(np.random.default_rng(0))
