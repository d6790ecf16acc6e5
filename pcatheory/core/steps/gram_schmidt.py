"""Step 5: an orthogonal basis of an eigenspace. Different eigenspaces are orthogonal already."""

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.core.held import HeldForm
from pcatheory.core.linear import is_diagonal


def orthogonalize(vectors: Array, form: HeldForm) -> Array:
    """An orthogonal basis of the same span, by Lagrange's form of Gram–Schmidt.

    Take a pivot v, and subtract from every other u its part v⟨v, u⟩/⟨v, v⟩. That cannot be done with a
    light-like v, for which ⟨v, v⟩ = 0. If all that are left are light-like, mix two that are not orthogonal:
    w = v + u⟨u, v⟩ has ⟨w, w⟩ = 2|⟨u, v⟩|², so it can be the pivot.
    """
    if vectors.shape[1] < 2:
        return vectors
    arithmetic, done = form.arithmetic, []
    vectors, gram = vectors.copy(), form.gram(vectors, vectors)
    while not is_diagonal(gram, arithmetic, 1):
        # The diagonal comes first and counts double, so that mixing is the last resort.
        i = arithmetic.pivot(np.concatenate([2 * gram.diagonal(), gram.ravel()]))
        if i >= len(gram):  # the best entry is off the diagonal
            i, j = divmod(i - len(gram), len(gram))
            vectors[:, i] += vectors[:, j] * arithmetic.phase(gram[j, i])
            gram = form.gram(vectors, vectors)
        rest = np.delete(np.arange(len(gram)), i)
        parts = gram[i, rest] * (1 / gram[i, i])
        done.append(vectors[:, i].copy())
        vectors = vectors[:, rest] - np.outer(vectors[:, i], parts)
        gram = gram[np.ix_(rest, rest)] - np.outer(gram[rest, i], parts)
    return np.column_stack([*done, vectors])
