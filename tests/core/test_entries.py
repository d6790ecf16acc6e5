"""Reading changes no entry's value, and its limits lie exactly where they are stated."""

from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace

import mpmath
import numpy as np
import pandas as pd
import psutil
import pytest
import sympy
from hypothesis import example, given
from hypothesis import strategies as st

from pcatheory import PCAError, Table
from pcatheory._support.containers import column_names, fits_float64, narrow, to_array
from pcatheory._support.decimals import as_printed
from pcatheory._support.entries import Entries, match_columns
from pcatheory._support.memory import require_room


@given(st.floats(-1e300, 1e300).filter(lambda x: abs(x) > 1e-300))
@example(-0.1)
@example(1e22)
@example(1.0000000000000001e23)  # 1e23 lies halfway to the float below, and rounds to that
@example(2.0**-25)  # powers of 2, below which the floats lie twice as close
@example(2.0**64)
@example(-(2.0**64))
@example(2.0**65)
@example(2.0**-30)
def test_a_float_of_mpmath_or_sympy_reads_as_pythons_own(number):
    assert as_printed(mpmath.mpf(number)) == as_printed(sympy.Float(number)) == as_printed(number)


def test_a_power_of_two_is_rounded_to_the_fewest_digits_that_lead_back_to_it():
    for number in [sign * 2.0**power for power in range(-200, 50) for sign in (1, -1)]:
        assert Fraction(*as_printed(mpmath.mpf(number))) == Fraction(repr(number))


def test_a_float_of_few_bits_reads_as_one_digit():
    assert as_printed(sympy.Float(0.3125, precision=4)) == (3, 10)


@pytest.mark.parametrize("sign", [1, -1])
def test_exponents_are_limited(sign):
    assert Fraction(*as_printed(Decimal(f"1e{sign * 5000}"))) == Fraction(10) ** (sign * 5000)
    assert Fraction(*as_printed(mpmath.mpf(f"1e{sign * 4990}"))) == Fraction(10) ** (sign * 4990)
    assert as_printed(Decimal(f"0e{sign * 9999}")) == (0, 1)
    for number in (Decimal(f"1e{sign * 5001}"), mpmath.mpf(f"1e{sign * 5030}")):
        with pytest.raises(PCAError, match="exponents are limited to ±5000"):
            as_printed(number)


@pytest.mark.parametrize(
    ("entries", "dtype"),
    [
        ([1, -(2**53)], np.int64),
        ([0.5, 2**53 + 1], object),
        ([0.5, -(2**53) - 1], object),
        ([1, 0.5, np.float64(2)], np.float64),
        ([0.5, np.float64(2), 1j, np.complex128(1)], np.complex128),
        ([np.float32(0.1)] * 2, np.float32),
        ([np.float32(0.1), np.float16(0.1)], object),
        ([Fraction(1, 3)], object),
    ],
)
def test_entries_get_a_plain_type_only_if_it_holds_them(entries, dtype):
    assert narrow(np.fromiter(entries, object)).dtype == dtype


@pytest.mark.parametrize("count", [2, 20])
@pytest.mark.parametrize("sign", [1, -1])
def test_float64_holds_whole_numbers_up_to_2_to_the_53(count, sign):
    assert fits_float64(np.array([0] * count + [sign * 2**53]))
    assert not fits_float64(np.array([0] * count + [sign * (2**53 + 1)]))


def test_columns_become_objects_only_if_one_type_would_change_them():
    single = np.float32([0.1])
    assert to_array(np.rec.fromarrays([single, single]), "it").dtype == np.float32
    assert to_array(np.rec.fromarrays([[1], [0.5]]), "it").dtype == np.float64
    assert to_array(np.rec.fromarrays([single, [0.5]]), "it").dtype == object
    assert to_array(np.rec.fromarrays([single, [0.5]]), "it", decimals=False).dtype == np.float64
    assert to_array(pd.DataFrame({"a": [2**53 + 1], "b": [0.5]}), "it")[0, 0] == 2**53 + 1


@pytest.mark.parametrize("shape", [(2,), (2, 1)])
def test_a_masked_entry_is_missing(shape):
    assert to_array(np.ma.array([1, 2], mask=[0, 1]).reshape(shape), "it").ravel().tolist() == [1, None]


@pytest.mark.parametrize(
    ("read", "message"),
    [
        (lambda: to_array([[1, 2], [3]], "it"), "row 1 .* has length 1, but row 0 has length 2"),
        (lambda: to_array(SimpleNamespace(__dask_graph__=None), "it"), "Compute it first"),
        (lambda: Entries.of(Table(np.eye(2), ("a",)), "it"), "it has 2 columns, but 1 names"),
        (lambda: Entries(np.ones((1, 1, 1)), "it").flattened(), "one list of numbers"),
        (
            lambda: Entries.of([Fraction(1), complex(np.inf, 1)], "it").check_numbers(),
            "entry 1 .* is infinite",
        ),
        (
            lambda: Entries.of([Fraction(1), complex(-np.inf, 1)], "it").check_numbers(),
            "entry 1 .* is infinite",
        ),
        (lambda: Entries.of([sympy.Eq(sympy.Symbol("x"), 1)], "it").check_numbers(), "not a number"),
        (lambda: match_columns(("b", "a"), ("a", "a")), "two columns of one name"),
    ],
)
def test_what_cannot_be_read_is_refused(read, message):
    with pytest.raises(PCAError, match=message):
        read()


def test_columns_of_one_name_are_matched_if_all_the_names_agree():
    assert match_columns(("a", "a"), ("a", "a")) == [0, 1]


def test_columns_that_are_only_numbered_have_no_names():
    assert column_names(pd.DataFrame(np.eye(2))) == ()
    assert column_names(pd.DataFrame(np.eye(2), columns=[1, 0])) == ("1", "0")


def test_an_array_of_no_dimensions_is_an_entry_and_not_a_row():
    assert to_array([np.array(1), np.array(2)], "it").shape == (2,)


@pytest.mark.parametrize(("row", "column"), [(300_000, 1), (1, 300_000)])
def test_a_bad_entry_keeps_its_place_in_a_table_that_is_checked_in_parts(row, column):
    values = np.zeros((row + 1, column + 1))
    values[row, column] = np.nan
    with pytest.raises(PCAError, match=f"row {row}, column {column} "):
        Entries(values, "it").check_numbers()


def test_a_matrix_needs_room_for_five_copies_unless_it_is_small(monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=free))
    free = 0
    require_room(2**11, 2**10, "it")
    with pytest.raises(PCAError):
        require_room(2**21 + 1, 1, "it")
    free = 40 * 10**8
    require_room(10**4, 10**4, "it")
    with pytest.raises(PCAError, match=r"10,001 × 10,000 matrix of 0.8 GB.* 4.0 GB of memory is free"):
        require_room(10**4 + 1, 10**4, "it")
