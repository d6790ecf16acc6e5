"""Each display is read in a derivation of its own. Equal terms are made one object, so that they can share proofs."""

from collections.abc import Hashable
from dataclasses import fields, replace
from typing import Any

from pcatheory.derivations.claims import Claim, Relation
from pcatheory.derivations.terms.operations import Decomposition, Operation, Variable


class Sharing:
    def __init__(self) -> None:
        self._known: dict[Hashable, Any] = {}
        self._images: dict[object, Any] = {}

    def __call__(self, claim: Claim) -> Claim:
        relation, hypotheses, definitions = self._shared(
            (claim.relation, claim.hypotheses, claim.definitions)
        )
        return replace(claim, relation=relation, hypotheses=hypotheses, definitions=definitions)

    def _shared(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(self._shared, value))
        if not isinstance(value, Operation | Variable | Decomposition | Relation):
            return value
        if value not in self._images:
            parts = {each.name: self._shared(getattr(value, each.name)) for each in fields(value)}  # type: ignore[arg-type]
            key = (type(value), *(part for name, part in parts.items() if name != "place"))
            if key not in self._known:
                self._known[key] = type(value)(**parts)
            self._images[value] = self._known[key]
        return self._images[value]
