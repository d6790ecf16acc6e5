import itertools

import numpy as np
import pytest
import sympy
from sympy import Matrix, Rational, cos, cosh, diag, eye, ones, sin, sinh, sqrt

from pcatheory import Covariance, Form, NoEigenbasisError, PCAError, exact, numeric
from tests.support.layers import assert_close, projector
from tests.support.planted import floats

a, b, c, rho, v = sympy.symbols("a b c rho v", real=True)
p, q = sympy.symbols("p q", positive=True)
z = sympy.Symbol("z", complex=True)
S = Matrix([[a, b], [b, c]])
NEVER_A_COVARIANCE = diag(
    Matrix([[4, 7 * b * q + 7 * b + 2], [7 * b * q + 7 * b + 2, 7 * b]]),
    Matrix([[3 * b * q + 2 * b + q + 1, 1], [1, 3 * b**2 + 2 * q**2 + 3]]),
)


def equicorrelation(size):
    return (1 - rho) * eye(size) + rho * ones(size)


def conjugated(basis, matrix):
    return basis * matrix * basis.T


OWN_AXES = {
    "velocity": Matrix([[1, v], [v, 1]]) / sqrt(1 - v**2),
    "rapidity": Matrix([[cosh(v), sinh(v)], [sinh(v), cosh(v)]]),
    "angle": Matrix([[cos(v), -sin(v)], [sin(v), cos(v)]]),
}
PROBLEMS = {
    "euclidean": (S, eye(2), []),
    "boost": (S, diag(1, -1), []),
    "boost, assumed": (S, diag(1, -1), [a + c > 2 * abs(b)]),
    "standardized": (S, diag(1 / a, 1 / c), []),
    "regression": (S, diag(1, 0), []),
    "light-cone coordinates": (S, Matrix([[0, 1], [1, 0]]), []),
    "negative definite": (S, -eye(2), [sympy.Ne(b, 0)]),
    "any diagonal form": (S, diag(1, -p), []),
    "a dense form": (diag(p, q), Matrix([[1, rho], [rho, 1]]), [rho**2 < 1]),
    "a form of known determinant": (eye(2), S, [a * c < b**2]),
    "a complex form": (eye(2), Matrix([[1, z], [z.conjugate(), 1]]), [abs(z) < 1]),
    "a phase": (Matrix([[2, sympy.exp(sympy.I * v)], [sympy.exp(-sympy.I * v), 2]]), eye(2), []),
    "a moving kernel": (diag(p, 1), Matrix([[1, v], [v, v**2]]), []),
    "hermitian": (Matrix([[a, z], [z.conjugate(), c]]), eye(2), []),
    "equicorrelation": (equicorrelation(4), eye(4), [rho > 0]),
    "negative equicorrelation": (p * equicorrelation(3), eye(3), [rho < 0]),
    "correlation": (Matrix([[p, rho * sqrt(p * q)], [rho * sqrt(p * q), q]]), eye(2), []),
    "rank one": (Matrix([[a * a, a * b], [a * b, b * b]]), diag(1, -1), [a * a > b * b]),
    "block": (diag(S, 0), diag(1, 1, -1), []),
    "surd beside a symbol": (diag(Matrix([[2, 1], [1, 1]]), p), eye(3), [p > 3]),
    "tridiagonal": (Matrix([[a, b, 0], [b, a, b], [0, b, a]]), eye(3), [b > 0]),
    "velocity": (conjugated(OWN_AXES["velocity"], diag(p, q)), diag(1, -1), []),
    "rapidity": (conjugated(OWN_AXES["rapidity"], diag(p, q)), diag(1, -1), []),
    "angle": (conjugated(OWN_AXES["angle"], diag(p, q)), eye(2), [p > q]),
    "exponentials": (Matrix([[sympy.exp(a), 1], [1, sympy.exp(-a / 2) + sinh(a)]]), eye(2), []),
    "surds with symbols": (Matrix([[a + sqrt(2), b], [b, c + sqrt(3)]]), eye(2), []),
}


def points(symbols):
    """Small values, so that boundaries such as ac = b² are met."""
    real = [-2, -1, Rational(-1, 3), 0, Rational(1, 2), 1, 4]
    choices = [
        real[4:] if s.is_positive else real if s.is_real else [0, 1, (1 - sympy.I) / 2] for s in symbols
    ]
    return [dict(zip(symbols, values, strict=True)) for values in itertools.product(*choices)]


