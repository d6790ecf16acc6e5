"""From a seed to numbers. Sheets already handed out depend on every line of this file."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from itertools import count
from typing import TypeVar

from pcatheory._support.errors import PCAError
from pcatheory.reading.quotes import quote

T = TypeVar("T")

LONGEST_SEED = 200
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def read_seed(text: str) -> str:
    r"""Spacing and the way an accent is stored do not matter. Capitals and leading zeros do.

    >>> read_seed(" Zoe\u0308\t007 ")
    'Zoë 007'
    """
    seed = unicodedata.normalize("NFC", " ".join(text.split()))
    if not 0 < len(seed) <= LONGEST_SEED:
        raise PCAError(f"a seed has 1 to {LONGEST_SEED} characters, and {quote(seed)} has {len(seed):,}.")
    if _CONTROL.search(seed):
        raise PCAError(f"the seed {quote(seed)} holds a control character, which no sheet could show.")
    return seed


def digest(*words: str) -> bytes:
    return hashlib.sha256("\0".join(words).encode()).digest()


class Draws:
    """Choice number k is made by the SHA-256 of the seed, the topic and k, modulo the number of options."""

    def __init__(self, seed: str, topic: str) -> None:
        self._numbers = (int.from_bytes(digest(seed, topic, str(k)), "big") for k in count())

    def choice(self, options: Sequence[T]) -> T:
        return options[next(self._numbers) % len(options)]

    def between(self, least: int, most: int) -> int:
        return self.choice(range(least, most + 1))

    def nonzero(self, most: int, length: int) -> list[int]:
        """That many integers, each of size 1 to `most`."""
        return [self.choice([*range(-most, 0), *range(1, most + 1)]) for _ in range(length)]
