"""How large an exact problem may be. Each limit is checked before the work that it guards, or as it grows."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pcatheory._support.errors import TooLargeError

MOST_ENTRIES = 500_000
MOST_COORDINATES = 80
# Coordinates² × the digits of SG over one denominator. The time to solve grows with this.
MOST_WORK = 400_000
# The digits of a table's entries over one denominator, in one entry and in all.
MOST_DIGITS = 1_000
MOST_DIGITS_IN_ALL = 30_000_000

# With i, surds or symbols in the entries, each operation is one on polynomials.
MOST_IRRATIONAL_COORDINATES = 16
MOST_IRRATIONAL_ENTRIES = 20_000
MOST_FIELD_DEGREE = 16
MOST_ROOT_DEGREE = 48
MOST_ROOT_ORDER = 64  # the product of the n of all n-th roots in one entry
MOST_SYMBOLS = 24
MOST_POWER = 64
MOST_TERM_PRODUCTS = 100_000
MOST_DIGITS_IN_FORMULAS = 250_000_000  # in all the long polynomials that one call of `pca` works out

# A projector, a loss or a tie divides by a polynomial in an eigenvalue: its degree² × its digits.
MOST_INVERSE_WORK = 300_000
# The terms in one result that is written out in sympy, such as the matrix of axes.
MOST_TERMS_SHOWN = 30_000
MOST_SYMBOLIC_TERMS_SHOWN = 12_000

# A term below the line costs about as much as this many above it, since a gcd follows each operation.
WEIGHT_OF_A_DENOMINATOR = 4

FEWER_SYMBOLS = "Give some symbols values, or use numeric.pca"


def require(size: float, limit: int, what: str, remedy: str = "Use the numeric layer, numeric.pca") -> None:
    if size > limit:
        raise TooLargeError(
            f"too large for the exact layer: {what} is {size:,.0f}, and the limit is {limit:,}. "
            f"{remedy}, with digits= if float64 is not enough."
        )


_digits_so_far: ContextVar[float] = ContextVar("digits so far")


@contextmanager
def counting_digits() -> Iterator[None]:
    """How formulas will grow cannot be told from the input. So inside this block they are counted."""
    token = _digits_so_far.set(0)
    try:
        yield
    finally:
        _digits_so_far.reset(token)


def count_digits(digits: float) -> None:
    if (before := _digits_so_far.get(None)) is not None:
        _digits_so_far.set(before + digits)
        what = "the number of digits in all the formulas so far"
        require(before + digits, MOST_DIGITS_IN_FORMULAS, what, FEWER_SYMBOLS)
