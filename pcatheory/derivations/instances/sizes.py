"""The sizes at which a claim is tried: the smallest first, then equal and unequal ones, and a few large."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice, product
from random import Random

from pcatheory.derivations.claims import Relation
from pcatheory.derivations.terms.operations import (
    Number,
)
from pcatheory.derivations.terms.trees import subterms

_SMALL_TRIALS, _LARGER_TRIALS = 54, 146
# The last two are in reach only for a dimension that is used as a scalar alone.
_RARE_SIZES = (7, 8, 9, 12, 1000, 10**6)


def schedule(count: int, hypotheses: Sequence[Relation], random: Random) -> Iterator[tuple[int, ...]]:
    """Sizes for this many dimensions."""
    small = _combinations(count, 3, _SMALL_TRIALS, random)
    larger = _combinations(count, 6, _LARGER_TRIALS, random)
    yield from sorted(small, key=lambda sizes: (max(sizes, default=0), sum(sizes)))
    yield from ((size,) * count for size in (4, 5, 6, 5, 6))
    rare = cycle([*_sizes_in(hypotheses), *_RARE_SIZES])
    for place, sizes in enumerate(random.sample(larger, len(larger))):
        if place % 5 == 4:
            large = next(rare)
            yield tuple(large if random.random() < 0.6 or count == 1 else size for size in sizes)
        elif place % 5 == 2:
            yield (max(sizes, default=0),) * count
        else:
            yield sizes


def _combinations(count: int, top: int, wanted: int, random: Random) -> list[tuple[int, ...]]:
    """All of them over and over if they are few, and otherwise a sample with the equal ones."""
    sizes = range(1, top + 1)
    if top**count <= wanted:
        return list(islice(cycle(product(sizes, repeat=count)), wanted))
    equal = [(size,) * count for size in sizes] * 3
    return equal + [tuple(random.choices(sizes, k=count)) for _ in range(wanted - len(equal))]


def _sizes_in(hypotheses: Sequence[Relation]) -> list[int]:
    """Those that a hypothesis may need, as orthonormal(n, 10) and `assume n = 20` do."""
    differences = [hypothesis.difference for hypothesis in hypotheses]
    found = {size for term in subterms(*differences) for size in term.shape if isinstance(size, int)}
    numbers = subterms(*(term for term in differences if not term.variables))
    found |= {int(term.value) for term in numbers if isinstance(term, Number)}
    return sorted({size + step for size in found for step in (0, 1) if size > 5})
