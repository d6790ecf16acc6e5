"""The numbers of each topic, built from its answers. A draw that is too easy or too hard gives None.

Sheets already handed out depend on every draw and bound here, so different numbers need a new topic.
All entries are small integers, real or complex, on which numpy's arithmetic is exact.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from math import gcd
from typing import Any, NamedTuple, TypeVar

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.course.sheets.seeds import Draws

T = TypeVar("T")


class Planted(NamedTuple):
    """S, G, the eigenvalues of SG in the order of a frame, its axes as rows, and a point to ask about."""

    covariance: Array
    form: Array
    eigenvalues: Any
    axes: Array
    point: Array


def first_fit(attempt: Callable[[Draws], T | None], draws: Draws) -> T:
    while (found := attempt(draws)) is None:
        pass
    return found


def covariance(draws: Draws) -> tuple[Array, Array] | None:
    """The mean, and four samples' deviations from it, such that S has integer entries."""
    mean, columns = np.array([draws.between(4, 9) for _ in range(2)]), list[list[int]]()
    while len(columns) < 2:
        column = draws.nonzero(4, 3)
        column.append(-sum(column))
        if 0 < abs(column[-1]) <= 4 and sum(y * y for y in column) % 3 == 0:
            columns.append(column)
    deviations = np.array(columns).T
    (a, b), (_, c) = deviations.T @ deviations
    is_varied = len({*map(tuple, deviations)}) == 4 and mean[0] != mean[1] and a != c
    return (mean, deviations) if is_varied and b and b % 3 == 0 and b * b < a * c else None


def euclidean(draws: Draws) -> Planted | None:
    found = _plane(np.eye(2, dtype=int), _direction(draws, 4), draws.between(2, 30), draws.between(1, 6))
    point = np.array(draws.nonzero(5, 2))
    is_fit = _is_fit(found, 40) and found.axes[0] @ found.axes[0] in (5, 10, 13, 17)
    return found._replace(point=point) if is_fit and _is_generic(point, found) else None


def projection(draws: Draws) -> tuple[Planted, Array, tuple[int, ...]] | None:
    """S = aI + b·uuᵀ + c·vvᵀ for orthogonal u and v; the mean; and the order in which to show the axes."""
    axes = np.array(draws.choice(_orthogonal_triples()))
    least, weights = draws.between(1, 6), np.array([draws.between(1, 3), draws.between(1, 3), 0])
    matrix, lengths = least * np.eye(3, dtype=int) + axes.T * weights @ axes, (axes * axes).sum(1)
    eigenvalues = least + weights * lengths
    if not eigenvalues[1] < eigenvalues[0] <= 24 or not matrix.all():
        return None
    if eigenvalues[1:].sum() in (eigenvalues[0], lengths[1:].sum()):  # a wrong method would give the loss
        return None
    mean, steps = np.array(draws.nonzero(4, 3)), [*draws.nonzero(2, 1), *draws.nonzero(1, 2)]
    point, order = mean + steps @ axes, draws.choice([*permutations(range(3))])
    if _size(point) > 9 or not mean @ axes[0] or not (axes[1:] @ mean).any():
        return None
    return Planted(matrix, np.eye(3, dtype=int), eigenvalues, axes, point), mean, order


def inner_product(draws: Draws) -> Planted | None:
    g, k, [h] = draws.between(1, 6), draws.between(1, 6), draws.nonzero(3, 1)
    a, b = draws.between(1, 4), draws.between(1, 4)
    if not 2 <= a * (g * k - h * h) < 40:
        return None
    found = _plane(np.array([[g, h], [h, k]]), _direction(draws, 3), a, b)
    if not _is_fit(found, 40) or _size(found.covariance) > 15 or not found.axes[0] @ found.axes[1]:
        return None
    return _with_point(found, draws) if found.covariance.trace() != sum(found.eigenvalues) else None


