"""A computed table as CSV or .npy, a block of rows at a time, so that it is never held whole."""

import codecs
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, BinaryIO

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries
from pcatheory._support.progress import progress_bar
from pcatheory._support.table import Table
from pcatheory.cli.output import decimal_text
from pcatheory.reading.numerals import decimal_pattern

BLOCK_ENTRIES = 2**14
_SIGNED_NUMBER = re.compile("[-+]" + decimal_pattern(".,"))


@dataclass(frozen=True)
class ComputedTable:
    """What `compute` makes of each row of `source`: numbers of one `dtype`, or mpmath's to `digits`."""

    source: Table
    compute: Callable[[Entries], Array]
    columns: Sequence[str]
    dtype: type
    digits: int | None

    def write_csv(self, stream: BinaryIO) -> None:
        """The labels' column has no name, as pandas and R write it, so that years read back as labels."""
        labels = self.source.labels if any(self.source.labels) else ()
        if not all(map(str.isascii, chain(self.columns, labels))):
            stream.write(codecs.BOM_UTF8)  # without it, Excel takes the text for its local code page
        header = [text_cell(name) for name in self.columns]
        if labels:
            header.insert(0, "")
        stream.write(_lines([header]))
        write = self._number_cell if self.digits or self.dtype is complex else repr
        for start, block in self._blocks():
            rows = [[*map(write, row)] for row in block.tolist()]
            if labels:
                rows = [[text_cell(labels[start + k]), *row] for k, row in enumerate(rows)]
            stream.write(_lines(rows))

    def write_npy(self, stream: BinaryIO) -> None:
        shape = (len(self.source.values), len(self.columns))
        header = {"descr": np.dtype(self.dtype).str, "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(stream, header)
        for _, block in self._blocks():
            stream.write(block.tobytes())

    def _blocks(self) -> Iterator[tuple[int, Array]]:
        entries = Entries(self.source.values, "the table")
        count, width = entries.values.shape
        step = BLOCK_ENTRIES // width + 1
        with progress_bar("Writing") as show:
            for start in range(0, count, step):
                block = self.compute(entries.block(slice(start, start + step)))
                yield start, block if self.digits else self._in_floats(block)
                show(min(start + step, count), count)

    def _in_floats(self, block: Array) -> Array:
        floats: Array = block.astype(self.dtype) + 0.0  # which also turns −0 into 0
        Entries(floats, "a block of the results, in float64,").check_numbers()
        return floats

    def _number_cell(self, number: Any) -> str:
        """A complex number stands in parentheses, so that a spreadsheet never takes -1+2j for a formula."""
        real, imaginary = (decimal_text(part, self.digits) for part in (number.real, number.imag))
        if not number.imag:
            return real
        sign = "+" if number.imag > 0 else ""
        return f"({real}{sign}{imaginary}j)"


def text_cell(text: str) -> str:
    """Quoted, and with an apostrophe first if a spreadsheet would run it.

    >>> print(*map(text_cell, ["a, b", "=1+1", "-5"]))
    "a, b" "'=1+1" "-5"
    """
    if text.startswith(("=", "+", "-", "@")) and not _SIGNED_NUMBER.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"'


def _lines(rows: list[list[str]]) -> bytes:
    return "".join(",".join(row) + "\n" for row in rows).encode()
