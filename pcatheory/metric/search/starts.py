"""The forms under which PCA gives a search its first guesses."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.core.linear import hermitian_part
from pcatheory.core.tensors import Form
from pcatheory.metric.cone import Hermitians, factor
from pcatheory.metric.fitted_form import fit_dense, fit_diagonal
from pcatheory.metric.search.distance import Distance
from pcatheory.numeric.covariance_factor import FactoredCovariance
from pcatheory.numeric.layer import FLOATS

PAIRS_PER_UNKNOWN, LEAST_PAIRS = 2, 1000
# Those of a real symmetric 30 × 30 matrix. A larger dense fit could take longer than the search.
MOST_UNKNOWNS = 465
# The part of the standardized form that is added to a fitted one, to make it an inner product.
RIDGE = 1e-10


def starting_forms(
    distance: Distance, covariance: FactoredCovariance, rng: np.random.Generator
) -> Iterator[Form]:
    """Equal units, equal variances, and the diagonal and the dense form that fit the distance best."""
    weights = 1 / np.where(covariance.diagonal > 0, covariance.diagonal, 1)
    yield Form.diagonal(np.ones(len(weights)))
    yield Form.diagonal(weights)
    rank = covariance.factor.shape[1]
    if rank == 0:
        return
    unknowns = Hermitians(rank, np.iscomplexobj(distance.rows)).dimension
    is_small = unknowns <= MOST_UNKNOWNS
    fitted = max(len(weights), unknowns) if is_small else len(weights)
    pairs = _pairs(distance, max(LEAST_PAIRS, PAIRS_PER_UNKNOWN * fitted), rng)
    diagonal = fit_diagonal(*pairs).form._given.values
    ridge = RIDGE * weights * (diagonal @ covariance.diagonal or 1)
    yield Form.diagonal(diagonal + ridge)
    matrix = fit_dense(*pairs).form.matrix if is_small else _polarized(distance, covariance, weights**0.5)
    yield Form(matrix + np.diag(ridge + RIDGE * matrix.diagonal()))


def _polarized(distance: Distance, covariance: FactoredCovariance, scale: Array) -> Array:
    """A form is known from its squares: 2 Re⟨u, v⟩ = |u + v|² − |u|² − |v|². That needs no least squares."""
    rows = distance.rows
    steps = covariance.factor.T / 10  # short, so that the distance is seen near the rows

    def squares(moves: Array) -> Array:
        return distance(rows + np.resize(moves, rows.shape))[: len(moves)] ** 2

    own = squares(steps)  # the rank is less than the number of rows, so one call has room for them all
    gram = np.array([squares(u + steps) for u in steps]) - own - own[:, None]
    if np.iscomplexobj(rows):
        gram = gram - 1j * (np.array([squares(u + 1j * steps) for u in steps]) - own - own[:, None])
    dual = np.linalg.pinv(scale[:, None] * steps.T) * scale
    root = factor(hermitian_part(gram / 2, FLOATS)).conj().T @ dual
    return np.asarray(root.conj().T @ root)


def _pairs(distance: Distance, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Each row against a point between two others. A few rows then give as many directions as many would."""
    rows = distance.rows
    differences, distances = [], []
    for _ in range(ceil(count / len(rows))):
        first, second = rng.permutation(rows), rng.permutation(rows)
        others = first + rng.random((len(rows), 1)) * (second - first)
        differences.append(rows - others)
        distances.append(distance(others))
    chosen = rng.permutation(len(rows) * len(distances))[:count]
    return np.vstack(differences)[chosen], np.concatenate(distances)[chosen]