def standardization(draws: Draws) -> Planted | None:
    """The axes are (σ₁, ±σ₂), and the eigenvalues 1 ± ρ."""
    a, b = draws.between(2, 12), draws.between(2, 12)
    size, sign = Fraction(draws.between(1, 5), draws.between(3, 6)), draws.choice([1, -1])
    if a == b or size >= 1 or size.denominator < 3 or (size * a * b).denominator > 1:
        return None
    coupling, form = int(sign * size * a * b), np.diag(np.array([Fraction(1, a * a), Fraction(1, b * b)]))
    axes = np.array([_primitive(np.array([a, side * b])) for side in (sign, -sign)])
    matrix = np.array([[a * a, coupling], [coupling, b * b]])
    found = Planted(matrix, form, (1 + size, 1 - size), axes, axes[0])
    return _with_point(found, draws, 20) if _size(axes) <= 6 else None


def complex_data(draws: Draws) -> Planted | None:
    real, (x, y) = draws.between(1, 3), draws.nonzero(2, 2)
    axis = np.array([real, complex(x, y)][:: draws.choice([1, -1])])
    found = _plane(np.eye(2, dtype=int), axis, draws.between(2, 24), draws.between(1, 4))
    point = np.array([draws.between(1, 3), complex(*draws.nonzero(2, 2))])
    is_fit = _is_fit(found, 30) and gcd(real, x, y) == 1 and _is_generic(point, found)
    is_telling = _square(np.vdot(axis, point)) not in (_square(axis @ point), np.vdot(axis, axis))
    return found._replace(point=point) if is_fit and is_telling else None


def boost(draws: Draws) -> Planted | None:
    """The space axis is (q, p), for the velocity p/q."""
    p, q = draws.choice([(1, 2), (1, 3), (2, 3), (1, 4), (3, 4)])
    axis = np.array([q, draws.choice([p, -p])])
    found = _plane(np.diag([1, -1]), axis, draws.between(2, 20), draws.between(1, 8))
    (space, time), point = found.eigenvalues, np.array(draws.nonzero(5, 2))
    is_fit = 2 <= space <= 20 and space != -time and _size(found.covariance) <= 40
    is_generic = _is_generic(point, found) and abs(point[0]) != abs(point[1])
    return found._replace(point=point) if is_fit and is_generic else None


def signature(draws: Draws) -> tuple[Array, Array] | None:
    """G = Aᵀ diag(d) A for a unit triangular A. Its diagonal is positive, and so gives nothing away."""
    pivots = np.array([draws.between(1, 3), *draws.nonzero(3, 1), draws.between(-3, 3)])
    a, b, c = draws.nonzero(3, 3)
    steps = np.array([[1, a, b], [0, 1, c], [0, 0, 1]])
    form = steps.T * pivots @ steps
    is_fit = pivots.min() < 0 < form.diagonal().min() and form.all() and _size(form) <= 15
    return (pivots, steps) if is_fit else None


def degenerate(draws: Draws) -> Planted | None:
    row = _direction(draws, 3)
    form = draws.between(1, 2) * np.outer(row, row)
    found = _plane(form, _direction(draws, 3), draws.between(1, 5), draws.between(1, 5))
    operator = found.covariance @ form
    is_fit = 4 <= found.eigenvalues[0] <= 40 and _size(found.covariance) <= 25 and _size(operator) <= 40
    if not is_fit or not found.covariance.all() or not found.axes[0] @ found.axes[1]:
        return None
    return _with_point(found, draws)


