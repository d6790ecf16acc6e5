"""From a file's name to its bytes, and from bytes to text."""

import gzip
import io
import math
import os
import sys
from typing import Any, BinaryIO, TextIO

from charset_normalizer import from_bytes

from pcatheory._support.errors import PCAError
from pcatheory.reading.quotes import clean

ENCODING_SAMPLE = 2**22

_CODECS = {"utf_16": "utf-16", "utf_8": "utf-8-sig", "cp1252": "cp1252"}

NOT_TEXT = "this is not text in UTF-8, UTF-16 or cp1252, nor a known format. Save it as CSV in UTF-8."


def open_bytes(path: str | os.PathLike[str]) -> BinaryIO:
    """A stream that can be rewound, which a pipe cannot."""
    if path == "-":
        return io.BytesIO(sys.stdin.buffer.read())
    if "\0" in os.fspath(path):
        raise PCAError("this is not a file's name.")
    if os.path.isfile(path):
        return open(path, "rb")
    with open(path, "rb") as pipe:
        return io.BytesIO(pipe.read())


def gunzipped(stream: BinaryIO) -> Any:
    """The stream itself, unless it holds gzip."""
    is_packed = stream.read(2) == b"\x1f\x8b"
    stream.seek(0)
    return gzip.GzipFile(fileobj=stream) if is_packed else stream


def read_text(path: str | os.PathLike[str], most: int, name: str = "") -> str:
    """A whole file that is no table, of at most `most` characters. Errors call it `name`, or by its path."""
    name = clean(name or os.fspath(path))
    try:
        with open_bytes(path) as stream, decode(stream) as text:
            content = text.read(most + 1)
    except (PCAError, UnicodeError):
        raise PCAError(f"{name} is not text in UTF-8, UTF-16 or cp1252. Save it as plain text.") from None
    except OSError as error:
        raise PCAError(f"{name} cannot be read ({error.strerror or error}).") from None
    if len(content) > most:
        raise PCAError(f"{name} is longer than the limit of {most:,} characters.")
    return content


def decode(stream: BinaryIO) -> TextIO:
    sample = stream.read(ENCODING_SAMPLE)
    # A sample that stops inside a character is valid in no Unicode encoding.
    while sample[-1:] >= b"\x80" and len(sample) < ENCODING_SAMPLE + 1000 and (more := stream.read(2)):
        sample += more
    # A table of numbers is not prose, so the first encoding that fits wins, however odd the text looks.
    matches = from_bytes(sample, cp_isolation=list(_CODECS), threshold=math.inf, preemptive_behaviour=False)
    fitting = {name for match in matches for name in match.could_be_from_charset}
    if not fitting:
        raise PCAError(NOT_TEXT)
    stream.seek(0)
    return io.TextIOWrapper(stream, next(codec for name, codec in _CODECS.items() if name in fitting))
