"""Conditions on indices, such as i ≠ j. They limit the relations of their sentence."""

from collections.abc import Iterator
from contextlib import suppress

from pcatheory.derivations.documents.facts import Condition, Range
from pcatheory.derivations.documents.labels import INDEX, free_letters, is_number, label_of
from pcatheory.derivations.documents.notes import Notes
from pcatheory.derivations.documents.prose.cues import ends_with, has
from pcatheory.derivations.documents.relations.hypotheses import ASSUMABLE
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Chain, Link
from pcatheory.reading.latex.nodes import Listing, UnreadError
from pcatheory.reading.latex.statements import Statement


def note(notes: Notes) -> None:
    """After "let" or "suppose", one holds to the end of the section."""
    for code in notes.sentence.codes("C"):
        statement, before = notes.sentence.formulas[code[0]], notes.sentence.text[: code.start()]
        is_kept = has(before, "let|suppose|assume|fix|take") and not ends_with(before, r"for|if|when\w*|all")
        with suppress(UnreadError):
            chains = [
                each for each in _chains(statement, notes) if not _is_a_range(each, statement.line, notes)
            ]
            notes.add(Condition(statement.line, tuple(chains), lasts="section" if is_kept else "sentence"))


def _chains(statement: Statement, notes: Notes) -> Iterator[Chain]:
    """i = 1, …, k comes as i ≤ k."""
    start, limit = statement.sides[0], notes.resolved.limit
    run = next((each for each in syntax.parts(statement.sides[-1]) if isinstance(each, syntax.Run)), None)
    for letter in start.items if isinstance(start, Listing) else [start]:
        span = letter.span
        if run:
            index = syntax.Name(label_of(letter), span=span, spelling=INDEX)
            ends = [("<=", run.last), *([] if is_number(run.first[0], 1) else [(">=", run.first[0])])]
            yield from (Chain(index, (Link(sign, limit(end), span=span),), span=span) for sign, end in ends)
        elif all(
            each.relation in ASSUMABLE and not isinstance(each.right, Listing) for each in statement.links
        ):
            yield syntax.mapped(Chain(letter, tuple(statement.links), span=span), limit)


def _is_a_range(chain: Chain, line: int, notes: Notes) -> bool:
    """i ≤ n says how many members there are of a family that has no range yet. Then it limits nothing."""
    if chain.links[-1].relation != "<=" or free_letters(chain.end) or len(free_letters(chain)) != 1:
        return False
    [letter], context = free_letters(chain), notes.context
    starts = (each.sides[0] for each in notes.sentence.formulas.values())
    labels = {label_of(part) for start in starts for part in syntax.parts(start)}
    families = sorted(each[:-1] for each in labels if each.endswith(f"_{letter}"))
    for family in families:
        if not context.last(Range, family) and not context.sort(family[:-1]):
            notes.add(Range(line, family, notes.size(chain.end, line)))
    return any(each.size == chain.end for family in families for each in context.all(Range, family))