@pytest.mark.parametrize("name", PROBLEMS)
@pytest.mark.slow
def test_the_answer_is_right_wherever_its_conditions_hold(name):
    s, g, assume = PROBLEMS[name]
    frame = exact.pca(Covariance(s), g, assume=assume)
    assert frame.verify()
    every = points(sorted(s.free_symbols | g.free_symbols, key=str))
    valid = [at for at in every if all(claim.xreplace(at) for claim in (*assume, *frame.conditions))]
    assert valid
    for at in valid[:: len(valid) // 12 + 1]:
        truth = numeric.pca(Covariance(floats(s.subs(at))), floats(g.subs(at)))
        axes, coaxes = floats(frame.axes.subs(at)), floats(frame.coaxes.subs(at))
        assert (frame.kinds, frame.ties) == (truth.kinds, truth.ties)
        for member in ("eigenvalues", "shares", "variances"):
            assert_close([value.subs(at) for value in getattr(frame, member)], getattr(truth, member))
        for value in set(truth.eigenvalues):
            places = np.flatnonzero(truth.eigenvalues == value)
            assert_close(axes[:, places] @ coaxes[places], projector(truth, places))
        if name in OWN_AXES:
            assert_close(axes, floats(OWN_AXES[name].subs(at)))
        else:
            assert all(axis[np.flatnonzero(axis)[0]] > 0 for axis in axes.real.T)


def test_the_closed_forms():
    rotated, boosted = exact.pca(Covariance(S)), exact.pca(Covariance(S), "minkowski")
    for frame, middle, square in (
        (rotated, a + c, (a - c) ** 2 + 4 * b**2),
        (boosted, a - c, (a + c) ** 2 - 4 * b**2),
    ):
        assert sum(frame.eigenvalues) == middle
        assert ((frame.eigenvalues[0] - frame.eigenvalues[1]) ** 2 - square).expand() == 0
    [speed] = boosted.velocity
    assert sympy.simplify(2 * speed * (a + c) - 2 * b * (1 + speed**2)) == 0  # tanh 2φ = 2b/(a + c)
    assert exact.pca(Covariance(equicorrelation(9)), assume=rho > 0).eigenvalues == (
        1 + 8 * rho,
        *[1 - rho] * 8,
    )
    assert exact.pca(Covariance(PROBLEMS["rapidity"][0]), "minkowski").velocity == (sympy.tanh(v),)


def test_conditions_list_only_what_was_not_assumed():
    assert set(exact.pca(Covariance(S)).conditions) == {a + c > 0, a * c - b**2 >= 0, sympy.Ne(b, 0)}
    assert exact.pca(Covariance(S), assume=[(a > 0) & (b > 0), a * c > b**2]).conditions == ()
    assert exact.pca(Covariance([[2, 1], [1, 1]])).conditions == ()


@pytest.mark.parametrize(
    "matrix", [diag(a, c, p), pytest.param(diag(S, p), marks=pytest.mark.slow)], ids=["diagonal", "block"]
)
def test_following_the_advice_of_an_error_leads_to_an_answer(matrix):
    s, assume = Covariance(matrix), [a > c]
    for _ in range(6):
        try:
            frame = exact.pca(s, assume=assume)
            break
        except PCAError as error:
            advice = str(error).split("assume=[")[2].split("]")[0]
            assume.append(sympy.sympify(advice, {"a": a, "b": b, "c": c, "p": p}))
    assert len(assume) > 1
    assert frame.verify()


def test_samples_weights_and_points_may_hold_symbols():
    frame = exact.pca([[a], [b]], weights=[p, q], ddof=0)
    assert sympy.simplify(frame.eigenvalues[0] - p * q * (a - b) ** 2 / (p + q) ** 2) == 0
    assert exact.pca(Covariance([[5, 2], [2, 2]])).keep(1).project([a, b]) == (
        (4 * a + 2 * b) / 5,
        (2 * a + b) / 5,
    )


def test_a_fraction_is_kept_only_if_that_can_be_decided():
    frame = exact.pca(Covariance(diag(p, q)), assume=[p > 2 * q])
    assert frame.keep(fraction=Rational(2, 3)).eigenvalues == (p,)
    with pytest.raises(PCAError, match="cannot be decided"):
        frame.keep(fraction=0.9)


@pytest.mark.parametrize(
    ("matrix", "options", "reason"),
    [
        (equicorrelation(3), {}, r"order of an eigenvalue.*assume=\[rho > 0\]"),
        ([[1, 0], [0, 1]], {"form": diag(1, a)}, r"assume=\[a > 0\]"),
        ([[p, 1, 0], [1, q, 1], [0, 1, 1]], {}, "irreducible factor of degree 3"),
        ([[sympy.Symbol("x")]], {}, "x must be declared real, positive or complex"),
        ([[sympy.exp(a**2)]], {}, "cannot tell when an expression in exp"),
        ([[2 + cos(1000 * a)]], {}, "the multiple of an angle is 1,000, and the limit is 64"),
        (NEVER_A_COVARIANCE, {"form": diag(1, 1, -1, -1)}, "not a covariance"),
        ([[-p]], {}, "not a covariance"),
        ([[a, b], [b, 0]], {}, "not a covariance"),
        ([[1, z], [z, 1]], {}, "not symmetric"),
        (S, {"assume": [a > 1, a < 0]}, "contradicts"),
        (S, {"assume": [p < 0]}, "is False"),
        (S, {"assume": [a >= 0, a <= 0]}, "force"),
        (S, {"assume": [sympy.Eq(a, c)]}, "substitute"),
        (S, {"assume": "a > 0"}, "takes sympy inequalities"),
    ],
)
def test_what_is_out_of_reach_is_refused_clearly(matrix, options, reason):
    with pytest.raises(PCAError, match=reason):
        exact.pca(Covariance(matrix), **options)


def test_a_symbolic_light_ray_has_a_witness():
    with pytest.raises(NoEigenbasisError, match="all but special values") as caught:
        exact.pca([[p, 1], [-p, -1]], Form.minkowski(1, c=p))
    assert caught.value.witness == (1, 1 / p)


def test_a_signature_must_hold_for_every_value():
    assert exact.signature(Form.minkowski(3, c=p)) == (3, 1, 0)
    with pytest.raises(PCAError, match="depends on whether"):
        exact.signature(diag(1, a**2))


def test_symbols_have_no_numeric_value():
    with pytest.raises(PCAError, match="no numeric value"):
        exact.pca(Covariance([[p]])).evalf()
    with pytest.raises(PCAError, match=r"row 0, column 0 .* holds a symbol"):
        numeric.pca(Covariance([[p]]))


def test_tensor_algebra_takes_any_expression():
    boost = Matrix([[cosh(v), sinh(v)], [sinh(v), cosh(v)]])
    assert exact.change_basis(Form.minkowski(1), boost) == Form.minkowski(1)
    assert exact.lower_index(Covariance([[sympy.exp(a)]]), [[b]]).matrix == Matrix([[b * sympy.exp(a)]])
    for entry in (p + q * sympy.exp(-a), sympy.exp(100 * a), sympy.log(p)):
        assert exact.lower_index(Covariance([[entry]]), "euclidean").matrix == Matrix([[entry]])


def test_symbols_outside_the_problem_do_not_change_the_frame():
    s = Covariance([[2, -2], [-2, 5]])
    frame = exact.pca(s, assume=[a > 0])
    frame.scores([a, b])
    assert frame.axes == exact.pca(s).axes
    assert frame.evalf().eigenvalues.tolist() == [6, 1]


def test_the_general_case_makes_a_round_trip():
    frame = exact.pca(Covariance(S))
    assert frame.reconstruct(frame.scores(Matrix([p, q]))) == (p, q)


def test_a_hidden_zero_is_not_divided_by():
    with pytest.raises(PCAError, match="no inverse"):
        exact.raise_index(Form(eye(2)), [[sympy.exp(a), 1], [1, sympy.exp(-a)]])
    with pytest.raises(PCAError, match="singular"):
        exact.change_basis(Form(eye(2)), [[sympy.log(6), sympy.log(2) + sympy.log(3)], [1, 1]])
    with pytest.raises(PCAError, match="depends on whether"):
        exact.quotient([[1, a], [a, a**2]])
    light = Form([[0, 1], [1, 0]])
    assert exact.change_basis(light, diag(sympy.exp(a), sympy.exp(-a))) == light


HIGH = Matrix([[a**64 + 1, b], [b, b**64 + a]])


@pytest.mark.parametrize(
    "form",
    ["euclidean", *(pytest.param(name, marks=pytest.mark.slow) for name in ("minkowski", "standardized"))],
)
def test_high_powers_are_solved_and_verified(form):
    frame = exact.pca(Covariance(HIGH), form)
    assert frame.verify()
    at = {a: Rational(101, 100), b: Rational(-99, 100)}
    assert all(condition.xreplace(at) for condition in frame.conditions)
    truth = numeric.pca(Covariance(floats(HIGH.subs(at))), form)
    assert_close([value.xreplace(at) for value in frame.eigenvalues], truth.eigenvalues)


def test_a_difference_of_high_powers_is_still_factored():
    assert exact.pca(Covariance(diag(q**64, p**64)), assume=p > q).eigenvalues == (p**64, q**64)


def test_an_order_follows_from_a_chain_of_assumptions():
    x = sympy.symbols("x:5", real=True)
    chain = [x[k] > x[k + 1] for k in range(4)]
    frame = exact.pca(Covariance(diag(x[4], x[0])), assume=[*chain, x[4] > 0])
    assert (frame.eigenvalues, frame.conditions) == ((x[0], x[4]), ())


def test_a_sum_of_squares_that_is_hard_to_see_is_verified():
    u = Matrix([b**64 - 1, b**38 * p - a * c**21])
    frame = exact.pca(Covariance(u * u.T))
    assert frame.eigenvalues == (u.dot(u).expand(), 0)
    assert frame.verify()


@pytest.mark.slow
def test_a_form_with_roots_of_symbols_is_verified():
    s = Covariance([[7 * a**20 + a**9 * sqrt(p + 1) + 1, 2], [2, 7 * a**20]])
    assert exact.pca(s, [[a**20 * sqrt(p + 1) + 2, 1], [1, a**10 + 1]]).verify()


def test_eigenvalues_that_lie_in_the_field_of_the_entries_are_found_there():
    root = sqrt(2) + sqrt(3) * p
    frame = exact.pca(Covariance(diag(Matrix([[q + root, root], [root, q + root]]), q)))
    assert frame.eigenvalues == ((q + 2 * root).expand(), q, q)
    assert frame.ties == ((1, 2),)
