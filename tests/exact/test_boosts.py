"""A diagonal covariance that is boosted or rotated by a symbol gives back its variances and that motion."""

import pytest
import sympy
from sympy import Matrix, cos, cosh, diag, exp, eye, sin, sinh, sqrt, tanh

from pcatheory import Covariance, Form, PCAError, exact

p, q, r, t, c, u = sympy.symbols("p q r t c u", positive=True)
phi, psi, v = sympy.symbols("phi psi v", real=True)
ORDER = [p > q, q > r]


def boost(axis=0, size=4, even=None, odd=None):
    matrix = eye(size)
    matrix[axis, axis] = matrix[-1, -1] = cosh(phi) if even is None else even
    matrix[axis, -1] = matrix[-1, axis] = sinh(phi) if odd is None else odd
    return matrix


def rotation(angle):
    return Matrix([[cos(angle), -sin(angle)], [sin(angle), cos(angle)]])


def moved(basis, *variances):
    return basis * diag(*variances) * basis.T


def solved(matrix, form="minkowski", assume=ORDER):
    frame = exact.pca(Covariance(matrix), form, assume=assume)
    assert frame.verify()
    return frame


def in_exponentials(matrix):
    return matrix.applyfunc(lambda entry: entry.rewrite(exp))


SPELLINGS = {
    "as multiplied": lambda s: s,
    "double angles": lambda s: s.expand().subs(
        {
            cosh(phi) ** 2: (cosh(2 * phi) + 1) / 2,
            sinh(phi) ** 2: (cosh(2 * phi) - 1) / 2,
            sinh(phi) * cosh(phi): sinh(2 * phi) / 2,
        }
    ),
    "exponentials": in_exponentials,
    "expanded exponentials": lambda s: in_exponentials(s).expand(),
    "exponentials first": lambda s: s.subs(cosh(phi), exp(phi) - sinh(phi)),
    "exponentials last": lambda s: Matrix.vstack(s[:3, :], in_exponentials(s[3, :])),
    "tanh": lambda s: s.subs(sinh(phi), tanh(phi) * cosh(phi)),
}


@pytest.mark.parametrize("axis", range(3))
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_boost_is_found_however_it_is_written(spelling, axis):
    frame = solved(SPELLINGS[spelling](moved(boost(axis), p, q, r, t)))
    assert (frame.eigenvalues, frame.axes, frame.conditions) == ((p, q, r, -t), boost(axis), ())
    assert frame.velocity[axis] == tanh(phi)


MOTIONS = {
    "1 + 1": (boost(size=2), (p, t)),
    "2 + 1": (boost(1, size=3), (p, q, t)),
    "backward": (boost(odd=-sinh(phi)).subs(phi, u), (p, q, r, t)),
    "half a rapidity": (boost().subs(phi, phi / 2), (p, q, r, t)),
    "a sum of rapidities": (boost(size=2).subs(phi, phi + psi), (p, t)),
    "two boosts": (boost() * boost(1).subs(phi, psi), (p, q, r, t)),
    "a boost and a rotation": (diag(rotation(psi), 1, 1) * boost(), (p, q, r, t)),
    "no spread in time": (boost(), (p, q, r, 0)),
}


@pytest.mark.parametrize("name", MOTIONS)
def test_the_axes_are_the_columns_of_the_motion(name):
    basis, variances = MOTIONS[name]
    frame = solved(moved(basis, *variances))
    assert (frame.variances, frame.axes, frame.conditions) == (variances, basis, ())


@pytest.mark.parametrize("speed", [v, -v, u, -u])
def test_a_boost_by_a_velocity_is_found(speed):
    basis = boost(1, even=1 / sqrt(1 - speed**2), odd=speed / sqrt(1 - speed**2))
    frame = solved(moved(basis, p, q, r, t), assume=[*ORDER, abs(speed) < 1])
    assert (frame.eigenvalues, frame.velocity, frame.conditions) == ((p, q, r, -t), (0, speed, 0), ())
    at = {v: sympy.Rational(-3, 5), u: sympy.Rational(3, 5)}
    assert frame.axes.subs(at) == basis.subs(at)


def test_time_may_come_first_and_light_may_have_a_speed():
    basis = Matrix([[v, 1], [1, v]]) / sqrt(1 - v**2)
    assert solved(moved(basis, p, t), diag(-1, 1), [v**2 < 1]).axes == basis
    basis = diag(1, 1 / c) * boost(size=2)
    assert solved(moved(basis, p, t), Form.minkowski(1, c=c)).axes == basis


@pytest.mark.parametrize(
    "basis",
    [diag(rotation(phi), 1), diag(1, rotation(2 * phi)), diag(rotation(phi), 1) * diag(1, rotation(psi))],
    ids=["one angle", "a double angle", "two angles"],
)
def test_a_rotation_is_found(basis):
    frame = solved(moved(basis, p, q, r), "euclidean")
    assert (frame.eigenvalues, frame.axes, frame.conditions) == ((p, q, r), basis, ())


def test_variances_that_are_only_real_get_conditions():
    p, q, r, t = sympy.symbols("p q r t", real=True)
    frame = solved(moved(boost(), p, q, r, t), assume=[p > q, q > r])
    assert (frame.eigenvalues, frame.axes) == ((p, q, r, -t), boost())
    assert set(frame.conditions) == {r > 0, t > 0}


def test_an_order_that_was_not_assumed_is_asked_for():
    with pytest.raises(PCAError, match=r"cannot be decided.*assume="):
        solved(moved(boost(), p, q, r, t), assume=[p > q])


def test_a_finer_angle_than_an_assumption_has_is_not_taken_for_an_unrelated_one():
    with pytest.raises(PCAError, match="cannot tell when"):
        solved(diag(1 + cos(phi), 2 * cos(phi / 2) ** 2), "euclidean", [cos(phi) > 0])
    assert solved(diag(1 + cos(phi), 2 * cos(phi / 2) ** 2), "euclidean").ties == ((0, 1),)
