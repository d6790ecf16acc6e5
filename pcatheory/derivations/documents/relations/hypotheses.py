"""Noting a relation that is assumed."""

import re
from collections.abc import Iterable
from dataclasses import replace

from pcatheory.derivations.documents.labels import INDEX, head_of, is_number, label_of, names_in
from pcatheory.derivations.documents.notes import Notes
from pcatheory.derivations.records import Skipped
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Link, Node
from pcatheory.reading.latex.nodes import Listing, Unread

ASSUMABLE = ("=", "!=", "<", "<=", ">", ">=")
# Against 0 these are qualities, for which examples are easier to find.
_QUALITIES = {">": "definite", ">=": "semidefinite", "!=": "nonzero"}


def names_of(nodes: Iterable[Node], notes: Notes) -> frozenset[str]:
    """The names in some formulas. Of one that cannot be read, those that might be."""
    sides = map(notes.side, nodes)
    return frozenset().union(
        *(each.letters if isinstance(each, Unread) else names_in(each) for each in sides)
    )


def note(left: Node, link: Link, notes: Notes, *, is_reported: bool) -> None:
    """If it cannot be read and `is_reported`, it is skipped, and leaves a doubt on its names."""
    line, right = link.span[1], notes.side(link.right)
    sign = "=" if link.relation in ("≟", "≡", ":=", "=:") else link.relation
    for item in left.items if isinstance(left, Listing) else [left]:
        side = notes.side(item)
        reasons = [each.reason for each in (side, right) if isinstance(each, Unread)]
        if not reasons and sign == "⊥":
            is_random = any("random" in notes.context.qualities(each) for each in names_in(side))
            notes.assume_that("Cov(A, B) = 0" if is_random else "A^H B = 0", line, A=side, B=right)
        elif not reasons and sign in ASSUMABLE:
            if names_in(side, right) and INDEX not in (side.spelling, right.spelling):
                _assume(side, replace(link, relation=sign, right=right), notes, is_written=is_reported)
        elif is_reported and sign in ASSUMABLE and label_of(item)[:1] not in ("𝟏", "𝟙"):
            notes.skipped.append(Skipped(line, reasons[0]))
            notes.doubt(names_of([item, link.right], notes), "a hypothesis", line)


def note_this(notes: Notes) -> None:
    """Of a sentence such as "Assume that this holds"."""
    words = (
        r"(we |now )*(assume|suppose) (that )?this( holds| is so| is the case)?( henceforth| throughout)?\W*"
    )
    if notes.memory.unassumed and re.search(rf"(^|, so ){words}$", notes.sentence.text):
        note(*notes.memory.unassumed, notes, is_reported=True)


def _assume(left: Node, link: Link, notes: Notes, *, is_written: bool) -> None:
    if link.relation in ("<", "<=") and isinstance(left, syntax.Number):
        left, link = link.right, replace(link, relation=link.relation.replace("<", ">"), right=left)
    name, line = head_of(left), link.span[1]
    is_plain = name and not name.endswith("_") and name not in notes.context.dimensions()
    if is_plain and link.relation in _QUALITIES and is_number(link.right, 0):
        notes.qualify(name, line, _QUALITIES[link.relation])
    else:
        notes.assume(syntax.Chain(left, (link,), span=link.span), line, is_written=is_written)
