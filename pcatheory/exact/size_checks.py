"""Measuring an input against the exact layer's limits."""

from math import lcm, log10, prod

from flint import fmpq

from pcatheory._support.containers import Array
from pcatheory._support.entries import Entries
from pcatheory.exact import limits
from pcatheory.exact.algebra.deferred import Deferred, normal_form
from pcatheory.exact.algebra.generators import IMAGINARY
from pcatheory.exact.algebra.scalars import Number, Scalar, generators_in, generators_of
from pcatheory.exact.output.expressions import require_short, symbolic_terms


def check_shape(given: Entries) -> None:
    """Before any entry is read."""
    limits.require(given.values.size, limits.MOST_ENTRIES, f"the number of entries in {given.name}")
    if given.values.ndim == 2:
        limits.require(
            given.values.shape[1], limits.MOST_COORDINATES, f"the number of columns in {given.name}"
        )
    if given.values.dtype.kind == "c" and given.values.imag.any():
        _check_irrational(given)


def check_entries(distinct: Array, given: Entries) -> None:
    if any(isinstance(scalar, Number) for scalar in distinct.flat):
        _check_irrational(given)
    digits = _digits(distinct)
    limits.require(digits, limits.MOST_DIGITS, f"the number of digits in an entry of {given.name}")
    limits.require(
        digits * given.values.size, limits.MOST_DIGITS_IN_ALL, f"the number of digits in {given.name}"
    )


def check_work(matrix: Array) -> None:
    """Before a square matrix is solved or inverted. A surd of degree d makes it d times as large."""
    size = len(matrix)
    if field := generators_in(matrix.flat):
        limits.require(
            size, limits.MOST_IRRATIONAL_COORDINATES, "the number of coordinates with i, surds or symbols"
        )
        degree = prod(generator.degree or 1 for generator in field - {IMAGINARY})
        size *= min(degree, limits.MOST_FIELD_DEGREE)
        limits.require(size, limits.MOST_ROOT_DEGREE, "coordinates × the degree of the surds")
        size *= 2  # polynomials are slower than rationals, so they get a quarter of the limit
    limits.require(size**2 * _digits(matrix), limits.MOST_WORK, "coordinates² × digits")


def check_result(scalars: Array) -> None:
    """Before it is written out in sympy."""
    terms, remedy = 0, "Keep fewer axes, or use the frame's evalf()"
    for scalar in map(normal_form, sorted(scalars.flat, key=_origin)):  # axis by axis, so as to stop early
        terms += len(scalar.top) if isinstance(scalar, Number) else 0
        limits.require(terms, limits.MOST_TERMS_SHOWN, "the number of terms in this result so far", remedy)
    require_short(symbolic_terms(map(normal_form, scalars.flat)))


def _origin(scalar: Scalar) -> list[tuple[int, int]]:
    """The same for the entries of one axis, which share the costly part of their normal forms."""
    while isinstance(scalar, Deferred):
        scalar = next((x for x in scalar.operands if isinstance(x, Deferred)), scalar.operands[0])
    return [generator.rank for generator in generators_of(scalar)]


def complexity(scalars: Array) -> tuple[int, int]:
    """The most bits in any coefficient of these scalars, and the most terms in any that is not rational."""
    bits, terms = 0, 0
    for scalar in scalars.flat:
        if isinstance(scalar, Number):
            terms = max(terms, len(scalar.top) + limits.WEIGHT_OF_A_DENOMINATOR * (len(scalar.bottom) - 1))
            bits = max(bits, *map(fmpq.height_bits, scalar.top.coeffs()))
        else:
            bits = max(bits, scalar.height_bits())
    return bits, terms


def _check_irrational(given: Entries) -> None:
    kind = f"{given.name}, with i, surds or symbols,"
    limits.require(given.values.size, limits.MOST_IRRATIONAL_ENTRIES, f"the number of entries in {kind}")
    if given.values.ndim == 2:
        limits.require(
            given.values.shape[1], limits.MOST_IRRATIONAL_COORDINATES, f"the number of columns in {kind}"
        )


def _digits(scalars: Array) -> float:
    """About how many the largest has, once all are put over one denominator."""
    rationals = [c for x in scalars.flat for c in (x.top.coeffs() if isinstance(x, Number) else [x])]
    denominator = 1
    for other in {int(rational.denominator) for rational in rationals}:
        denominator = lcm(denominator, other)
        if log10(denominator) > limits.MOST_WORK / 10:  # far too long already, so stop multiplying
            return max(log10(denominator), limits.MOST_WORK + 1)
    return log10(denominator * max(1, int(max(map(abs, rationals), default=0))))
