"""A class's list of seeds, and the names of their files."""

import re
import unicodedata

from pcatheory._support.errors import PCAError
from pcatheory.course.sheets.seeds import digest, read_seed
from pcatheory.reading.quotes import quote

MOST_SEEDS = 1000
MOST_CHARACTERS = 250_000

_HEADING = re.compile(r"((student|user|id|name|number|login|e-?mail|seed)s?[ _:-]*)+", re.IGNORECASE)
_PLAIN = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,39}", re.IGNORECASE | re.ASCII)


def read_roster(text: str) -> list[str]:
    r"""One seed on each line. A heading, blank lines and comments are left out.

    >>> read_roster("Student ID\n007\n\n# auditing\nAda Byron\n")
    ['007', 'Ada Byron']
    """
    if len(text) > MOST_CHARACTERS:
        raise PCAError(f"the roster is longer than the limit of {MOST_CHARACTERS:,} characters.")
    seeds = []
    for number, whole in enumerate(text.splitlines(), 1):
        line = whole.strip(" \t\xa0,;\ufeff\u200b\x1a")
        if quoted := re.fullmatch('"([^"]*)"', line):
            line = quoted[1].strip()
        elif re.search("[,;\t]", line) and not line.startswith("# "):
            raise PCAError(
                f"line {number} of the roster, {quote(line)}, has several columns. Keep the IDs alone, "
                "or put a seed that holds a comma in double quotation marks."
            )
        if line and not line.startswith("# "):
            seeds.append(read_seed(line))
    return seeds[1:] if seeds and _HEADING.fullmatch(seeds[0]) else seeds


def file_names(seeds: list[str]) -> list[str]:
    """A name for each seed that is safe on every system, and its own even where capitals do not count.

    >>> file_names(["s0042", "../Zoë"])
    ['s0042', 'Zoe-...']
    """
    if not 0 < len(seeds) <= MOST_SEEDS:
        raise PCAError(
            f"give 1 to {MOST_SEEDS:,} seeds, with --seed ID or --roster FILE. There are {len(seeds):,}."
        )
    names, owners = [*map(_file_name, seeds)], dict[str, str]()
    for seed, name in zip(seeds, names, strict=True):
        if (other := owners.get(name.lower())) is not None:
            alike = "is given twice" if other == seed else f"differs from {quote(other)} only in capitals"
            raise PCAError(f"the seed {quote(seed)} {alike}. Each student needs another.")
        owners[name.lower()] = seed
    return names


def _file_name(seed: str) -> str:
    if _PLAIN.fullmatch(seed):
        return seed
    letters = unicodedata.normalize("NFKD", seed).encode("ascii", "ignore").decode()
    return "-".join([*re.findall("[A-Za-z0-9]+", letters[:30]), digest(seed).hex()[:8]])
