"""Pictures as files, drawn without pyplot, so that they need no display and leave no state behind."""

import io
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pcatheory._support.errors import PCAError, warn
from pcatheory._support.table import Table
from pcatheory.core.frame import Frame
from pcatheory.display.plots import selection
from pcatheory.display.plots.arrows import biplot, correlation_circle
from pcatheory.display.plots.curves import modes
from pcatheory.display.plots.plane import geometry, is_plane
from pcatheory.display.plots.scatter import scores
from pcatheory.display.plots.shown_rows import Grouping
from pcatheory.display.plots.spectrum import scree
from pcatheory.numeric.conversion import in_floats

PICTURES: dict[str, Callable[[Frame, Any, Axes], Axes]] = {
    "scree": lambda frame, _, ax: scree(frame, ax=ax),
    "scores": lambda frame, table, ax: scores(frame, table, ax=ax),
    "biplot": lambda frame, table, ax: biplot(frame, table, ax=ax),
    "correlation-circle": lambda frame, _, ax: correlation_circle(frame, ax=ax),
    "geometry": lambda frame, table, ax: geometry(frame, table, ax=ax),
    "modes": lambda frame, _, ax: modes(frame, ax=ax),
}
PANEL_INCHES = 5.2, 4.4
DOTS_PER_INCH = 150
# With these, equal input gives equal bytes, an SVG's text stays text, and TeX is never started.
_SETTINGS: Any = {"svg.hashsalt": "pcatheory", "svg.fonttype": "none", "text.usetex": False}
_NO_DATE: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def fitting_pictures(frame: Frame, table: Table | None) -> list[str]:
    """The pictures that this frame and these rows, if any, allow."""
    frame = in_floats(frame)
    names = ["scree"]
    if len(frame._kept):
        names += ["correlation-circle"] if table is None else ["scores", "correlation-circle", "biplot"]
    if is_plane(frame) and (table is None or not selection.has_complex(table.values)):
        names = [name for name in names if name != "biplot"] + ["geometry"]
    return names


def render(
    names: Sequence[str], frame: Frame, table: Table | None, file_format: str, groups: Sequence[str] = ()
) -> bytes:
    """The named pictures, two to a row, as PNG, SVG or PDF. `groups`, one for each row, color the rows."""
    if table is None and (need_rows := {"scores", "biplot"}.intersection(names)):
        raise PCAError(
            f"the picture {min(need_rows)!r} shows samples. With --covariance, give them by --apply."
        )
    if table is not None and len(groups):
        table = replace(table, labels=Grouping(groups))
    frame = in_floats(frame)
    stream = io.BytesIO()
    rows, columns = (1, len(names)) if len(names) < 4 else (ceil(len(names) / 2), 2)
    with matplotlib.rc_context(_SETTINGS), warnings.catch_warnings(record=True, action="always") as caught:
        figure = Figure((PANEL_INCHES[0] * columns, PANEL_INCHES[1] * rows), layout="constrained")
        for number, name in enumerate(names):
            PICTURES[name](frame, table, figure.add_subplot(rows, columns, number + 1))
        metadata = _NO_DATE.get(file_format)
        figure.savefig(stream, format=file_format, dpi=DOTS_PER_INCH, metadata=metadata, bbox_inches="tight")
    _pass_on([str(warning.message) for warning in caught], file_format)
    return stream.getvalue()


def _pass_on(messages: list[str], file_format: str) -> None:
    """matplotlib warns of each letter that its font lacks. An SVG is drawn in the reader's own fonts."""
    about_fonts = {message for message in messages if "missing from" in message or "natively" in message}
    if about_fonts and file_format != "svg":
        warn("matplotlib's font lacks some letters of the names, and draws boxes. An .svg file shows them.")
    for message in sorted(set(messages) - about_fonts):
        warn(message)
