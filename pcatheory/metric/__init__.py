"""Choosing the inner product. PCA's answer belongs to the form as much as to the data."""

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
