"""Equations that give a name or a function its meaning."""

import re
from dataclasses import dataclass, replace

from pcatheory.derivations.documents.descriptions.moments import note_named_law
from pcatheory.derivations.documents.facts import Definition, Doubt, Function
from pcatheory.derivations.documents.formulas.functions import application
from pcatheory.derivations.documents.labels import (
    CONSTANT,
    family_of,
    head_of,
    is_number,
    label_of,
    letter_of,
    names_in,
    stem_of,
)
from pcatheory.derivations.documents.notes import Notes
from pcatheory.derivations.documents.prose import cues
from pcatheory.derivations.documents.relations import factorizations
from pcatheory.derivations.documents.relations.hypotheses import names_of
from pcatheory.derivations.documents.relations.reuse import is_redefined
from pcatheory.derivations.records import Skipped
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Link, Node
from pcatheory.reading.latex.nodes import Unread
from pcatheory.reading.latex.statements import Statement

_DEFINES = r"let|defin\w+|denot\w+|introduc\w+|call|put|set"


@dataclass(frozen=True)
class Equation:
    """One link of a statement, with the words `before` the statement."""

    left: Node
    link: Link
    statement: Statement
    before: str
    is_first: bool
    is_assumed: bool

    @property
    def line(self) -> int:
        return self.link.span[1]

    @property
    def is_marked(self) -> bool:
        """Whether its sign or the words before it say that it defines."""
        near = re.split(r"[ED]\d+, and", self.before)[-1] if self.statement.is_shown else self.before
        is_said = cues.has(near, _DEFINES) and cues.mood(self.before) == "assumes"
        return self.link.relation in (":=", "=:") or (
            self.is_first and (bool(is_said) or self.link.relation == "≡")
        )


def note(equation: Equation, notes: Notes) -> bool:
    """False if it defines nothing."""
    left, right = equation.left, equation.link.right
    if equation.link.relation not in ("=", ":=", "=:", "≡"):
        return False
    if note_named_law(label_of(left), right, equation.line, notes):
        return True
    unmet = {head_of(_head(right, notes))} - notes.context.met - names_of([left], notes) - {""}
    if equation.link.relation == "=:" or (unmet and (not equation.is_first or equation.link.relation == "≡")):
        return _name(right, left, replace(equation, is_assumed=True), notes)
    is_leading = equation.is_first or equation.is_marked
    if is_leading and _function(equation, notes):
        return True
    if factorizations.note(notes.side(left), notes.side(right), equation.line, notes):
        return True
    return is_leading and (_name(left, right, equation, notes) or _square(equation, notes))


def _head(node: Node, notes: Notes) -> Node:
    """What is being defined is a name, even if it could be read as a constant, a conjugate or an entry."""
    side = notes.side(node)
    is_conjugate = isinstance(side, syntax.Call) and side.function == "conj"
    is_entry = (
        isinstance(side, syntax.Subscripted) and not family_of(side) and label_of(node)[-1:].isdecimal()
    )
    is_of_a_fresh_name = all(map(notes.context.is_fresh, names_in(side)))
    if stem_of(node) and (side.spelling == CONSTANT or ((is_conjugate or is_entry) and is_of_a_fresh_name)):
        return syntax.Name(label_of(node), span=node.span)
    return side


def _name(left: Node, right: Node, equation: Equation, notes: Notes) -> bool:
    """A name that stands alone is defined if it is said to be, or if it has not been used."""
    context, line, head, value = notes.context, equation.line, _head(left, notes), notes.side(right)
    name, inside = head_of(head), context.behind(names_of([right], notes))
    if not name or name in inside:
        return False
    if equation.statement.is_shown and context.last(Definition, name) in notes.new:
        return False  # this sentence has just defined it
    if not (equation.statement.is_shown or notes.is_new(name)) and notes.mood(equation.before) == "doubts":
        return False
    if is_reused := is_redefined(head, value, equation.before, notes, is_shown=equation.statement.is_shown):
        notes.reuse(name)
    is_fresh = context.is_fresh(name) and (bool(inside) or notes.is_new(name) or not context.qualities(name))
    is_model = any(notes.is_new(each) and context.is_fresh(each) for each in inside - context.dimensions())
    is_model &= equation.statement.is_shown and not context.last(Definition, name)
    is_late = (
        notes.is_new(name) and name not in context.used and not context.is_tied(name)
    )  # its own display used it
    if not (equation.is_marked or equation.is_assumed or is_fresh or is_model or is_reused or is_late):
        return False
    is_known = context.last(Definition, name) or (
        name in context.used and not cues.has(equation.before, "set|put")
    )
    if equation.is_marked and is_known:
        notes.introduce(name)
    if isinstance(value, Unread):
        notes.skipped.append(Skipped(line, value.reason))
        notes.doubt(frozenset([name]), "its definition", line)
    elif notes.may_define(head, value):
        _note_unchecked(name, equation, notes)
        notes.define(head, value, line, is_written=True)
        _note_noise(value, notes)
        factorizations.note_blocks(name, value, line, notes)
    else:
        link = replace(equation.link, relation="=", right=value)
        notes.assume(syntax.Chain(head, (link,), span=link.span), line, is_written=True)
    return True


