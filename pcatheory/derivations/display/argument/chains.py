"""A combination as a chain of equal expressions, which is how one would write it on paper."""

from collections.abc import Sequence

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.display.argument.lines import Link, Part, united
from pcatheory.derivations.kernel.polynomials import Polynomial
from pcatheory.derivations.proofs.algebra.ring import Ring

_MOST_LINKS, _MOST_TERMS = 9, 6


class _End:
    """One side of the equation, and the expressions that it has been turned into."""

    def __init__(self, value: Polynomial, sign: int) -> None:
        self.values, self.parts, self.sign = [value], list[Part](), sign

    def cost(self, ring: Ring, part: Part) -> tuple[bool, bool, int] | None:
        """None if the part rewrites no term here. It is best to shrink, and then to cancel or go on alike."""
        here = self.values[-1].terms
        is_here = {
            each: c * self.sign * here.get(each, 0) > 0 for each, c in ring.expand(part.term).terms.items()
        }
        if not any(is_here.values()):
            return None
        growth = sum((ring.rank(each)[0] + 1) * (-1 if found else 1) for each, found in is_here.items())
        goes_on = bool(self.parts) and self.parts[-1].cites == part.cites
        return growth > 0, not (part.cancels or goes_on), growth

    def take(self, ring: Ring, part: Part) -> None:
        self.values.append(ring.plus(self.values[-1], ring.expand(part.term), -self.sign))
        self.parts.append(part)


def chain_of(ring: Ring, equation: Relation, parts: Sequence[Part]) -> list[Link]:
    """The parts add up to left − right. It is empty unless each rewrites a term, and all stays short."""
    left, right = _End(ring.expand(equation.left), 1), _End(ring.expand(equation.right), -1)
    waiting = [part for part in parts if ring.expand(part.term).terms]
    while waiting:
        moves = [
            (cost, end, part) for end in (left, right) for part in waiting if (cost := end.cost(ring, part))
        ]
        if not moves:
            return []
        _, end, part = min(moves, key=lambda move: move[0])
        end.take(ring, part)
        waiting.remove(part)
    values = [*left.values, *reversed(right.values[:-1])]
    steps: list[tuple[Polynomial, Part]] = []
    for value, part in zip(values[1:], [*left.parts, *reversed(right.parts)], strict=True):
        last = steps[-1][1] if steps else None
        if last and last.cancels == part.cancels and (part.cancels or last.cites == part.cites):
            steps[-1] = value, part._replace(cites=united([last.cites, part.cites]))
        else:
            steps.append((value, part))
    if len(steps) > _MOST_LINKS or any(len(value.terms) > _MOST_TERMS for value, _ in steps):
        return []
    first = ring.term(values[0]) if len(values[0].terms) <= _MOST_TERMS else equation.left
    return [Link(first), *(Link(ring.term(value), part.cites, part.cancels) for value, part in steps)]
