"""Copying a relation, with a change to each of its parts."""

from collections.abc import Callable
from typing import Any

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.terms.operations import Decomposition, Operation, Variable
from pcatheory.derivations.terms.shapes import Index, Place, Stacked

Builder = Callable[[Any, dict[str, Any]], Any]
_COMPOSITE = Relation | Operation | Variable | Decomposition | Index | Place | Stacked


def rebuilt(value: Any, build: Builder, done: dict[object, Any]) -> Any:
    """`build` makes each part from its class and its rebuilt fields. `done` keeps shared parts shared."""
    if isinstance(value, tuple):
        return tuple(rebuilt(each, build, done) for each in value)
    if not isinstance(value, _COMPOSITE):
        return value
    if value not in done:
        names: tuple[str, ...] = value.__match_args__
        done[value] = build(type(value), {name: rebuilt(getattr(value, name), build, done) for name in names})
    return done[value]
