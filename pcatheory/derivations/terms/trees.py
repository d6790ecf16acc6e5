"""Walking through terms, and building one from another."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from itertools import count
from typing import Any

from pcatheory.derivations.terms.node import Node
from pcatheory.derivations.terms.operations import Summation, Term, Variable
from pcatheory.derivations.terms.shapes import Dimension, Index, Subscript, require


def subterms(*terms: Term) -> list[Term]:
    """Each once, though definitions share them."""
    found, waiting = dict.fromkeys(terms), list(terms)
    while waiting:
        new = [argument for argument in waiting.pop().arguments if argument not in found]
        found.update(dict.fromkeys(new))
        waiting += new
    return list(found)


def in_order(variables: Iterable[Variable]) -> list[Variable]:
    return sorted(variables, key=lambda declared: declared.place)


def fresh_index(size: Dimension, taken: Collection[Subscript], name: str = "i") -> Index:
    """One that shares its name with none of those that are taken."""
    names = {str(each) for each in taken}
    return next(Index(size, new) for primes in count() if (new := name + "′" * primes) not in names)


def rebuilt(term: Term, image: Callable[[Term], Term], renaming: Mapping[Any, Subscript] = {}) -> Term:
    """The same operation on the images of its arguments, with its own subscripts renamed."""

    def changed(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(changed, value))
        return image(value) if isinstance(value, Node) else renaming.get(value, value)  # type: ignore[arg-type]

    old = [getattr(term, name) for name in term.__match_args__]
    new = list(map(changed, old))
    return term if new == old else type(term)(*new)


def replaced(term: Term, replacements: Mapping[Term, Term]) -> Term:
    """With these very objects replaced, from the outside in."""
    require(all(old.shape == new.shape for old, new in replacements.items()))

    @cache
    def image(part: Term) -> Term:
        return replacements[part] if part in replacements else rebuilt(part, image)

    return image(term)


def renamed(term: Term, renaming: Mapping[Index, Subscript]) -> Term:
    """With its free indices replaced, all at once. A sum that would capture one gets a new index."""
    require(all(old.size == new.size for old, new in renaming.items()))

    @cache
    def image(part: Term) -> Term:
        active = {old: new for old, new in renaming.items() if old in part.indices}
        if not active:
            return part
        if not isinstance(part, Summation):
            return rebuilt(part, image, active)
        index = part.index
        if index in active.values():
            index = fresh_index(index.size, [*part.indices, *active.values()], index.name)
        return Summation(index, renamed(part.body, {**active, part.index: index}))

    return image(term)
