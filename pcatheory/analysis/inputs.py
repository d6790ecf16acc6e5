"""What several of the questions ask of their input."""

import numbers
from typing import Any

from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory._support.memory import advising, entry_bytes, require_room
from pcatheory._support.text import counted
from pcatheory.core.frame import Frame
from pcatheory.core.inputs.covariance import SufficientStatistics
from pcatheory.core.tensors import Covariance
from pcatheory.numeric.conversion import in_floats
from pcatheory.numeric.frame import NumericFrame

# With fewer, a shuffled or resampled table is too often the same one, or has too few distinct rows.
FEWEST_ROWS = 8


def read_rows(data: Any, what: str) -> Entries:
    """A table that is in memory, to draw rows from."""
    if isinstance(data, Covariance | SufficientStatistics | Frame):
        kind = "Frame" if isinstance(data, Frame) else type(data).__name__
        raise PCAError(
            f"{what} needs the rows themselves, and a {kind} has none. Give the table and the form."
        )
    with advising("Give a random part of the rows."):
        table = Entries.of(data, "the data", decimals=False)
        table.check_table()
        rows, columns = table.values.shape
        require_room(rows, columns, "each new table", entry_bytes(table.values))
    if rows < FEWEST_ROWS:
        raise PCAError(f"{what} needs at least {FEWEST_ROWS} rows to draw from, and there are {rows}.")
    return table


def read_level(level: Any) -> float:
    if isinstance(level, bool) or not isinstance(level, numbers.Real) or not 0 < float(level) < 1:
        raise PCAError(f"the level must be a number between 0 and 1, such as 0.95, not {level!r}.")
    return float(level)


def with_standard_scores(frame: Any, what: str) -> NumericFrame:
    """The space and time axes in floats. Each score can then be divided by its standard deviation."""
    rounded = in_floats(frame)
    rounded = rounded._only(rounded._kept[rounded._solution.signs[rounded._kept] != 0])
    if constant := int((rounded.variances == 0).sum()):
        raise PCAError(
            f"{what} divides each score by its standard deviation, and this frame has "
            f"{counted(constant, 'axis', 'axes')} of variance 0. Keep fewer, or use `keep(fraction=1)`."
        )
    return rounded
