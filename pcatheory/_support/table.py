"""Data with names."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Table:
    """Data with names. `read_table` and the bundled datasets give one, and `pca` takes it as data.

    Parameters
    ----------
    values
        A numpy array with one row a sample.
    columns
        The name of each column.
    labels
        A label for each row, such as its species, if there are any.
    description
        What the data are, and where they came from.

    Examples
    --------
    >>> import numpy as np
    >>> table = Table(np.array([[170, 65], [182, 80]]), columns=("height", "mass"))
    >>> table.columns, table.values.shape
    (('height', 'mass'), (2, 2))
    """

    values: NDArray[Any]
    columns: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    description: str = ""
