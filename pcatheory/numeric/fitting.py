"""From a user's data and form to a frame: all the axes, or only as many as are needed."""

from functools import partial
from typing import Any, cast

from pcatheory.core.inputs.covariance import read_covariance
from pcatheory.core.inputs.forms import read_form
from pcatheory.core.truncation import read_count
from pcatheory.numeric.covariance_factor import FactoredCovariance
from pcatheory.numeric.frame import NumericFrame, full_frame
from pcatheory.numeric.layer import Numeric
from pcatheory.numeric.leading import route
from pcatheory.numeric.streaming.chunks import moments_if_large


def fit(data: Any, form: Any, weights: Any, ddof: Any, center: bool, digits: Any, least: Any) -> NumericFrame:
    """As `pca`. If `least` is not None, the frame may lack the space axes after that many."""
    layer = Numeric.with_digits(digits)
    count = None if least is None else max(1, read_count(least, "space"))
    if digits is None:  # only a Dask table, a sparse one or a file is changed by this
        data, weights = moments_if_large(data, weights)
    measure = partial(route.measure, count=count) if count and digits is None else None
    found, columns = read_covariance(data, layer, weights, ddof, center, measure)
    covariance = cast(FactoredCovariance, found)
    held_form = read_form(form, layer, len(covariance.mean), covariance, columns)
    if count and digits is None:
        return route.leading_frame(covariance, held_form, count, columns)
    return full_frame(covariance, held_form, layer, columns)
