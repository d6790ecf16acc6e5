"""The steps from the operator C to its eigenspaces, or to the reason why they do not fill the space."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pcatheory._support.containers import Array, each
from pcatheory._support.text import superscript
from pcatheory.core.linear import identity
from pcatheory.exact.internal import is_constant, is_deferred, product
from pcatheory.explanation import values
from pcatheory.explanation.document import Block, formula, listed, prose
from pcatheory.explanation.values import matrix, numbered, polynomial, with_decimals
from pcatheory.explanation.work import Eigenvalue, Work


def characteristic(work: Work) -> Iterator[Block]:
    operator, zeros = work.operator, work.dimension - work.operator.rank
    yield prose("The eigenvalues are the roots of this polynomial. They are real for every form.")
    rule = " = λ² − (tr C) λ + det C" if work.dimension == 2 else ""
    yield formula(f"det(λI − C){rule} = {{}}", polynomial(operator.polynomial))
    factors = [formula("({})" + _power(count), polynomial(part)) for part, count in operator.factors]
    if operator.rank and (zeros or operator.rank > len(operator.factors[0][0]) - 1):
        zero_roots = f"λ{_power(zeros)} " if zeros else ""
        yield formula(f"det(λI − C) = {zero_roots}{{}}", listed(factors, " "))
    degrees = {len(part) - 1 for part, _ in operator.factors}
    if 2 in degrees:
        yield prose("The quadratic formula solves a factor of degree 2.")
    if max(degrees, default=0) > 2:
        yield prose(
            f"A factor of degree {max(degrees)} remains, which does not split over the field of the entries. "
            "It defines its roots exactly, and we write their decimals."
        )
    if work.frame is not None:
        yield prose("We number the roots in the order that the axes will have.")
        for found in work.eigenvalues:
            yield formula(f"{names('λ', found.places, ' = ')} = {{}}", with_decimals(found.value))


def _power(exponent: int) -> str:
    return superscript(exponent) if exponent > 1 else ""


def names(letter: str, places: list[int], between: str = ", ") -> str:
    return between.join(numbered(letter, place) for place in places)


def existence(work: Work) -> Iterator[Block]:
    """Only an indefinite form with a singular covariance can fail."""
    rank, roots = work.operator.range.shape[1], work.operator.rank
    yield prose(
        "With an indefinite form, $C$ may have too few eigenvectors, though only for the eigenvalue 0. There "
        "are enough just when $rank S G = rank S G S$, which is the number of roots that are not 0."
    )
    yield formula("rank S G = {};  rank S G S = {}", rank, roots)
    if work.failure is None:
        yield prose("The ranks agree, so an orthogonal eigenbasis exists.")
        return
    yield prose(
        "The ranks differ. The root 0 has multiplicity {}, but its eigenspace has dimension {}. So there is "
        "no eigenbasis, and these data have no principal axes for this form.",
        work.dimension - roots,
        work.dimension - rank,
    )


def failure(work: Work) -> Iterator[Block]:
    assert work.failure is not None
    lowered = work.operator.matrix
    witness = each(work.arithmetic.read_entry, np.array(work.failure.witness))
    rows, pivots = work.arithmetic.row_reduce(np.column_stack([lowered, witness]))
    source = work.arithmetic.zeros(work.dimension)
    source[pivots] = rows[:, -1]
    yield prose("The span of the data touches the light cone along a vector $w$ that is not in the kernel.")
    yield formula("w = {};  G w = {}", matrix(witness), matrix(_applied(work.form.matrix, witness)))
    yield prose("It is orthogonal to all of the span, itself included, and it ends a Jordan chain.")
    yield formula(
        "u = {};  C u = w;  C w = {};  ⟨w, w⟩ = {}",
        matrix(source),
        matrix(_applied(lowered, witness)),
        values.value(work.form.norms(witness[:, None])[0]),
    )
    yield prose(
        "So $C² u = 0$ although $C u ≠ 0$, which no diagonal matrix allows. No frame leaves space "
        "uncorrelated with time. Add an event that is not orthogonal to $w$, or use another form."
        + work.arithmetic.caveat
    )
    yield from provisos(work.arithmetic.settle())


def provisos(needed: Any) -> Iterator[Block]:
    if needed:
        yield prose("All of this holds provided that:")
        yield from (formula("{}", condition) for condition in needed)


def _applied(operator: Array, vector: Array) -> Array:
    return product(operator, vector[:, None])[:, 0]


def eigenspaces(work: Work) -> Iterator[Block]:
    yield prose("For each eigenvalue, solve $(C − λI) v = 0$. Any multiple of a solution would do as well.")
    if any(is_deferred(found.value) for found in work.eigenvalues):
        yield from _for_every_root(work)
    for found in work.eigenvalues:
        if not is_deferred(found.value):
            yield from _elimination(work, found)
        count = len(found.places)
        if count > 1:
            yield prose(f"The solutions for ${numbered('λ', found.places[0])}$ have this basis.")
        yield values.columns("u" if count > 1 else "v", found.places, basis_of(work, found))


def basis_of(work: Work, found: Eigenvalue) -> Array:
    """As the algorithm had it before it orthogonalized. A single vector is scaled as in the result."""
    if len(found.places) == 1:
        return work.directions[:, found.places]
    if found.in_spectrum is not None:
        return work.operator.eigenvectors([found.in_spectrum])
    return np.hstack([work.operator.null_space(work.dimension), work.form.kernel])


def _elimination(work: Work, found: Eigenvalue) -> Iterator[Block]:
    """With symbols, reducing would divide by what may be 0."""
    name = numbered("λ", found.places[0])
    shifted = work.operator.matrix - identity(work.dimension, work.arithmetic) * found.value
    words = f"For ${name} = {{}}$:"
    if not shifted.any():
        yield prose(words + " the matrix is 0, so every vector solves it.", values.value(found.value))
    elif not all(map(is_constant, shifted.flat)):
        yield prose(f"For ${name}$:")
        yield formula(f"C − {name} I = {{}}", matrix(shifted))
    else:
        yield prose(words, values.value(found.value))
        reduced = work.arithmetic.row_reduce(shifted)[0]
        yield formula(f"C − {name} I = {{}}", matrix(shifted))
        yield prose("Row reduction leaves the equations $R v = 0$.")
        yield formula("R = {}", matrix(reduced))


def _for_every_root(work: Work) -> Iterator[Block]:
    for place, (part, count) in enumerate(work.operator.factors):
        if len(part) > 3:
            yield prose("One calculation serves all the roots of a factor.")
            yield formula("f(λ) = {}", polynomial(part))
            yield prose("Where $f(λ) = 0$, the vector with these entries is a solution.")
            for row, entry in enumerate(work.operator.vectors_of(place)[:, 0]):
                yield formula(numbered("p", row) + "(λ) = {}", polynomial(entry.polynomial))
            if count == 1:
                yield prose("Put in each root. We scale each vector to unit length at once.")
            else:
                yield prose("Put in each root.")
