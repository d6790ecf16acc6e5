"""What "setting the gradient to zero" assumes. The formula that follows those words is then a claim."""

import re
from collections.abc import Callable

from pcatheory.derivations.documents.facts import Definition, Function
from pcatheory.derivations.documents.formulas.functions import opened
from pcatheory.derivations.documents.labels import head_of, is_number, letter_of, names_in
from pcatheory.derivations.documents.notes import Notes
from pcatheory.derivations.documents.prose import cues
from pcatheory.derivations.documents.relations.roles import claims_in
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Call, Name, Node
from pcatheory.reading.latex.nodes import Unread
from pcatheory.reading.latex.statements import Statement

Check = Callable[[list[bool]], None]


def listen(notes: Notes) -> None:
    """The formula may come in the next sentence."""
    memory = notes.memory
    memory.awaits_stationary = (
        2 if cues.has(notes.sentence.text, cues.STATIONARY) else memory.awaits_stationary - 1
    )


def remember(start: Node, end: Node, notes: Notes) -> None:
    if _is_gradient(start) and not isinstance(end, Unread | syntax.Number):
        unknown = list(syntax.children(start))[1]
        notes.memory.gradients.pop(unknown, None)
        notes.memory.gradients[unknown] = end


def read(statement: Statement, before: str, notes: Notes, check: Check) -> bool:
    """False if it is not about a gradient's being 0. Otherwise `check` is told which links are claims."""
    sides, line, memory = [notes.side(each) for each in statement.sides], statement.line, notes.memory
    if not statement.start or any(link.relation not in ("=", "≟") for link in statement.links):
        return False
    if any(isinstance(each, Unread) for each in sides):
        return False
    notes.lasts, is_awaited = "document", memory.awaits_stationary > 0
    if _is_gradient(sides[0]):
        is_free = not any(map(notes.context.is_tied, names_in(list(syntax.children(sides[0]))[1])))
        is_set = is_awaited or statement.links[-1].relation == "≟" or (is_free and len(sides) > 2)
        if is_set := is_set and is_number(sides[-1], 0):
            memory.awaits_stationary = 0
            check([statement.is_shown] * (len(sides) - 2) + [False])
            notes.assume_that("A = 0", statement.links[-1].span[1], A=sides[-2])
        return is_set
    # In the next sentence, only a formula that comes before any other is meant.
    is_next = memory.awaits_stationary == 1 and not re.search(r"[EDR]\d", before)
    if not is_next and not (is_awaited and cues.has(before, cues.STATIONARY)):
        return False
    names = notes.context.having(without=notes.context.witnesses).behind(names_in(*sides))
    gradient = _gradient(names, notes) or _gradient_at(sides[0], names, notes)
    if not gradient and (not statement.is_shown or memory.gradients or not _has_an_unknown(sides, notes)):
        return False
    memory.awaits_stationary = 0
    if gradient and statement.is_shown and not cues.ends_with(before, r"(assum|suppos)\w+( that)?"):
        _follows_from(gradient, sides, line, notes, check)
    else:
        check(claims_in(statement, "assume", "", notes))
    return True


def _has_an_unknown(sides: list[Node], notes: Notes) -> bool:
    """If the point has a definition, and the rest are its data, a formula "at the optimum" is a claim."""
    context = notes.context
    data = frozenset().union(*(each.names for each in context.all(Definition)))
    return any(
        each not in data and not context.is_tied(each) for each in names_in(*sides) - context.dimensions()
    )


def _is_gradient(node: Node) -> bool:
    return isinstance(node, Call) and node.function == "grad"


def _follows_from(gradient: Node, sides: list[Node], line: int, notes: Notes, check: Check) -> None:
    """If the formula solves for a point with a name of its own, such as ŵ, it defines that from then on."""
    notes.assume_that("A = 0", line, A=gradient)
    hypothesis, point = notes.new[-1], head_of(sides[0])
    check([True] * (len(sides) - 1))
    if point in names_in(gradient) and point != letter_of(point) and notes.may_define(sides[0], sides[1]):
        notes.context.drop([hypothesis])
        notes.introduce(point)
        notes.define(sides[0], sides[1], line)


def _gradient_at(point: Node, names: set[str], notes: Notes) -> Node | None:
    """The last one that was worked out, if the formula solves for a name of another letter in its place."""
    context, name = notes.context, head_of(point)
    for unknown, gradient in list(notes.memory.gradients.items())[-1:]:
        is_other = name not in context.behind(names_in(gradient)) and names_in(unknown).isdisjoint(names)
        if (
            name
            and is_other
            and context.is_fresh(name)
            and notes.is_vector(name) == notes.is_vector(head_of(unknown))
        ):
            return syntax.substituted(opened(gradient, names_in(unknown), context), {unknown: point})
    return None


def _gradient(names: set[str], notes: Notes) -> Node | None:
    """At the point that the formula names, which may be ŵ or w* where the gradient had w."""
    context, known = notes.context, list(reversed(notes.memory.gradients.items()))
    for function in (each for each in reversed(context.all(Function)) if not isinstance(each.body, Unread)):
        known += [(each, Call("grad", (function.body, each), span=each.span)) for each in function.parameters]
    for unknown, gradient in known:
        points = [each for each in names if letter_of(each) == letter_of(head_of(unknown))]
        if not points or any(context.last(Definition, each) for each in points):
            continue
        old_names, images = context.behind(names_in(gradient)), dict[Node, Node]()
        for new in sorted(names - old_names):
            alike = sorted(each for each in old_names - names if letter_of(each) == letter_of(new))
            images |= {Name(each, span=unknown.span): Name(new, span=unknown.span) for each in alike[:1]}
        return syntax.substituted(opened(gradient, names_in(*images), context), images)
    return None
