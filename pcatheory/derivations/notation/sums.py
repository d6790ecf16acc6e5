"""Sums, and the conditions on indices that stand below a sum or after `for`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pcatheory.derivations import limits
from pcatheory.derivations.constructions.ranges import all_of, compared, size_up_to, summed
from pcatheory.derivations.notation.letters import Letter
from pcatheory.derivations.notation.reader import Reader
from pcatheory.derivations.notation.scope import at
from pcatheory.derivations.notation.subscripts import fixed, is_letter, located, running, word_node
from pcatheory.derivations.terms.operations import Term
from pcatheory.derivations.terms.shapes import Index
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.source import NotationError

_MIRRORED = {"=": "=", "!=": "!=", "<": ">", "<=": ">=", ">=": "<=", ">": "<"}


@dataclass(frozen=True)
class Comparison:
    left: syntax.Node
    sign: str
    right: syntax.Node


@dataclass
class Conditions:
    """`listed` are the letters that stand alone or have a range, and `chains` the operands of each i < j."""

    listed: list[syntax.Name]
    chains: list[list[syntax.Node]]
    comparisons: list[Comparison]


def conditions_in(clause: syntax.Clause, *, is_sum: bool = False) -> Conditions:
    """As on the page, i, j <= k says it of both letters. Below a sum, i = 1 is where i starts."""
    if len(clause.conditions) > limits.MOST_INDICES + limits.MOST_CONDITIONS:
        message = (
            f"the limit is {limits.MOST_INDICES} indices and {limits.MOST_CONDITIONS} conditions at once."
        )
        raise NotationError(message, clause.span)
    found, bare = Conditions([], [], []), list[syntax.Name]()
    for item in _items(clause):
        if isinstance(item, syntax.Range):
            letter, own = item.letter, [(">=", item.start), ("<=", item.stop)]
        elif isinstance(item, syntax.Chain) and is_sum and [each.relation for each in item.links] == ["="]:
            letter, own = _letter(item.start), [(">=", item.end)]
        elif isinstance(item, syntax.Chain):
            _add_chain(item, bare, found, is_last=item is clause.conditions[-1])
            bare = []
            continue
        else:
            bare.append(_letter(item))
            found.listed.append(bare[-1])
            continue
        found.listed.append(_letter(letter))
        sharing = [] if any(_mentions(end, bare) for _, end in own) else bare
        found.comparisons += [Comparison(each, *pair) for each in (*sharing, letter) for pair in own]
        bare = []
    return found


def _items(clause: syntax.Clause) -> Iterator[syntax.Node]:
    for item in clause.conditions:
        if isinstance(item, syntax.Packed):
            yield from (word_node(letter, item) for letter in item.text)
        else:
            yield item


def _letter(node: syntax.Node) -> syntax.Name:
    if not isinstance(node, syntax.Name) or not is_letter(node):
        raise NotationError("an index is one letter, as in sum_i or `for i = 1..n`.", node.span)
    return node


def _mentions(node: syntax.Node, letters: Sequence[syntax.Name]) -> bool:
    return any(part in letters for part in (node.terms if isinstance(node, syntax.Sum) else [node]))


def _add_chain(chain: syntax.Chain, bare: list[syntax.Name], found: Conditions, *, is_last: bool) -> None:
    operands = [chain.start, *(link.right for link in chain.links)]
    if len(operands) == 2 and not is_last and not is_letter(chain.start):
        message = "it is unclear which letters this limit is for. Start each condition with its own letter."
        raise NotationError(message, chain.span)
    found.chains.append(operands)
    for (left, right), link in zip(pairwise(operands), chain.links, strict=True):
        found.comparisons.append(Comparison(left, link.relation, right))
    if bare and not any(_mentions(operand, bare) for operand in operands):
        if len(operands) > 2 or not is_letter(chain.start):
            raise NotationError(
                "it is unclear which letters this is for. Give each its own limits.", chain.span
            )
        found.comparisons += [Comparison(each, chain.links[0].relation, chain.end) for each in bare]


def offer_upper_limits(read: Reader, comparisons: Sequence[Comparison]) -> None:
    """An index that is the subscript of nothing runs up to its upper limit."""
    for each in comparisons:
        low, high = (each.left, each.right) if each.sign in ("<", "<=") else (each.right, each.left)
        if each.sign in ("=", "!=") or not isinstance(low, syntax.Name):
            continue
        letter = running(read, low)
        if letter and not running(read, high):
            read.letters.upper_limits.setdefault(letter, size_up_to(fixed(read, high)))


def condition(read: Reader, comparisons: Sequence[Comparison]) -> Term | None:
    return all_of(_compared(read, each) for each in comparisons)


def _compared(read: Reader, comparison: Comparison) -> Term | None:
    left, sign, right = comparison.left, comparison.sign, comparison.right
    letter, other = running(read, left), running(read, right)
    if not letter or (other in read.letters.sizes and letter not in read.letters.sizes):
        letter, left, sign, right = other, right, _MIRRORED[sign], left
    if not letter:
        message = "there is no index in this condition. A condition on dimensions goes in an `assume`."
        raise NotationError(message, (right.span[0], left.span[1]))
    size = read.letters.size(letter, left)
    shift = located(read, left, size).offset
    with at(right):
        return compared(Index(size, letter.name), sign, located(read, right, size).shifted(-shift))


def summation(read: Reader, node: syntax.Summation) -> Term:
    found, now = conditions_in(node.clause, is_sum=True), read.letters.now
    names = [name.text for name in found.listed]
    if len(set(names)) < len(names):
        raise NotationError("this sum has one index twice.", node.clause.span)
    for operands in found.chains:
        names += _summed_in(read, operands, names, node.clause)
    comparisons = found.comparisons + _upper_limits(node, names)
    letters = [Letter(name, node.clause.span) for name in names]
    now.summed.update(names)
    with read.letters.binding(letters, node.clause):
        offer_upper_limits(read, comparisons)
        now.used.difference_update(letters)
        body = read(node.body)
        read.letters.unused |= now.presumed.intersection(letters) - now.used
        where = condition(read, comparisons)
    indices = [Index(read.letters.size(letter, node.clause), letter.name) for letter in letters]
    return summed(indices, where, body)


def _upper_limits(node: syntax.Summation, names: list[str]) -> list[Comparison]:
    if node.upper_limit:
        return [Comparison(word_node(name, node.clause), "<=", node.upper_limit) for name in names]
    if any(
        isinstance(each, syntax.Chain) and each.links[0].relation == "=" for each in node.clause.conditions
    ):
        raise NotationError("this sum needs an upper limit, as in sum_{i=1}^n.", node.clause.span)
    return []


def _summed_in(
    read: Reader, operands: list[syntax.Node], taken: list[str], below: syntax.Clause
) -> list[str]:
    """Which further letters of i < j the sum runs over: those that mean nothing outside it.

    If each means something there, it is the first, or the middle one of k < i <= n.
    """
    letters = read.letters
    names = list(dict.fromkeys(_letter(each).text for each in operands if is_letter(each)))
    if not names:
        raise NotationError("there is no index in this condition.", below.span)
    indices = [name for name in names if letters.bound(name) or not read.scope.declares(name)]
    adds_condition = not set(names).isdisjoint(taken)
    candidates = [name for name in (names[:1] if adds_condition else names) if name in indices]
    new = [Letter(name, below.span) for name in candidates if name not in taken and not letters.bound(name)]
    fresh = list(filter(letters.may_be_summed, new))
    if len(indices) > 1 or adds_condition:
        letters.now.presumed.update(fresh)
    own = [letter.name for letter in fresh]
    if adds_condition and not own:
        return []
    is_plain = own == names[:1] and not adds_condition
    own = own or [names[1] if len(names) > 2 else names[0]]
    if len(names) > 1 and not is_plain:
        read.caution(f"the sum with {read.quote(below).strip('_{}')} runs over {' and '.join(taken + own)}")
    return own
