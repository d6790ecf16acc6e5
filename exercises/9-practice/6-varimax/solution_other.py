from pcatheory import analysis, datasets, numeric

table = datasets.elnino()
counts, kept = analysis.how_many(table, seed=1), numeric.pca(table).keep(2)
worst = (analysis.correlations(kept) ** 2).sum(axis=1).argmin()
factors = analysis.varimax(kept).loadings

answer = {
    "stick": counts.broken_stick,
    "parallel": counts.parallel,
    "month": table.columns[worst],
    "communality": factors[worst] @ factors[worst],
    "strong": sorted((abs(factors) > 0.8).sum(axis=0)),
    "correlated": False,
}
