"""The page on which a lecturer changes the form by hand. Python measures the data; the page does the rest."""

import numpy as np

from pcatheory import numeric
from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.display.pages import fill, short_name
from pcatheory.display.plots import canvas
from pcatheory.display.plots.plane import window
from pcatheory.display.plots.shown_rows import FEW_GROUPS, groups, sample

MOST_POINTS = 600
# The script multiplies up to eight of these sizes.
LARGEST_RANGE = 1e30


def explorer_page(table: Table, source: str) -> bytes:
    """For a table of two real columns."""
    with np.errstate(over="ignore"):
        ranges = table.values.max(axis=0).astype(float) - table.values.min(axis=0)
    if not ranges.any():
        raise PCAError("there is nothing to explore without two rows that differ.")
    if (abs(np.log10(ranges[ranges > 0])) > np.log10(LARGEST_RANGE)).any():
        raise PCAError(f"a column's range is outside {1 / LARGEST_RANGE:g} to {LARGEST_RANGE:g}. Rescale it.")
    frame = numeric.pca(table)
    points = sample(frame, table, most=MOST_POINTS)
    data = {
        "S": frame.covariance.matrix.tolist(),
        "detS": float(np.prod(frame.eigenvalues)),  # exactly 0 for data on a line, unlike ad − bc
        "rows": points.total,
        "mean": frame.mean.tolist(),
        "reach": window(frame, points.displacements).tolist(),
        "groups": [
            {"name": group.name, "color": group.color, "points": points.displacements[group.members].tolist()}
            for group in groups(points, FEW_GROUPS)
        ],
    }
    columns = [*map(canvas.shortened, frame._names)]
    return fill(
        "explore.html",
        name=short_name(source),
        columns=columns,
        remark=points.remark,
        data=data,
        colors=canvas,
    )