def _note_unchecked(name: str, equation: Equation, notes: Notes) -> None:
    """If an earlier sentence says what the name is, the display claims that it comes to this."""
    doubts = notes.context.all(Doubt, name)
    earlier = [each for each in doubts if (each.in_words or each.about == {name}) and each not in notes.new]
    if earlier and equation.statement.is_shown and not (equation.is_marked or equation.is_assumed):
        words = (
            f'what line {earlier[0].line} says of {name.rstrip("_")} was not understood ("{earlier[0].text}")'
        )
        notes.skipped.append(Skipped(equation.line, f"{words}, so this is taken as its definition"))


def _note_noise(value: Node, notes: Notes) -> None:
    """Where ε plays no part, the y of a model y = Xβ + ε is data, and does not move with β."""
    noise = head_of(value.terms[-1]) if isinstance(value, syntax.Sum) else ""
    is_noise = letter_of(noise) in tuple("εeuηξν") or "random" in notes.context.qualities(noise)
    is_free = not notes.context.last(Definition, noise) and not notes.context.qualities(noise) & {
        "unit",
        "nonzero",
    }
    if is_noise and is_free and sum(head_of(each) == noise for each in syntax.parts(value)) == 1:
        notes.context.witnesses[notes.new[-1]] = frozenset([noise])


def _square(equation: Equation, notes: Notes) -> bool:
    """σ² = … says what σ is."""
    left, value = equation.left, notes.side(equation.link.right)
    if not isinstance(left, syntax.Power) or not is_number(left.exponent, 2) or isinstance(value, Unread):
        return False
    base = notes.side(left.base)
    name = head_of(base)
    is_scalar = (
        letter_of(name) in "σsτΔRr"
        and name not in notes.habits.arrays
        and notes.context.sort(name) in (None, "scalar")
    )
    if not (is_scalar and notes.context.is_fresh(name) and notes.may_define(base, value)):
        return False
    notes.define(base, syntax.Call("sqrt", (value,), span=value.span), equation.line, is_written=True)
    return True


def _function(equation: Equation, notes: Notes) -> bool:
    """Such as f(x) = …, or ⟨x, y⟩ := …, whose arguments are plain names."""
    left, right, context = equation.left, equation.link.right, notes.context
    if isinstance(left, syntax.Call) and left.function in ("Cov", "Var", "tr") and equation.is_marked:
        return all(
            stem_of(each) and not context.knows(label_of(each)) for each in left.arguments
        )  # a reminder
    if isinstance(left, syntax.Call) and left.function in ("log", "ln"):  # as in log p(x) = …
        left, right = left.arguments[0], syntax.Call("exp", (right,), span=right.span, spelling="of a log")
    name, parameters = application(left) or ("", ())
    is_built_in = name[1:] in ("_max", "_min") or (
        name == "E" and len(parameters) == 1 and notes.habits.has_moments
    )
    bases = [each.base if isinstance(each, syntax.Power) else each for each in parameters]
    if not name or is_built_in or not all(map(stem_of, bases)) or len(set(parameters)) < len(parameters):
        return False
    known = context.last(Function, name)
    if known in notes.new and equation.statement.is_shown:
        return False  # this sentence has just defined it
    if name.startswith(("norm", "inner", "·")):
        is_named = cues.ends_with(equation.before, r"(product|form)[\w ]{0,40} (is|by|as|be)|conventions?")
        is_about_them = set(parameters) <= set(syntax.parts(right))
        if not is_about_them or not (equation.is_marked or (is_named and not known and "norm" not in name)):
            return False
    elif not equation.is_marked and ((known and not isinstance(known.body, Unread)) or context.is_tied(name)):
        return False
    context.drop(context.all(Function, name))
    body = notes.side(right)
    if isinstance(body, Unread):
        notes.skipped.append(Skipped(equation.line, body.reason))
    notes.explain(frozenset([name]))
    notes.add(Function(equation.line, name, tuple(map(notes.side, parameters)), body, is_written=True))
    return True
