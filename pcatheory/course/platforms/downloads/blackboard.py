"""`Title_user_attempt_2026-01-02-03-04-05_file`. Each attempt has a receipt, with `.txt` in place of `_file`.

The title and the user name may both hold `_`, so only a receipt says for sure where the title ends.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from pcatheory.course.platforms.downloads.labels import Download, Label, Read
from pcatheory.course.platforms.people import Person
from pcatheory.reading.quotes import listed

_NAME = re.compile(r"(?P<head>[^_]*_.+?)_attempt_\d{4}(-\d\d){5}_?(?P<file>.*)")
_SIGNATURE = re.compile(r"[^:：\n]*[:：](?P<name>.*)\((?P<user>[^()\n]+)\) *\n")
_NOTHING_TYPED = ("There is no student submission text data", "There are no student comments")
_MOST_RECEIPT = 5000
# No user name starts with a small number, or with a piece that has a space in it.
_MORE_TITLE = re.compile(r"((\d\d?|[^_ ]* [^_]*)_(?=.))*")


def labeled(tops: Sequence[str], read: Read) -> Download:
    matches = [match for match in map(_NAME.fullmatch, tops) if match]
    receipts = {match: read(match.string, _MOST_RECEIPT) for match in matches if match["file"] == ".txt"}
    authors = dict(_signed(receipts))
    titles = {head.removesuffix(author.ids["username"]) for head, author in authors.items()}
    download, guesses = Download(), set[str]()
    for head, guess in _likely_titles([match["head"] for match in matches]):
        if head in authors:
            continue
        if known := [start for start in _starts(head) if start in titles]:
            authors[head] = Person(ids={"username": head.removeprefix(known[-1])})
            continue
        # A roster may show that the user name is longer.
        longer = {f"id {k}": head.removeprefix(start) for k, start in enumerate(_starts(guess))}
        authors[head] = Person(ids={"username": head.removeprefix(guess), **longer})
        if head.count("_") > 1:
            guesses.add(guess[:-1])
    if guesses:
        download.remarks.append(
            f"No receipt gives Blackboard's user names, so they are taken to follow the title "
            f"{listed(sorted(guesses))}. Check the students' names."
        )
    for match in matches:
        author = authors[match["head"]]
        is_bare = all(phrase in receipts.get(match, "") for phrase in _NOTHING_TYPED)
        download.labels.append(
            Label(match.string, author.ids["username"], author, match["file"], is_receipt=is_bare)
        )
    return download


def _signed(receipts: dict[re.Match[str], str]) -> Iterator[tuple[str, Person]]:
    """A receipt opens with a line such as `Name: Ada Wu (awu)`, in the course's language."""
    for match, text in receipts.items():
        if (line := _SIGNATURE.match(text)) and match["head"].endswith(f"_{line['user']}"):
            yield match["head"], Person(line["name"].strip(), {"username": line["user"]})


def _starts(head: str) -> list[str]:
    """The titles that it could have.

    >>> _starts("HW_1_a_wu")
    ['HW_', 'HW_1_', 'HW_1_a_']
    """
    return [head[: gap.end()] for gap in re.finditer("_(?=.)", head[:255])]


def _likely_titles(heads: Sequence[str]) -> Iterator[tuple[str, str]]:
    """A title is what the names that start alike have in common.

    >>> dict(_likely_titles(["problem_set_a_wu", "problem_set_bo", "HW_1_c_li"]))
    {'problem_set_a_wu': 'problem_set_', 'problem_set_bo': 'problem_set_', 'HW_1_c_li': 'HW_1_'}
    """
    alike = defaultdict[str, list[str]](list)
    for head in dict.fromkeys(heads):
        alike[head[: head.index("_") + 1]].append(head)
    for first, group in alike.items():
        common = set.intersection(*(set(_starts(head)) for head in group))
        shared = max(common, key=len) if common and len(group) > 1 else first
        for head in group:
            more = _MORE_TITLE.match(head, len(shared))
            yield head, head[: more.end()] if more else first
