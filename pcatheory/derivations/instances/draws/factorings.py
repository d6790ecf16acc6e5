"""Hypotheses such as XᵀX = V Λ Vᵀ, which take a formula apart.

Solving one for X is hard. It is easier to plant an X whose formula has exact factors, and to offer those.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.derivations.claims import Relation
from pcatheory.derivations.instances.arrays import exactly, identity
from pcatheory.derivations.instances.draws.factors import eigendecomposition, singular_value_decomposition
from pcatheory.derivations.instances.draws.kinds import Draws
from pcatheory.derivations.terms.operations import Conjugate, Product, Symbol, Term, Transpose, Variable


class Factoring(NamedTuple):
    """matrix = left · middle · rightᴴ, where the outer two are isometries."""

    matrix: Term
    left: Variable
    middle: Term
    right: Variable

    @property
    def variables(self) -> frozenset[Variable]:
        return self.middle.variables | {self.left, self.right}


def factorings_in(hypotheses: Sequence[Relation]) -> list[Factoring]:
    """An SVD comes before an eigendecomposition, which may share its V."""
    found = (factoring for each in hypotheses for factoring in _factoring(each))
    return sorted(found, key=lambda each: each.left is each.right)


def _factoring(hypothesis: Relation) -> Iterator[Factoring]:
    matrix = hypothesis.left
    if hypothesis.sign != "=" or hypothesis.difference.indices or isinstance(matrix, Symbol):
        return
    match hypothesis.right:
        case Product(Product(Symbol(left), middle), Transpose(Symbol(right) | Conjugate(Symbol(right)))):
            factoring = Factoring(matrix, left, middle, right)
            is_plain = all(each.is_isometry and not each.argument for each in (left, right))
            is_plain &= not any(
                each.decomposition for each in factoring.variables
            )  # those are drawn together
            if is_plain and left.shape[1] == right.shape[1] and not matrix.variables & factoring.variables:
                yield factoring


def offer(draw: Draws, factoring: Factoring, offers: dict[Variable, Array]) -> None:
    """Adds to the `offers`. The hypothesis fixes no order or signs of the factors, so those vary."""
    numbers, random = draw.numbers, draw.random
    matrix, count = (
        exactly(draw.instance(factoring.matrix, {})),
        draw.instance.size_of(factoring.left.shape[1]),
    )
    is_shuffled = random.random() < 0.25
    order = random.sample(range(count), count) if is_shuffled else list(range(count))
    if factoring.left is factoring.right:
        if factoring.left not in offers:
            offers[factoring.left] = eigendecomposition(draw, matrix)[0][:, order]
    else:
        left, _, right = singular_value_decomposition(draw, matrix, count)
        signs = identity(count) * np.array(random.choices((1, -1) if is_shuffled else (1,), k=count))
        offers.setdefault(factoring.left, numbers.product(left[:, order], signs))
        offers.setdefault(factoring.right, right[:, order])
    middle = numbers.product(numbers.adjoint(offers[factoring.left]), matrix, offers[factoring.right])
    for declared in factoring.middle.variables:  # the matrix itself, or the numbers on its diagonal
        shape = draw.instance.sizes_of(declared.ranges + declared.shape)
        for value in (middle, middle.diagonal()):
            if value.size == np.prod(shape):
                offers.setdefault(declared, value.reshape(shape).copy())