def polynomial_kernel(draws: Draws) -> tuple[Planted, tuple[int, int]] | None:
    """On the coefficients of 1 and t, the L² form of the interval is Gᵢⱼ = ∫ tⁱ tʲ dt."""
    start, end = draws.choice([(0, 1), (-1, 0), (0, 2), (-2, 0), (0, 3), (-3, 0), (-1, 2), (-2, 1)])
    moments = [6 * (end**power - start**power) // power for power in (1, 2, 3)]
    common = gcd(*moments)
    (g, h, k), unit = (moment // common for moment in moments), Fraction(common, 6)
    (x, y), a, b = draws.choice(_directions(4)), draws.between(1, 12), draws.between(1, 9)
    second = unit * a * (g * k - h * h)
    first = second + unit * b * (g * x * x + 2 * h * x * y + k * y * y)
    if first.denominator > 1 or second.denominator > 1 or not 6 <= first <= 40:
        return None
    found = _plane(np.array([[g, h], [h, k]]), np.array([x, y]), a, b)
    if not _is_plain(found, 80) or _size(found.covariance) > 40 or not found.axes[0] @ found.axes[1]:
        return None
    found = found._replace(form=unit * found.form.astype(object), eigenvalues=(first, second))
    return _with_point(found, draws), (start, end)


def _plane(form: Array, axis: Array, a: int, b: int) -> Planted:
    """S = a·adj G + b·vvᴴ makes SG = a·det G·I + b·v⟨v, ·⟩. So its axes are v and what is orthogonal to v."""
    (g, h), (_, k) = form
    matrix = a * np.array([[k, -h], [-h, g]]) + b * np.outer(axis, axis.conj())
    lowered, second = axis.conj() @ form, a * (g * k - h * h)
    axes = np.array([axis, _primitive(np.array([lowered[1], -lowered[0]]))])
    return Planted(matrix, form, (second + b * int((lowered @ axis).real), second), axes, axis)


def _is_fit(found: Planted, most: int) -> bool:
    return bool(found.eigenvalues[1] >= 2 and 10 <= found.eigenvalues[0] <= most and _is_plain(found, most))


def _is_plain(found: Planted, most: int) -> bool:
    """No zero gives an axis away, and no entry is large."""
    operator = found.covariance @ found.form
    has_zero = not (found.covariance.all() and operator.all() and found.axes.all())
    return not has_zero and _size(operator) <= most and _size(found.axes) <= 5


def _with_point(found: Planted, draws: Draws, most: int = 12) -> Planted:
    """With integer coordinates along the axes, so that its projection is an integer vector."""
    points = np.array([*product([-3, -2, -1, 1, 2, 3], repeat=2)]) @ found.axes
    return found._replace(point=draws.choice([*points[points.all(1) & (abs(points).max(1) <= most)]]))


def _is_generic(point: Array, found: Planted) -> bool:
    """Its two scores are not 0, and differ in size."""
    first, second = map(_square, found.axes.conj() @ found.form @ point)
    return bool(first and second and first != second)


def _direction(draws: Draws, most: int) -> Array:
    return np.array(draws.choice(_directions(most)))


@cache
def _directions(most: int) -> list[tuple[int, int]]:
    return [(x, y) for x in range(1, most + 1) for y in range(-most, most + 1) if y and gcd(x, y) == 1]


@cache
def _orthogonal_triples() -> list[tuple[Array, Array, Array]]:
    """With entries of size at most 2, and no 0 in the first vector."""
    every = map(np.array, product(range(-2, 3), repeat=3))
    lines = [v for v in every if v.any() and (v == _primitive(v)).all()]
    pairs = ((u, v) for u, v in product(lines, repeat=2) if u.all() and not u @ v)
    return [(u, v, w) for u, v in pairs for w in lines if not u @ w and not v @ w]


def _primitive(vector: Array) -> Array:
    """A real vector in lowest terms, with its first entry that is not 0 positive."""
    if np.iscomplexobj(vector) or not vector.any():
        return vector
    lowest: Array = vector // gcd(*vector) * np.sign(vector[vector != 0][0])
    return lowest


def _square(number: Any) -> Any:
    return number.real**2 + number.imag**2


def _size(entries: Array) -> Any:
    return max(abs(entries.real).max(), abs(entries.imag).max())
