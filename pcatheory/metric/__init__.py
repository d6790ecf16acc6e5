"""Choosing the inner product. PCA's answer belongs to the form as much as to the data.

The form is the rule for lengths and angles. Ordinary PCA takes the dot product, and standardized PCA takes
another. These functions show how much that choice matters for your data, and help you to make it.

- `compare` measures what the PCA under one form loses, as another form sees it.
- `steer` and `is_attainable` find a form that gives the principal axes you name.
- `fit_form` finds the form nearest to your own distances, and `distortion` says how near a form is.
- `best_projection` searches for a projection directly, for a distance that no form is near.
"""

from pcatheory.metric.attainable_bases import Attainability, is_attainable
from pcatheory.metric.comparison import Comparison
from pcatheory.metric.fitted_form import fit_form
from pcatheory.metric.flags import steer
from pcatheory.metric.losses import compare
from pcatheory.metric.pairs import Distortion, distortion
from pcatheory.metric.search.multistart import best_projection
from pcatheory.metric.search.projection import Projection

__all__ = [
    "Attainability",
    "Comparison",
    "Distortion",
    "Projection",
    "best_projection",
    "compare",
    "distortion",
    "fit_form",
    "is_attainable",
    "steer",
]
