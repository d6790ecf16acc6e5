"""More axes than the rank. A search cannot tell an eigenvalue from 0, but a factor with few columns can.

Random combinations of the rows of L span them all, if there are more combinations than the rank. For an
orthonormal basis Q of that span, LQ is then a factor too, and the full route on it is cheap.
"""

from typing import Any

import numpy as np

from pcatheory.numeric import tolerances
from pcatheory.numeric.accuracy.equilibration import lengths
from pcatheory.numeric.covariance_factor import FactoredCovariance

SPARE_COMBINATIONS, PROBES = 16, 8


def compressed(covariance: FactoredCovariance, factor: Any, rank: int) -> FactoredCovariance | None:
    """With the factor LQ, given L by its products. None if more than about `rank` columns would be needed."""
    random = np.random.default_rng(0)
    scale = covariance.units[:, None]
    mixtures = random.standard_normal((len(scale), rank + SPARE_COMBINATIONS)) / scale
    q = np.linalg.qr(factor.adjoint_times(mixtures))[0]
    # Other random vectors test that nothing but rounding is left over.
    probes = random.standard_normal((len(q), PROBES))
    left_over = lengths((factor @ (probes - q @ (q.conj().T @ probes))).T)
    if not (left_over <= covariance.errors.noise).all():
        return None
    found = covariance.plain().with_factor(factor @ q)
    squares = np.linalg.svd(found.factor / scale, compute_uv=False) ** 2
    return found if (squares * tolerances.TWO_PASS_SPREAD > squares[:1]).all() else None
