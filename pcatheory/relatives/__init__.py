"""Classical methods that are PCA of another pair (S, G).

| Function | The covariance S | The form G |
|---|---|---|
| `lda` | Of each row's group mean | The inverse of the covariance within groups |
| `cca` | Of the part of x that y predicts | The inverse of the covariance of x |
| `correspondence` | Of the row profiles | diag(1 / the columns' masses) |
| `mds`, `kernel_pca` | The centering matrix | The double-centered input |

Each builds its pair and calls `pca`: that of the numeric layer, or with `exact=True` that of the exact one.
"""

from pcatheory.relatives.canonical import CanonicalPairs, cca
from pcatheory.relatives.contingency import correspondence
from pcatheory.relatives.discriminant import lda
from pcatheory.relatives.embedding import Embedding, kernel_pca, mds

__all__ = ["CanonicalPairs", "Embedding", "cca", "correspondence", "kernel_pca", "lda", "mds"]
