"""A later section may take a letter for something else. Its author seldom says so, but it shows.

A name is stale until this section has introduced it, or has had it in a step.
"""

from pcatheory.derivations.documents.facts import Definition, Hypothesis
from pcatheory.derivations.documents.labels import equated, head_of, names_in
from pcatheory.derivations.documents.notes import Notes
from pcatheory.derivations.documents.prose import cues
from pcatheory.derivations.documents.relations.factorizations import factors_in, kinds_of_factors
from pcatheory.reading.formulas.syntax import Node


def note_factors(notes: Notes) -> None:
    """The factors of a decomposition that is not known yet are new, before any words describe them."""
    sentence = notes.sentence
    kinds = kinds_of_factors(sentence.text)
    for code in sentence.codes("ERD") if kinds else ():
        left, right, *_ = map(notes.side, [*sentence.formulas[code[0]].sides] * 2)
        names = factors_in(right)
        ties = (each for each in notes.context.facts if isinstance(each, Definition | Hypothesis))
        is_known = any(names_in(left, right) <= each.names for each in ties)
        are_factors = len(names) <= len(kinds) + 1 and not any(map(notes.is_vector, names))
        if are_factors and not is_known and cues.mood(sentence.text[: code.start()]) != "doubts":
            stale = set(filter(notes.is_stale, names)) - names_in(left)
            for name in sorted(stale - _shared(left, stale, notes)):
                notes.reuse(name)


def _shared(left: Node, stale: set[str], notes: Notes) -> set[str]:
    """The V of X = U D Vᵀ is that of XᵀX = V Λ Vᵀ, if it is the only factor that is not new."""
    context = notes.context
    inside = context.behind(names_in(left)) - context.dimensions()
    ties = (
        each for each in context.facts if isinstance(each, Definition | Hypothesis) and stale <= each.names
    )
    return stale if len(stale) == 1 and any(context.behind(each.names) & inside for each in ties) else set()


def is_redefined(left: Node, right: Node, before: str, notes: Notes, *, is_shown: bool) -> bool:
    """Whether a stale name is equated to this section's own. In a display, that may well be a claim."""
    context, name = notes.context, head_of(left)
    inside, old = context.behind(names_in(right)) - context.dimensions(), context.last(Definition, name)
    if not notes.is_stale(name) or not inside or (old and old.value == right):
        return False
    is_apart = not any(each.names & inside for each in context.bearing_on([name]))
    has_own = not all(map(notes.is_stale, inside))
    if is_shown:
        follows_one = any(isinstance(each, Definition) and each.is_written for each in notes.new)
        return has_own and (is_apart or (follows_one and not old))
    is_named = cues.mood(" ".join(before.split()[-3:])) not in ("reasons", "doubts", "concludes")
    is_supposed = not old and cues.ends_with(
        before, r"(suppose|assume)( that| now)*( the[a-z ]* model)?"
    )  # of the old name
    is_another = (has_own or is_apart) and not is_supposed
    return is_named and (is_another or not notes.fits(Hypothesis(left.span[1], equated(left, right))))
