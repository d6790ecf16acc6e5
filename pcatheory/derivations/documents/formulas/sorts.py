"""Whether each name is a scalar, a vector or a matrix, where the text does not say.

The likeliest choice is tried first: capitals are matrices, small letters vectors, and Greek ones scalars.
If the formulas do not fit it, the names in the one that fails are changed, the least certain first.
"""

import re
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush

from pcatheory.derivations.documents import facts
from pcatheory.derivations.documents.facts import Context, Declared, Definition, Fact, Hypothesis, Sort
from pcatheory.derivations.documents.formulas.fitting import Attempt, FailureError, Fit
from pcatheory.derivations.documents.formulas.habits import Habits
from pcatheory.derivations.documents.labels import letter_of, names_in
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node

_MOST_CHOICES = 300
_USUALLY_SCALARS, _USUALLY_VECTORS, _COUNTS = "cdiklmnst", "βμξψ", "nNmMdDpkKrT"
_OF_MATRICES = {"symmetric", "hermitian", "skew", "diagonal", "upper", "lower", "orthogonal", "idempotent"}


def _in_order(bearing: Sequence[Fact], names: frozenset[str]) -> list[str]:
    """The names, each after those that its definition or declaration needs."""
    needs = {name: frozenset[str]() for name in sorted(names.union(*(each.names for each in bearing)))}
    for fact in bearing:
        if isinstance(fact, Definition | Declared):
            needs |= dict.fromkeys(fact.subjects, fact.names - fact.subjects)
    try:
        return list(
            TopologicalSorter({name: sorted(before) for name, before in needs.items()}).static_order()
        )
    except CycleError as error:
        circle = [
            each
            for each in bearing
            if isinstance(each, Definition | Declared) and each.subjects & set(error.args[1])
        ]
        raise FailureError("its definition goes round in a circle", circle[0]) from None


def fit(context: Context, habits: Habits, bearing: Sequence[Fact], sides: Sequence[Node]) -> Fit:
    """Raises FailureError if no choice fits."""
    order = _in_order(bearing, names_in(*sides))
    dimensions = set(order) & (context.dimensions() | set(_sizes_in(bearing, sides)))
    options = {name: _options(name, context, habits) for name in order if name not in dimensions}
    options = {name: each for name, each in options.items() if not context.last(Definition, name)}
    waiting: list[tuple[int, tuple[int, ...]]] = [(0, (0,) * len(options))]
    seen, failures = {waiting[0][1]}, list[FailureError]()
    while waiting and len(failures) < _MOST_CHOICES:
        cost, choice = heappop(waiting)
        sorts = {name: options[name][k][0] for name, k in zip(options, choice, strict=True)}
        try:
            return Attempt(bearing, order, dimensions, sorts).fit(
                sides, [each for each in context.all(facts.Size) if each.is_default]
            )
        except FailureError as failure:
            failures.append(failure)
            suspects = context.behind(failure.fact.names if failure.fact else names_in(*sides))
        for place, name in enumerate(options):
            for k, (_, price) in enumerate(options[name] if name in suspects and not choice[place] else []):
                if (other := (*choice[:place], k, *choice[place + 1 :])) not in seen:
                    seen.add(other)
                    heappush(waiting, (cost + price, other))
    raise max(failures, key=lambda failure: (failure.progress, not failure.is_misfit))


def _options(name: str, context: Context, habits: Habits) -> list[tuple[Sort, int]]:
    """Each with the price of choosing it."""
    if stated := context.sort(name):
        return [(stated, 0)]
    letter = letter_of(name)
    is_array = name in habits.arrays
    if context.qualities(name) & _OF_MATRICES:
        return [("matrix", 0)]
    options: list[tuple[Sort, int]]
    if re.match("[A-Za-z]{2}", name) and not is_array:
        options = [("scalar", 0), ("vector", 2), ("matrix", 2)]  # a word, such as RSS
    elif letter.isupper():
        options = [("matrix", 0), ("vector", 3), ("scalar", 3)]
    elif is_array or letter in _USUALLY_VECTORS or (letter.isascii() and letter not in _USUALLY_SCALARS):
        options = [("vector", 0), ("scalar", 1), ("matrix", 4)]
    else:
        options = [("scalar", 0), ("vector", 1), ("matrix", 4)]
    if hint := context.last(facts.Shape, name):
        options = [(hint.sort, 0), *((sort, price + 2) for sort, price in options if sort != hint.sort)]
    return [each for each in options if each[0] != "scalar" or not is_array]


def _sizes_in(bearing: Sequence[Fact], sides: Sequence[Node]) -> Iterator[str]:
    """The names that count something: limits of sums, subscripts, sizes of identities, and exponents."""
    trees = [*sides, *(each.value for each in bearing if isinstance(each, Definition))]
    trees += [each.chain for each in bearing if isinstance(each, Hypothesis)]
    for part in (part for tree in trees for part in syntax.parts(tree)):
        match part:
            case syntax.Summation(_, upper) if upper:
                yield from names_in(upper)
            case syntax.Clause():
                yield from names_in(part)
            case syntax.Call("eye" | "ones", arguments):
                yield from names_in(*arguments)
            case syntax.Subscripted(base, places) if not isinstance(
                base, syntax.Call
            ) or base.function not in ("norm", "inner"):
                yield from names_in(*places)
            case syntax.Power(_, exponent):
                yield from names_in(exponent) & set(_COUNTS)
