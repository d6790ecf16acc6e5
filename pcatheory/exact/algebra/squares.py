"""Whether a scalar is the square of another in the same field."""

from collections.abc import Sequence

from flint import fmpq
from flint.utils.flint_exceptions import DomainError

from pcatheory.exact.algebra.scalars import Generator, Number, Scalar, coefficients


def root_in_field(square: Scalar, roots: Sequence[Generator]) -> Scalar | None:
    """One of its two square roots, or None. `roots` are the field's own square roots, the latest first.

    If a + b√r = (u + w√r)², then a² − b²r is the square of n = u² − w²r. So u² = (a ± n)/2 and w = b/2u.
    """
    if not roots or not square:
        return _root_without_relations(square)
    latest, *earlier = roots
    a, b = (*coefficients(square, latest), 0)[:2]
    if not b:
        if u := root_in_field(a, earlier):
            return u
        w = root_in_field(a * latest.power, earlier)
        return w * latest.scalar / latest.power if w else None
    if n := root_in_field(a * a - b * b * latest.power, earlier):
        for sign in (1, -1):
            if u := root_in_field((a + sign * n) / 2, earlier):
                return u + b / (2 * u) * latest.scalar
    return None


def _root_without_relations(square: Scalar) -> Scalar | None:
    if not isinstance(square, Number):
        is_square = square.p.is_square() and square.q.is_square()
        return fmpq(square.p.isqrt(), square.q.isqrt()) if is_square else None
    try:
        return square.ring.fraction(square.top.sqrt(), square.bottom.sqrt())
    except DomainError:
        return None
