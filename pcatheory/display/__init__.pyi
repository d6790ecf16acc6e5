from .plots.arrows import biplot, correlation_circle
from .plots.curves import modes
from .plots.mosaic import images
from .plots.plane import geometry
from .plots.scatter import scores
from .plots.spectrum import scree

__all__ = ["biplot", "correlation_circle", "geometry", "images", "modes", "scores", "scree"]
