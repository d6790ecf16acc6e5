"""The sizes at which a claim is tried: many small ones, and those that its own numbers call for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import cycle, islice, product
from math import prod
from random import Random

from flint import fmpq

from pcatheory._support.errors import PCAError
from pcatheory.derivations.claims import Claim, Relation, dimensions_of
from pcatheory.derivations.instances.arrays import ONE
from pcatheory.derivations.instances.balls import midpoint
from pcatheory.derivations.instances.instance import Instance
from pcatheory.derivations.instances.numbers import UndefinedError
from pcatheory.derivations.limits import OutOfReachError
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term
from pcatheory.derivations.terms.shapes import OUTCOMES, SCALAR
from pcatheory.derivations.terms.trees import subterms

# Random instances go up to this size often, and beyond it seldom.
USUAL_SIZE = 6
_SMALL_TRIALS, _LARGER_TRIALS = 54, 100
# From here on, a random instance is in reach only if no matrix is square in that dimension.
HUGE_SIZE = 100
_RARE_SIZES = (7, 8, 9, 12, HUGE_SIZE, 1000, 10**6)
_SIZES_FOR_ANY_INEQUALITY, _COSTLY_EXPONENT, _LARGEST_CALL = (8, 24, 100), 32, 10**15


def named(dimensions: Iterable[str]) -> list[str]:
    return [name for name in dimensions if name != OUTCOMES]


def small_sizes(count: int, random: Random) -> list[tuple[int, ...]]:
    """For this many dimensions."""
    small = _combinations(count, 3, _SMALL_TRIALS, random)
    return random.sample(small, len(small))


def larger_sizes(
    count: int, hypotheses: Sequence[Relation], admits: Callable[[tuple[int, ...]], bool], random: Random
) -> Iterator[tuple[int, ...]]:
    """Each dimension is soon large, both with the others and, as that is cheaper, without them."""
    larger = _combinations(count, USUAL_SIZE, _LARGER_TRIALS, random)
    for size in (4, 5, 5, 5, 6):
        for large in range(count if count > 1 and size > 4 else 0):
            choices = (
                tuple(size if k == large else rest for k in range(count)) for rest in (2, size, size + 1)
            )
            yield from islice(filter(admits, choices), 1)
        yield (size,) * count
    needed = {size for hypothesis in hypotheses for size in sizes_in(hypothesis) if size > USUAL_SIZE}
    rare = cycle([*sorted(needed), *_RARE_SIZES])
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


def sizes_in(relation: Relation) -> set[int]:
    """Those that it may need in order to make sense, as orthonormal(n, 10), x₇ and `assume n = 20` do."""
    parts = subterms(relation.difference)
    found = {size for part in parts for size in part.shape if isinstance(size, int)}
    found |= {abs(place.offset) for place in relation.difference.places}
    counts = (part for part in parts if part.dimensions and not part.variables)
    for part in subterms(*counts, *([] if relation.variables else parts)):
        if size := _constant(part):
            found.add(_size(size))
    return {size + step for size in found for step in (0, 1) if size > 1}


@dataclass(frozen=True, order=True)
class Call:
    """A size for some dimensions. If it `is_required`, a step that was not tried there is not checked."""

    size: int
    is_required: bool
    dimensions: tuple[str, ...]


def calls(claim: Claim, relations: Sequence[Relation]) -> list[Call]:
    """From the smallest up. The constants of a step that is an equation call for none."""
    found: dict[tuple[int, tuple[str, ...]], bool] = {}
    exponents = {relation: _by_exponents(relation) for relation in relations}
    highest = max(map(max, exponents.values()), default=0)
    for relation in relations:
        # A high exponent is costly, and the shift for the highest shows the most.
        required = {size for size in exponents[relation] if size == highest or size <= _COSTLY_EXPONENT}
        wanted = sizes_in(relation) | {size + step for size in exponents[relation] for step in (0, 1)}
        needed, hinted = _by_constants(relation)
        if relation is not claim.relation:
            required, wanted = required | needed, wanted | hinted
        elif relation.sign != "=":
            required, wanted = required | needed, wanted | hinted | {*_SIZES_FOR_ANY_INEQUALITY}
        bears = relation is claim.relation or (relation in claim.bearing and bool(relation.variables))
        if names := tuple(dimensions_of([relation])):
            for size in wanted | required:
                found[size, names] = found.get((size, names), False) or (bears and size in required)
    return sorted(
        Call(size, is_required and size > USUAL_SIZE, names)
        for (size, names), is_required in found.items()
        if size > 3
    )


def _by_exponents(relation: Relation) -> set[int]:
    """The n×n shift lasts for n − 1 factors. So exponents count, and so do the lengths of products."""

    @cache
    def length(term: Term) -> int:
        match term:
            case op.Symbol():
                return int(1 not in term.shape)
            case op.Product(left, right):
                return length(left) + length(right)
            case op.Power(base, op.Number(value)) if base.shape != SCALAR:
                return length(base) * abs(int(value))
        return max(map(length, term.arguments), default=0)

    powers = (
        part for part in subterms(relation.difference) if isinstance(part, op.Power) and part.shape != SCALAR
    )
    exponents = {abs(int(each.exponent.value)) for each in powers if isinstance(each.exponent, op.Number)}
    return exponents | {length(relation.left), length(relation.right)}


def _by_constants(relation: Relation) -> tuple[set[int], set[int]]:
    """The sizes at which a dimension first outgrows its constants, and others that are worth a try.

    If two terms have coefficients in the ratio r, then n does so above r, √n above r², and n/(n − 1) above
    r/(r − 1).
    """
    parts = subterms(relation.difference)
    least, greatest = _coefficients(relation.difference, {}) or (ONE, ONE)
    ratio = greatest / least
    if ratio == 1:
        return set(), set()
    needed = {_size(ratio) + 1, _size(ratio / (ratio - 1)) + 1}
    constants = [size for part in parts if isinstance(part, op.Number) and (size := _constant(part))]
    hinted = {_size(max(size, 1 / size)) + step for size in [ratio, *constants] for step in (0, 1)}
    hinted |= {2 * _size(ratio) + 1}
    has_roots = any(isinstance(part, op.Root) for part in parts)
    has_units = any(declared.is_isometry for declared in relation.variables)
    (needed if has_roots or has_units else hinted).add(_size(ratio**2) + 1)
    return needed, hinted


_Range = tuple[fmpq, fmpq] | None


def _coefficients(term: Term, known: dict[Term, _Range]) -> _Range:
    """The least and the greatest, roughly, if it were multiplied out. None if it is 0."""
    if term in known:
        return known[term]
    if isinstance(term, op.Zero) or (constant := _constant(term)) == 0:
        return None
    if constant:
        return constant, constant
    arguments = term.arguments[:1] if isinstance(term, op.Power | op.Gradient) else term.arguments
    ranges = [found for argument in arguments if (found := _coefficients(argument, known))] or [(ONE, ONE)]
    least, greatest = min(low for low, _ in ranges), max(high for _, high in ranges)
    match term:
        case op.Scale() | op.Product() | op.Where():
            least, greatest = (prod(ends, start=ONE) for ends in zip(*ranges, strict=True))
        case op.Inverse():
            least, greatest = 1 / greatest, 1 / least
        case op.Power(_, op.Number(value)):
            least, greatest = least ** int(value), greatest ** int(value)
        case op.Root(_, True):
            least, greatest = (_root(end) for end in (least, greatest))
    known[term] = _clipped(least), _clipped(greatest)
    return known[term]


def _root(square: fmpq) -> fmpq:
    return fmpq((square.p * square.q).isqrt(), square.q)


def _clipped(coefficient: fmpq) -> fmpq:
    return min(max(coefficient, fmpq(1, _LARGEST_CALL)), fmpq(_LARGEST_CALL))


def _constant(term: Term) -> fmpq | None:
    """The absolute value of a scalar that is made of numbers alone."""
    if term.shape == SCALAR and not (term.variables or term.dimensions or term.indices):
        with suppress(UndefinedError, OutOfReachError, PCAError):
            return abs(midpoint(Instance({})(term).item()))
    return None


def _size(ratio: fmpq) -> int:
    return min(int(ratio.floor()), _LARGEST_CALL)
