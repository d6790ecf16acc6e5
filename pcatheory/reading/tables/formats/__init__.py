"""The kinds of file: delimited text (`delimiters`, `lines`, `bulk`), workbooks, data frames and arrays."""

import os
import re
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pcatheory._support.errors import PCAError
from pcatheory.reading.quotes import clean
from pcatheory.reading.text import NOT_TEXT, gunzipped, open_bytes

# How each kind of file starts.
_KINDS = {
    "workbook": rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    "array": rb"\x93NUMPY",
    "Stata": rb"<stata_dta>|[f-s][\x01\x02]\x01",
    "Parquet": rb"PAR1[^\s -~]",
}


@contextmanager
def open_table(path: str | os.PathLike[str]) -> Iterator[tuple[Any, str]]:
    """The file's bytes, unpacked if it is gzip, and its kind. Any error in the block gets the file's name."""
    name = "standard input" if path == "-" else clean(os.fspath(path))
    try:
        with open_bytes(path) as file, gunzipped(file) as stream:
            start = stream.read(16)
            stream.seek(0)
            yield stream, next((kind for kind, pattern in _KINDS.items() if re.match(pattern, start)), "text")
    except (PCAError, UnicodeError) as error:
        raise PCAError(f"{name}: {error if isinstance(error, PCAError) else NOT_TEXT}") from None
    except (OSError, EOFError, zlib.error) as error:
        raise PCAError(f"{name}: it cannot be read ({getattr(error, 'strerror', None) or error}).") from None


@contextmanager
def refusing_damage(message: str) -> Iterator[None]:
    """A library that meets a damaged file may raise any error at all. Its warnings are not for our users."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except PCAError:
        raise
    except Exception as error:
        raise PCAError(message) from error
