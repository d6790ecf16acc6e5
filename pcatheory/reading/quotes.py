"""A file's text, made fit to print."""

import re
import unicodedata
from collections.abc import Sequence

# These move a terminal's cursor, change its colors or reverse its text.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def clean(text: str) -> str:
    r"""The text on one line, with accents composed and control characters spelled out.

    >>> print(clean(" body\n mass\x1b "))
    body mass\x1b
    """
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], unicodedata.normalize("NFC", text))


def all_clean(texts: list[str]) -> list[str]:
    """The same for many, which are most often clean already."""
    joined = " ".join(texts)
    if joined.isascii() and joined.isprintable() and "  " not in f" {joined} ":
        return texts
    cleaned = {text: clean(text) for text in set(texts)}
    return [cleaned[text] for text in texts]


def quote(text: str) -> str:
    return f"'{clean(text[:40])}{'…' if len(text) > 40 else ''}'"


def listed(items: Sequence[object], most: int = 12) -> str:
    shown = ", ".join(clean(str(item)[:60]) for item in items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most} more"
