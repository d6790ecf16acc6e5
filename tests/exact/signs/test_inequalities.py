"""The prover may miss a contradiction, but must never invent one."""

import sympy
from hypothesis import given
from hypothesis import strategies as st

from pcatheory.exact.field import Field
from pcatheory.exact.signs.inequalities import Fact, refutes

x, y = sympy.symbols("x y", real=True)
small = st.integers(-2, 2)
polynomials = (
    st.tuples(*[small] * 5).filter(any).map(lambda c: sympy.Matrix([x, y, x * x, x * y, y * y]).dot(c))
)


def is_refuted(claims):
    field = Field()
    facts = [Fact(field.parse(polynomial), strict) for polynomial, strict in claims]
    return refutes(facts, facts[0].polynomial)


@given(small, small, st.lists(st.tuples(polynomials, st.integers(0, 1)), min_size=1, max_size=4))
def test_inequalities_that_hold_at_a_point_are_never_refuted(u, v, drawn):
    assert not is_refuted([(p - p.subs({x: u, y: v}) + slack, slack > 0) for p, slack in drawn])


def test_the_boundary_decides():
    assert is_refuted([(2 * x * y - x * x - y * y, True)])
    assert not is_refuted([(2 * x * y - x * x - y * y, False)])
    assert is_refuted([(x - 1, True), (1 - x * x, False)])
    assert not is_refuted([(x - 1 + sympy.Rational(1, 10**30), True), (1 - x * x, False)])
