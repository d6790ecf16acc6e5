"""What follows from a fact that holds for every value of an index."""

import itertools
from collections.abc import Iterator

from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.proofs.algebra.knowledge import Knowledge
from pcatheory.derivations.proofs.algebra.lines import gap
from pcatheory.derivations.proofs.algebra.ring import ordered, summed
from pcatheory.derivations.proofs.positivity.evident import equal_to
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.idioms import delta
from pcatheory.derivations.terms.operations import Term, UnitVector, number
from pcatheory.derivations.terms.shapes import OUTCOMES, SCALAR, Index
from pcatheory.derivations.terms.trees import fresh_index, subterms


def sums(known: Knowledge, line: Inference) -> Iterator[Inference]:
    """The fact, summed into one about a number, a vector or a matrix."""
    term, indices = gap(line), ordered(known.value(line).indices)
    if not 0 < len(indices) <= 2 or (len(indices) == 2 and _depends_on_order(term)):
        return
    is_equation = line.statement.sign == "="
    summands = [term]
    if all(index.size != OUTCOMES for index in indices):
        if known.mentions(UnitVector):
            summands += _in_their_places(term, indices, is_equation)
        if not is_equation and len(indices) == 1 and known.goal.indices:  # the sum without one of its terms
            others = number(1) - delta(indices[0], fresh_index(indices[0].size, indices))
            summands.append(op.Scale(others * others, term))
    for summand in summands:
        whole = summed(indices, summand)
        if is_equation:
            yield known.consequence(whole, line)
        else:
            yield equal_to(known, known.term(known.expand(whole)), whole)


def _in_their_places(term: Term, indices: list[Index], is_equation: bool) -> Iterator[Term]:
    """As entries, columns or rows of one matrix. What is ≥ 0 stays so only on the diagonal."""
    first, last = UnitVector(indices[0]), UnitVector(indices[-1])
    if term.shape == SCALAR and (is_equation or len(indices) == 1):
        yield term * (first * last.transpose())
    if is_equation and len(indices) == 1:
        if term.shape[1] == 1:
            yield term * first.transpose()
        elif term.shape[0] == 1:
            yield first * term


def at_places(known: Knowledge, line: Inference) -> Iterator[Inference]:
    """An inequality that depends on the order of its indices, at the places that the text names."""
    indices, places = ordered(known.value(line).indices), sorted(known.places, key=repr)
    if line.statement.sign != ">=" or len(indices) > 2 or not _depends_on_order(gap(line)):
        return
    choices = [[index, *(place for place in places if place.size == index.size)] for index in indices]
    for chosen in itertools.product(*choices):
        if len(set(chosen)) == len(chosen) and list(chosen) != indices:
            yield known.renamed(line, dict(zip(indices, chosen, strict=True)))


def _depends_on_order(term: Term) -> bool:
    return any(isinstance(part, op.AtMost) for part in subterms(term))
