"""Stata's and Parquet's files, which pandas reads. They say themselves which columns hold numbers."""

import csv
import io
import re
from importlib.util import find_spec
from typing import BinaryIO

from pcatheory._support.errors import PCAError
from pcatheory.reading.quotes import clean
from pcatheory.reading.tables.formats import refusing_damage
from pcatheory.reading.tables.options import Options
from pcatheory.reading.tables.structure.outline import Outline


def read_frame(stream: BinaryIO, kind: str, options: Options) -> tuple[Outline, BinaryIO]:
    """The outline, and the rows as CSV. An index gives labels, unless it has no name and counts the rows."""
    import pandas as pd

    if kind == "Parquet" and not find_spec("pyarrow"):
        raise PCAError("a Parquet file needs pyarrow. Install it with: pip install pyarrow")
    with refusing_damage(f"pandas cannot read this {kind} file. Save the table as CSV."):
        # Stata's value labels make a column text. Whoever names columns, and no groups, wants the codes.
        stata = {"convert_categoricals": bool(options.group or not options.columns)}
        frame = pd.read_parquet(stream) if kind == "Parquet" else pd.read_stata(stream, **stata)
        is_plain = frame.index.equals(pd.RangeIndex(len(frame))) and not frame.index.name
        index = [] if is_plain else [name or "" for name in frame.index.names]
        rows = frame.convert_dtypes().to_csv(header=False, index=not is_plain, quoting=csv.QUOTE_ALL)
    rows = re.sub(r'(?m)^""(?=(,"")*\r?$)', "NA", rows)  # an empty line would be no sample
    names = tuple(clean(str(name)) for name in (*index, *frame.columns))
    kinds = [pd.api.types.infer_dtype(column) if column.count() else "" for _, column in frame.items()]
    numeric = {at for at, kind in enumerate(kinds, len(index)) if kind in ("integer", "floating", "decimal")}
    return Outline(len(names), len(names), numeric, names, len(index)), io.BytesIO(rows.encode())
