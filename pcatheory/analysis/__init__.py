"""The questions that come after a PCA.

- Which columns does an axis stand for? See `correlations`, `contributions` and `varimax`.
- Which rows does it describe, and which rows are odd? See `cos2` and `outliers`.
- How many axes are worth keeping, and how far can they be trusted? See `how_many` and `stability`.

`correlations`, `contributions` and `cos2` answer in the frame's own arithmetic, so an exact frame gets sympy
matrices. The others simulate, iterate or use a distribution's quantiles, and work in float64.
"""

from pcatheory.analysis.axis_counts import AxisCounts, how_many
from pcatheory.analysis.bootstrap import Stability, stability
from pcatheory.analysis.columns import contributions, correlations
from pcatheory.analysis.control_limits import Outliers, outliers
from pcatheory.analysis.rotation import Rotation, varimax
from pcatheory.analysis.rows import cos2

__all__ = [
    "AxisCounts",
    "Outliers",
    "Rotation",
    "Stability",
    "contributions",
    "correlations",
    "cos2",
    "how_many",
    "outliers",
    "stability",
    "varimax",
]
