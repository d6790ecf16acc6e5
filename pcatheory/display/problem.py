"""What `fit` was asked, with the words that describe it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pcatheory._support.table import Table
from pcatheory.core.tensors import Covariance


@dataclass(frozen=True)
class Problem:
    """What a user gave. `averaging` holds the `weights`, `ddof` and `center` that `pca` takes.

    `groups` has each row's cell in the column of --group. `dropped` says where among the file's samples those
    with a missing value were, counting from 0.
    """

    name: str
    table: Table
    is_covariance: bool
    form: Any
    form_text: str
    averaging: Mapping[str, Any]
    groups: tuple[str, ...] = ()
    dropped: tuple[int, ...] = ()

    @property
    def data(self) -> Any:
        return Covariance(self.table) if self.is_covariance else self.table

    @property
    def samples(self) -> Table | None:
        return None if self.is_covariance else self.table

    @property
    def data_text(self) -> str:
        if self.is_covariance:
            return f"{self.name}, a covariance"
        parts = [self.name, f"{len(self.table.values)} rows"]
        if self.averaging["weights"] is not None:
            parts.append("weighted")
        if not self.averaging["center"]:
            parts.append("not centered")
        parts.append(f"ddof={self.averaging['ddof']}")
        return ", ".join(parts)
