"""The package's planted problems and strategies, as the tests of both layers use them."""

import numpy as np
import sympy
from hypothesis import strategies as st

from pcatheory import testing
from pcatheory.planted import SIGNS, draw_basis, draw_case, draw_matrix
from pcatheory.testing.strategy_options import integer_source

__all__ = ["SIGNS", "bases", "floats", "free_problems", "matrices", "problems"]


@st.composite
def matrices(draw, rows, columns, is_complex=False, most=2):
    return draw_matrix(integer_source(draw), rows, columns, is_complex, most)


@st.composite
def bases(draw, size, is_complex=False):
    return draw_basis(integer_source(draw), size, is_complex)


@st.composite
def problems(draw, light=False, units=None, kinds=("space", "space", "time", "kernel")):
    """Unlike in `testing.cases`, units are powers of 10, so that floats must round the input."""
    chosen = [draw(st.sampled_from(kinds)) for _ in range(draw(st.integers(int(not light), 5 - 2 * light)))]
    is_complex, units = draw(st.booleans()), draw(st.booleans()) if units is None else units
    options = {"is_complex": is_complex, "units": 10 if units else 1, "light": light}
    return draw_case(integer_source(draw), chosen + ["space", "time"] * light, **options)


@st.composite
def free_problems(draw, definite=False):
    """Rows, weights and a form that were not built from one answer, so that the roots are irrational."""
    options = {"columns": draw(st.integers(1, 4)), "mixed_units": False, "exact": True}
    rows = draw(testing.samples(**options))
    weights = draw(st.none() | st.lists(st.integers(1, 4), min_size=rows.rows, max_size=rows.rows))
    return rows, weights, draw(testing.forms("definite" if definite else "any", **options)).matrix


def floats(entries):
    """Any result of either layer as a complex array, or a real one if it can be."""
    entries = entries.tolist() if isinstance(entries, sympy.MatrixBase) and len(entries) else entries
    array = np.array(entries, dtype=object)
    values = np.array([complex(x) for x in array.flat]).reshape(getattr(entries, "shape", array.shape))
    return values if values.imag.any() else values.real
