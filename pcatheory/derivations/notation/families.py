"""The left side of a `let` that introduces a family: its letter, and the ranges of its subscripts."""

from dataclasses import dataclass

from pcatheory.derivations import limits
from pcatheory.derivations.notation.scope import Scope
from pcatheory.derivations.notation.subscripts import is_letter, word_node
from pcatheory.derivations.terms.shapes import Index
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError
from pcatheory.reading.formulas.words import canonical

_HOW = "a family is declared as in `let x_1, ..., x_N: vector(d)` or `let x_i: vector(d) for i = 1..N`."


@dataclass(frozen=True)
class Head:
    stem: str
    indices: tuple[Index, ...]
    node: syntax.Node


def heads(node: syntax.Declaration, scope: Scope) -> list[Head | syntax.Name]:
    """Without dots or a `for`, x_i is a plain name."""
    if not node.clause:
        return [of_run(name, scope) if isinstance(name, syntax.Run) else name for name in node.names]
    indices = ranges(node.clause, scope)
    return [_of_letters(name, indices) for name in node.names]


def ranges(clause: syntax.Clause, scope: Scope) -> dict[str, Index]:
    """Of `for i = 1..m, j = 1..n`, or of `for i, j = 1..n`."""
    indices: dict[str, Index] = {}
    waiting: list[syntax.Name] = []
    for item in clause.conditions:
        letter = item.letter if isinstance(item, syntax.Range) else item
        if not isinstance(letter, syntax.Name) or not is_letter(letter) or letter.text in indices:
            raise NotationError("each subscript of a family has one range, as in i = 1..N.", item.span)
        waiting.append(letter)
        if isinstance(item, syntax.Range):
            if not (isinstance(item.start, syntax.Number) and item.start.value == 1):
                raise NotationError("the subscripts of a family start at 1.", item.start.span)
            size = scope.dimension(item.stop)
            indices |= {each.text: Index(size, each.text) for each in waiting}
            waiting = []
    if waiting:
        raise NotationError(f"give this letter a range, as in {waiting[0].text} = 1..N.", waiting[0].span)
    return indices


def split(name: syntax.Name) -> tuple[str, str]:
    """Its stem, and the letters of its subscript. Those are none unless they all differ."""
    stem, _, below = name.text.rpartition("_")
    is_indexed = stem and below.isalpha() and len(set(below)) == len(below)
    return stem, below if is_indexed else ""


def _of_letters(name: syntax.Name | syntax.Run, indices: dict[str, Index]) -> Head:
    stem, letters = split(name) if isinstance(name, syntax.Name) else ("", "")
    if not letters or not set(letters) <= set(indices):
        raise NotationError(_HOW, name.span)
    if len(letters) > limits.MOST_SUBSCRIPTS:
        raise NotationError(f"the limit for a family is {limits.MOST_SUBSCRIPTS} subscripts.", name.span)
    return Head(stem, tuple(indices[letter] for letter in letters), name)


def of_run(run: syntax.Run, scope: Scope) -> Head:
    match run.last:
        case syntax.Subscripted(syntax.Name(stem), [size]):
            pass
        case syntax.Name(text) if not text.endswith("_"):
            stem, _, below = text.rpartition("_")
            size = word_node(canonical(below), run.last)
        case _:
            raise NotationError(_HOW, run.span)
    expected = [syntax.Name(f"{stem}_{k + 1}", span=run.span) for k in range(len(run.first))]
    if list(run.first) != expected:
        raise NotationError(_HOW, run.span)
    return Head(stem, (Index(scope.dimension(size), "i"),), run)
