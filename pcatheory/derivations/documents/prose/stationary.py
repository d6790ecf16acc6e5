"""What "setting the gradient to zero" assumes. The formula that follows it is then a claim."""

import unicodedata

from pcatheory.derivations.documents.facts import Definition, Function, names_in
from pcatheory.derivations.documents.formulas.habits import label_of
from pcatheory.derivations.documents.prose import roles
from pcatheory.derivations.documents.prose.equations import Equations
from pcatheory.derivations.documents.prose.notes import Notes
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Call, Name, Node
from pcatheory.reading.latex.nodes import Unread
from pcatheory.reading.latex.statements import Statement


class Stationary:
    """Keeps the latest gradient in each variable, as its author worked it out."""

    def __init__(self) -> None:
        self._gradients: dict[Node, Node] = {}
        self._sentences_left = 0

    @property
    def is_awaited(self) -> bool:
        return self._sentences_left > 0

    def listen(self, text: str) -> None:
        """The formula may come in the next sentence."""
        self._sentences_left = 2 if roles.STATIONARY.search(text) else self._sentences_left - 1

    def see(self, start: Node, end: Node) -> None:
        if (
            isinstance(start, Call)
            and start.function == "grad"
            and not isinstance(end, Unread | syntax.Number)
        ):
            self._gradients.pop(start.arguments[1], None)
            self._gradients[start.arguments[1]] = end

    def take(
        self, statement: Statement, before: str, notes: Notes, equations: Equations
    ) -> list[bool] | None:
        """For each link whether it is a claim, or None if the relation is not about a gradient's being 0."""
        sides, line = [equations.side(each) for each in statement.sides], statement.line
        if not statement.start or any(link.relation not in ("=", "≟") for link in statement.links):
            return None
        notes.lasts = "document"
        is_gradient = isinstance(sides[0], Call) and sides[0].function == "grad"
        is_zero = isinstance(sides[-1], syntax.Number) and sides[-1].value == 0
        if (
            is_gradient
            and is_zero
            and (self.is_awaited or statement.links[-1].relation == "≟" or self._is_free(sides[0], notes))
        ):
            self._sentences_left = 0
            notes.after_display.append(("A = 0", statement.links[-1].span[1], sides[-2]))
            return [statement.is_shown] * (len(sides) - 2) + [False]
        is_announced = self._sentences_left == 1 or roles.STATIONARY.search(before)
        if (
            not self.is_awaited
            or not is_announced
            or is_gradient
            or any(isinstance(each, Unread) for each in sides)
        ):
            return None
        names = notes.context.behind(names_in(*sides))
        gradient = (
            self._gradient(names, notes)
            if (statement.is_shown and roles.of_display(before) != "assumes") or " when" in before
            else None
        )
        if not statement.is_shown and not (gradient or self._gradient(names, notes)):
            return None
        self._sentences_left = 0
        if gradient and statement.is_shown:
            notes.assume_that("A = 0", line, A=gradient)
            return [True] * len(statement.links)
        return equations.take(statement, "assume", "")

    def _is_free(self, gradient: Node, notes: Notes) -> bool:
        return (
            isinstance(gradient, Call)
            and not notes.context.is_tied(label_of(gradient.arguments[1]))
            and bool(notes.context.all(Function))
        )

    def _gradient(self, names: set[str], notes: Notes) -> Node | None:
        """At the point that the formula names, which may be ŵ or w* where the gradient had w."""
        known = list(reversed(self._gradients.items()))
        for function in reversed(notes.context.all(Function)):
            known += [
                (each, Call("grad", (function.body, each), span=each.span)) for each in function.parameters
            ]
        for unknown, gradient in known:
            points = [each for each in sorted(names) if _letter(each) == _letter(label_of(unknown))]
            if not isinstance(unknown, Name) or not points:
                continue
            if any(notes.context.last(Definition, each) for each in points):
                return None
            images: dict[Node, Node] = {}
            for old in notes.context.behind(names_in(gradient)) - names:
                new = [
                    each
                    for each in sorted(names)
                    if _letter(each) == _letter(old) and each not in names_in(gradient)
                ]
                images |= {Name(old, span=unknown.span): Name(new[0], span=unknown.span)} if new else {}
            return syntax.substituted(notes.resolved.opened(gradient, names_in(*images)), images)
        return None


def _letter(name: str) -> str:
    return unicodedata.normalize("NFD", name)[:1]
