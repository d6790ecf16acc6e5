"""Step 1 in one call."""

from typing import Any

from pcatheory.core.held import HeldCovariance, HeldForm
from pcatheory.core.inputs.covariance import read_covariance
from pcatheory.core.inputs.forms import read_form
from pcatheory.core.layer import Layer


def read_problem(
    data: Any, form: Any, layer: Layer, weights: Any = None, ddof: Any = 1, center: bool = True
) -> tuple[HeldCovariance, HeldForm, tuple[str, ...]]:
    """The two inputs of PCA, the covariance S and the form G, and the names of the coordinates."""
    covariance, columns = read_covariance(data, layer, weights, ddof, center)
    return covariance, read_form(form, layer, len(covariance.mean), covariance, columns), columns
