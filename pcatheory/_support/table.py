"""Data with names."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Table:
    """Samples as the rows of `values`, with a name for each column and, if any, a label for each row."""

    values: NDArray[Any]
    columns: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    description: str = ""
