"""Equal terms of different displays are made one object, so that one proof can cite another."""

from dataclasses import replace
from typing import Any

from pcatheory.derivations.claims import Claim
from pcatheory.derivations.rebuilding import rebuilt


class Sharing:
    def __init__(self) -> None:
        self._known: dict[tuple[Any, ...], Any] = {}

    def __call__(self, claim: Claim) -> Claim:
        parts = (claim.relation, claim.hypotheses, claim.definitions)
        relation, hypotheses, definitions = rebuilt(parts, self._first_like_it, {})
        return replace(claim, relation=relation, hypotheses=hypotheses, definitions=definitions)

    def _first_like_it(self, kind: Any, fields: dict[str, Any]) -> Any:
        """A variable's place only orders the declarations."""
        key = (kind, *(value for name, value in fields.items() if name != "place"))
        if key not in self._known:
            self._known[key] = kind(**fields)
        return self._known[key]
