"""Checking a claimed eigenbasis against the definition.

It multiplies scalars and takes their signs as the solver does, but on purpose shares no step of the
algorithm, so that a fault in one cannot hide in the other.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations, pairwise
from typing import Any, NamedTuple

import numpy as np
from flint import fmpq

from pcatheory._support.containers import Array, each
from pcatheory._support.errors import UndecidedError
from pcatheory.core.certificate import Certificate
from pcatheory.exact.algebra.deferred import conjugate, normal_form, real_part
from pcatheory.exact.algebra.generators import roots_in
from pcatheory.exact.algebra.matrices import product
from pcatheory.exact.algebra.scalars import Number, Scalar, is_constant
from pcatheory.exact.signs.facts import Facts

KINDS = ["space", "time", "kernel"]


class Axis(NamedTuple):
    eigenvalue: Scalar
    kind: str
    direction: Array


def certify(s: Array, g: Array, signature: Sequence[int], axes: Sequence[Axis], facts: Facts) -> Certificate:
    """Whether these are all the axes of PCA for the matrices S and G, in order."""
    values = [normal_form(axis.eigenvalue) for axis in axes]
    vectors = [each(normal_form, axis.direction)[:, None] for axis in axes]
    definite = cache(lambda: _definite_sign(g, facts))
    lowered = cache(lambda k: product(g, vectors[k]))
    support = [np.flatnonzero(row) for row in g]

    def is_eigenvector(k: int) -> bool:
        return not (product(s, lowered(k)) - vectors[k] * values[k]).any()

    def are_orthogonal(j: int, k: int) -> bool:
        inner = product(each(conjugate, vectors[j]).T, lowered(k))[0, 0]
        # Two roots of one polynomial are separate generators, which do not know that they differ.
        # So for them check (λ − μ)⟨u, v⟩ = 0. That λ ≠ μ is checked with the order.
        return not inner or (values[j] != values[k] and not inner * (values[j] - values[k]))

    def has_its_kind(k: int) -> bool:
        value, kind, v = axes[k]
        if kind == "kernel":
            return not lowered(k).any()
        norm = real_part(sum(conjugate(v[i]) * sum(g[i, row] * v[row]) for i, row in enumerate(support)))
        # With symbols the sign is far easier to see from G alone, or from λ⟨v, v⟩ = (Gv)ᴴS(Gv) ≥ 0.
        sign = 0 if is_constant(norm) else definite() or _sign(value, facts)
        return (sign or _sign(norm, facts)) == (1 if kind == "space" else -1)

    def is_in_order(j: int, k: int) -> bool:
        if axes[j].kind != axes[k].kind:
            return KINDS.index(axes[j].kind) < KINDS.index(axes[k].kind)
        # λ⟨v, v⟩ ≥ 0, so 0 is the last space eigenvalue and the first time one, whatever the symbols.
        last, other = (k, j) if axes[j].kind == "space" else (j, k)
        if not values[last] and not is_constant(values[other]):
            return True
        return bool(values[j] == values[k]) or _sign(axes[j].eigenvalue - axes[k].eigenvalue, facts) > 0

    every = range(len(axes))
    kinds = [axis.kind for axis in axes]
    roots = [roots_in(value) for value in values]
    firsts = _representatives(values, vectors)
    pairs = {(firsts[j], firsts[k], roots[j] == roots[k]): (j, k) for j, k in combinations(every, 2)}
    # Orthogonal vectors that are not light-like are independent, and independent of the kernel too.
    leads = [next(iter(np.flatnonzero(vectors[k])), None) for k in every if kinds[k] == "kernel"]
    return Certificate(
        {
            "S G v = λ v for each axis v": all(map(is_eigenvector, set(firsts))),
            "the axes are orthogonal for G": all(are_orthogonal(*pair) for pair in pairs.values()),
            "⟨v, v⟩ has the sign of its kind, and G v = 0 in the kernel": all(map(has_its_kind, every)),
            "the axes are a basis": len(axes) == len(g) and len(set(leads) - {None}) == len(leads),
            "the kinds add up to the signature": [*map(kinds.count, KINDS)] == [*signature],
            "the order is space, time, kernel, each by decreasing λ": all(
                is_in_order(*p) for p in pairwise(every)
            ),
        }
    )


def _representatives(values: Sequence[Scalar], vectors: Sequence[Array]) -> list[int]:
    """For each axis, the first that is ± the same polynomials in another root of the same polynomial.

    An equation that holds modulo that polynomial holds for all of its roots, so one check serves them all.
    """

    def pattern(scalar: Scalar, root: Any) -> Any:
        if not isinstance(scalar, Number):
            return scalar
        return [g.conjugates if g is root else g for g in scalar.ring.generators], scalar.top, scalar.bottom

    patterns: dict[int, Any] = {}
    firsts = []
    for k, (value, vector) in enumerate(zip(values, vectors, strict=True)):
        root = next(iter(roots_in(value)), None)
        lead = next((x.top.leading_coefficient() for x in vector.flat if isinstance(x, Number)), 1)
        mine = [pattern(scalar, root) for scalar in (value, *(vector if lead > 0 else -vector).flat)]
        firsts.append(next((j for j, other in patterns.items() if root and other == mine), k))
        patterns.setdefault(firsts[-1], mine)
    return firsts


def _sign(real: Scalar, facts: Facts) -> int:
    """0 if it is 0, and also if it cannot be told."""
    with suppress(UndecidedError):
        return facts.weak_sign(real)
    return 0


def _definite_sign(g: Array, facts: Facts) -> int:
    """1 or −1 if completing the squares shows that the form is semidefinite, and otherwise 0.

    Each square's coefficient is a ratio of two minors, whose signs are easier to see apart.
    """
    signs, previous = set(), fmpq(1)
    while len(pivots := np.flatnonzero(g.diagonal())):
        k = pivots[0]
        minor = g[k, k]
        signs.add(_sign(minor, facts) * _sign(previous, facts))
        g, previous = (g * minor - np.outer(g[:, k], g[k])) * (1 / previous), minor
    return signs.pop() if len(signs) == 1 and not g.any() else 0
