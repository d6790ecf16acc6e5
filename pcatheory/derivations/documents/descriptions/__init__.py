"""From the words that describe names to facts about them.

`subjects` finds the names, and gives them their `spaces`. `adjectives` adds their qualities. The others
read the words that tie one name to another: `relationships`, `moments`, `eigenpairs`, and a matrix's `parts`.
"""

from contextlib import suppress

from pcatheory.derivations.documents.descriptions import adjectives, eigenpairs, moments, parts, relationships
from pcatheory.derivations.documents.descriptions.subjects import Mention, mentions_in
from pcatheory.derivations.documents.notes import Notes
from pcatheory.reading.latex.nodes import UnreadError


def note_names(notes: Notes) -> list[Mention]:
    mentions = []
    for mention in mentions_in(notes):
        adjectives.note(mention, notes)
        mentions.append(mention)
    adjectives.note_defaults(notes)
    return mentions


def note_relationships(mentions: list[Mention], notes: Notes) -> None:
    for mention in mentions:
        notes.lasts = mention.lasts
        for note in (relationships.note, moments.note) if mention.is_told(notes) else ():
            with suppress(UnreadError):
                note(mention, mentions, notes)
    for note_all in (parts.note, eigenpairs.note):
        with suppress(UnreadError):
            note_all(mentions, notes)
