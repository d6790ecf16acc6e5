"""Which links of a relation are claims. In doubt a display is one. A formula in the text never is."""

import re

from pcatheory.derivations.documents import remarks
from pcatheory.derivations.documents.descriptions.spaces import sizes_in
from pcatheory.derivations.documents.facts import Range
from pcatheory.derivations.documents.formulas.qualities import FORMULAS, OF_FAMILIES
from pcatheory.derivations.documents.labels import calls_in, head_of, stem_of
from pcatheory.derivations.documents.notes import Notes
from pcatheory.derivations.documents.prose import cues
from pcatheory.derivations.documents.relations import definitions, hypotheses
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.words import MOMENTS
from pcatheory.reading.latex.nodes import Unread
from pcatheory.reading.latex.statements import Statement

_CHOSEN = "satisfying|obeying|verifying|solving|solves?|with"
_LIMITS = {*FORMULAS, *OF_FAMILIES} - {"nonzero", "square", "invertible", "definite"}


def claims_in(statement: Statement, before: str, after: str, notes: Notes) -> list[bool]:
    """For each link, whether it is a claim. What the others say is noted."""
    if not statement.start:
        return [statement.is_shown] * len(statement.links)
    mood = notes.mood(before, is_shown=statement.is_shown)
    notes.lasts = cues.lifetime(before, notes.sentence.text)
    _count_runs(statement, notes)
    is_stated = mood in ("assumes", "attaches")
    if statement.is_shown and re.match(r"\W*(⟹|⟺)", after) and cues.mood(before) in ("states", "attaches"):
        is_stated, notes.lasts = True, "sentence"  # the premise of an implication
    is_assumed = is_stated or _explains(statement, mood, before, notes)
    if statement.is_shown:  # the equations of one display go together
        is_assumed = notes.displays.setdefault(before, is_assumed)
    claims, left = list[bool](), statement.start
    for place, link in enumerate(statement.links):
        equation = definitions.Equation(
            left, link, statement, before, is_first=not place, is_assumed=is_assumed
        )
        is_taken = definitions.note(equation, notes)
        # What follows a definition is worked out from it. So is a chain that runs over several lines.
        is_assumed &= not (is_taken and not place) and not (
            statement.is_shown and link.span[1] > statement.links[0].span[1]
        )
        if not is_taken and (is_assumed or link.relation == "≟"):
            hypotheses.note(left, link, notes, is_reported=is_stated or statement.is_shown)
            is_taken = True
        if not is_taken and not statement.is_shown:
            remarks.note_relation(left, link, before, notes)
        notes.memory.unassumed = None if is_taken or statement.is_shown else (left, link)
        claims.append(statement.is_shown and not is_taken)
        left = left if isinstance(link.right, Unread) and not place else link.right
    if is_assumed and re.match(r"\W*(holds )?for (all|every|any) (\w+ ){0,3}[NM]\d", after):
        notes.doubt(
            hypotheses.names_of(statement.sides, notes), "it is said for all values of a name", statement.line
        )
    return claims


def _explains(statement: Statement, mood: cues.Mood, before: str, notes: Notes) -> bool:
    """Whether it says what a new or obscure name is, though no word says to assume it."""
    context, sizes = notes.context, notes.context.dimensions()
    own = hypotheses.names_of(statement.sides, notes)
    if mood == "doubts" or any(calls_in(side, "grad") for side in statement.sides):
        return False
    if own <= sizes:
        return bool(own) and not statement.is_shown and mood != "concludes"
    free = [each for each in context.behind(own) - sizes if not context.is_tied(each)]
    if statement.is_shown:
        # What it says of a defined name, or of any value, is a claim, unless names are chosen to meet it.
        is_explained = mood == "explains" and any(map(notes.is_obscure, own))
        is_derived = not context.behind(own) - sizes <= own and not is_explained
        is_general = is_derived or cues.has(before, "any|every|all|arbitrary")
        is_a_bound = statement.links[0].relation[0] in "<>" and not any(map(notes.is_new, own))
        if (is_general or is_a_bound) and not cues.ends_with(before, _CHOSEN):
            return False
        if mood != "explains":
            is_concluded = cues.has(before, "then|hence|thus|therefore|^so")
            return _is_a_law(statement) and any(map(notes.is_obscure, free)) and not is_concluded
    elif mood == "states" and _gives_a_moment(statement, free, notes):
        return True
    for name in free:
        is_unmet = name not in context.met and mood != "concludes" and not statement.is_shown
        is_fresh = name not in context.used and (notes.is_new(name) or name in notes.memory.fresh)
        is_open = not context.qualities(name) & _LIMITS or _is_being_introduced(name, before, notes)
        is_bare = notes.is_new(name) and not context.qualities(name) - {"real", "complex"}
        if (
            notes.is_obscure(name)
            or is_unmet
            or (is_bare and cues.ends_with(before, r"an? [a-z ]+, (so|hence)"))  # a noun that is unknown here
            or (is_fresh and is_open and mood not in ("reasons", "concludes"))
        ):
            return True
    return False


def _gives_a_moment(statement: Statement, free: list[str], notes: Notes) -> bool:
    """Whether it is as E[u] = 0, where nothing that has been said of u could give that."""
    left = notes.side(statement.sides[0])
    if not isinstance(left, syntax.Call) or left.function not in MOMENTS:
        return False
    return all(head_of(each) in set(free) - notes.context.used for each in left.arguments)


def _is_a_law(statement: Statement) -> bool:
    """Whether it is as short as PᵀP = I or S P = P Λ, which say what a thing is that was only named."""
    parts = [part for side in statement.sides for part in syntax.parts(side)]
    is_plain = all(
        isinstance(
            each,
            syntax.Name
            | syntax.Product
            | syntax.Transpose
            | syntax.Subscripted
            | syntax.Packed
            | syntax.Number,
        )
        for each in parts
    )
    return (
        is_plain and len(statement.links) == 1 and sum(isinstance(each, syntax.Name) for each in parts) <= 4
    )


def _is_being_introduced(name: str, before: str, notes: Notes) -> bool:
    """As in "take unit vectors u and v satisfying …", where what follows says more than "unit" does."""
    return notes.is_new(name) and bool(cues.ends_with(before, _CHOSEN))


def _count_runs(statement: Statement, notes: Notes) -> None:
    """In X = [x₁, …, xₙ], the x are a family of n."""
    context, line = notes.context, statement.line
    runs = (each for side in statement.sides for each in syntax.parts(side) if isinstance(each, syntax.Run))
    for last in (
        each for run in runs for each in syntax.parts(run.last) if isinstance(each, syntax.Subscripted)
    ):
        stem = stem_of(last)
        is_entry = stem and context.sort(stem.text) == "vector" and stem.spelling != "bold"
        if stem and not is_entry and not context.last(Range, f"{stem.text}_"):
            notes.add(Range(line, f"{stem.text}_", notes.size(sizes_in(last.subscripts[0])[0], line)))
