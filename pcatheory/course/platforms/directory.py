"""Who in a roster an author can be: by an ID, or else by a spelling of their name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from pcatheory.course.platforms.people import NUMBERING, Person

# More people than this under one key are as ambiguous as this many, and would only take time.
_MOST_ALIKE = 20


class Directory:
    """A person is known by their place in `people`."""

    def __init__(self, people: Sequence[Person]) -> None:
        self.people = people
        self._ids = defaultdict[str, list[int]](list)
        self._spellings = defaultdict[str, list[int]](list)
        for place, person in enumerate(people):
            for key in {_key(kind, value) for kind, value in person.ids.items()}:
                self._ids[key].append(place)
            for key in {*_names(person), *_other_spellings(person)}:
                self._spellings[key].append(place)

    def by_id(self, author: Person) -> set[int]:
        return {place for kind in author.ids for place in self._holders(author, kind)}

    def by_spelling(self, author: Person) -> set[int]:
        """A namesake with another ID is someone else."""
        ids = [value for kind, value in author.ids.items() if kind not in NUMBERING and "@" not in value]
        keys = {_letters(author.name), *map(_loose, ids)} - {""}
        found = {place for key in keys for place in self._spellings.get(key, [])[:_MOST_ALIKE]}
        return {place for place in found if not _ids_differ(author, self.people[place])}

    def _holders(self, author: Person, kind: str) -> list[int]:
        """A platform's number needs the name too, where it may be a group's or another kind of number."""
        value = author.ids[kind]
        holders = self._ids.get(_key(kind, value), [])[:_MOST_ALIKE]
        if kind == "id":  # a file's bare name
            return holders or self._ids.get(_key("canvas", value), [])[:_MOST_ALIKE]
        if kind not in NUMBERING or (kind == "canvas" and holders):
            return holders
        unlabeled = self._ids.get(_key("id", value), [])[:_MOST_ALIKE]
        holders += [place for place in unlabeled if self.people[place].ids.get("id") == value]
        return [place for place in holders if names_agree(author, self.people[place])]


def names_agree(author: Person, person: Person) -> bool:
    """Moodle may put a group before the name, or hide it behind the worksheet's first cell."""
    if not author.name or not person.name:
        return True
    hidden = _letters(next(iter(person.cells.values()), ""))
    letters = _letters(author.name)
    return hidden == letters + author.ids.get("moodle", "") or any(name in letters for name in _names(person))


def _key(kind: str, value: str) -> str:
    """One school's user name is another's student number or address, so these kinds share their keys."""
    return f"{kind}\n{value}" if kind in NUMBERING else value.casefold()


def _letters(name: str) -> str:
    """Without capitals, accents, spaces or punctuation, which file names often lack.

    >>> _letters("O'Neil, Zoë")
    'oneilzoe'
    """
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return "".join(letter for letter in plain if unicodedata.category(letter)[0] in "LMN")


def _names(person: Person) -> set[str]:
    """The whole name, with the surname first or last.

    >>> sorted(_names(Person("Wu, Ada Mei")))
    ['adameiwu', 'wuadamei']
    """
    if person.surname:
        start, end = person.name.removesuffix(person.surname), person.surname
    else:
        start, _, end = person.name.rpartition("," if "," in person.name else " ")
    return {_letters(start + end), _letters(end + start)} - {""}


def _other_spellings(person: Person) -> Iterator[str]:
    """What a teacher may call the person's folder: an ID, or `wuada_123` as in a gradebook of ours."""
    for kind, value in person.ids.items():
        if kind in NUMBERING:
            yield from (name + value for name in _names(person))
        else:
            yield _loose(value)


def _loose(value: str) -> str:
    """An address without its domain, or a number without the zeros that a spreadsheet drops."""
    return value.lstrip("0") if value.isdigit() else value.casefold().partition("@")[0]


def _ids_differ(author: Person, person: Person) -> bool:
    """Two addresses that differ in the domain alone may be two people's."""
    mine, theirs = author.ids, person.ids
    if "email" in mine and "email" in theirs and mine["email"].casefold() != theirs["email"].casefold():
        return True
    kinds = [kind for kind in mine if kind in theirs and not kind.startswith("id")]
    return any(_loose(mine[kind]) != _loose(theirs[kind]) for kind in kinds)
