"""The sympy expressions that come out are right, simple, and round correctly."""

from fractions import Fraction

import mpmath
import numpy as np
import pytest
import sympy
from sympy import I, Matrix, Rational, sqrt

from pcatheory import Covariance, PCAError, datasets, exact
from tests.support.layers import assert_close

WALK = Matrix([[1, 1, 1], [1, 2, 2], [1, 2, 3]])
MATRICES = {
    "cubic": WALK,
    "a repeated cubic": sympy.diag(WALK, WALK),
    "scaled cubic": 6 * WALK,
    "gaussian": Matrix([[3, I, 1], [-I, 3, 1 + I], [1, 1 - I, 5]]),
    "related surds": Matrix([[9, sqrt(2), sqrt(3)], [sqrt(2), 7, sqrt(6)], [sqrt(3), sqrt(6), 6]]),
    "a tie only the surd shows": sympy.diag(Matrix([[2, 1], [1, 4]]), 3 + sqrt(2)),
    "nested": Matrix([[sqrt(3 + 2 * sqrt(2)), 1], [1, 1 + sqrt(2)]]),
    "cube root": Matrix([[sympy.cbrt(2), 1], [1, sympy.cbrt(4)]]),
    "cosine": Matrix([[2, sympy.cos(sympy.pi / 7)], [sympy.cos(sympy.pi / 7), 1]]),
    "pi": Matrix([[sympy.pi, 1], [1, 2]]),
}


def at_40_digits(matrix):
    """By sympy alone."""
    roots = {root: root.eval_approx(60) for root in matrix.atoms(sympy.CRootOf)}
    return matrix.xreplace(roots).evalf(40).expand()


@pytest.mark.slow
@pytest.mark.parametrize("name", MATRICES)
@pytest.mark.parametrize("form", ["euclidean", "minkowski"])
def test_sympy_confirms_the_expressions(name, form):
    frame = exact.pca(Covariance(MATRICES[name]), form)
    assert frame.verify()
    s, g, axes, coaxes, values = (
        at_40_digits(m)
        for m in (MATRICES[name], frame.form.matrix, frame.axes, frame.coaxes, Matrix(frame.eigenvalues))
    )
    signs = sympy.diag(*(1 if kind == "space" else -1 for kind in frame.kinds))
    for residual in (
        s * g * axes - axes * sympy.diag(*values),
        axes.H * g * axes - signs,
        coaxes * axes - signs**2,
    ):
        assert max(abs(complex(entry)) for entry in residual.expand()) < 1e-35
    scales = np.linalg.solve(frame.evalf().axes, np.array(at_40_digits(frame.directions), complex))
    assert_close(scales, np.diag(abs(scales.diagonal())))
    assert_close(at_40_digits(Matrix(frame.shares))[:], frame.evalf().shares, 1e-15)


def test_equal_surds_tie_however_they_are_written():
    assert exact.pca(Covariance(MATRICES["a tie only the surd shows"])).ties == ((0, 1),)
    assert exact.pca(Covariance(sympy.diag(sqrt(3 + 2 * sqrt(2)), 1 + sqrt(2)))).ties == ((0, 1),)


def test_results_are_tuples_and_immutable_matrices():
    frame = exact.pca([[1, 2], [3, 5], [4, 4]], "minkowski")
    for member in ("eigenvalues", "variances", "shares", "mean", "velocity", "conditions"):
        assert type(getattr(frame, member)) is tuple
    for matrix in (
        frame.axes,
        frame.coaxes,
        frame.loadings,
        frame.directions,
        frame.projector,
        frame.form.matrix,
    ):
        assert isinstance(matrix, sympy.ImmutableMatrix)


def test_sums_over_roots_come_out_simple():
    rows = Matrix([[1, 0, 2], [3, 1, 1], [0, 4, 4], [2, 2, 7], [5, 0, 1]])
    frame = exact.pca(rows, ddof=0)
    assert frame.eigenvalues[0].has(sympy.CRootOf)
    assert frame.keep(1).loss(rows) == sum(frame.eigenvalues[1:])
    assert frame.keep(0).loss(rows) == frame.covariance.matrix.trace()
    assert frame.projector == sympy.eye(3)
    assert frame.reconstruct(frame.scores(rows)) == rows
    padded = exact.pca(Covariance(sympy.diag(frame.covariance.matrix, 0)))
    assert padded.keep(3).projector == sympy.diag(1, 1, 1, 0)


@pytest.mark.parametrize("matrix", [[[5, 2], [2, 2]], [[2, 1], [1, 1]], [[2, I], [-I, 1]]])
def test_a_frames_own_axes_diagonalize_its_tensors(matrix):
    frame = exact.pca(Covariance(matrix))
    assert exact.change_basis(frame.form, frame.axes).matrix == sympy.eye(2)
    assert exact.change_basis(frame.covariance, frame.axes).matrix == sympy.diag(*frame.eigenvalues)


def test_a_fraction_that_unrelated_surds_meet_exactly():
    s = sympy.diag(Matrix([[2, 0], [0, 1]]), 3 * Matrix([[2, 0], [0, 1]]))
    frame = exact.pca(Covariance(s), sympy.diag(*[Matrix([[0, 1], [1, 0]])] * 2))
    assert frame.keep(fraction=Rational(3, 4)).eigenvalues == (3 * sqrt(2), -3 * sqrt(2))


def test_rounding_is_correct_to_the_last_bit():
    frame = exact.pca(datasets.penguins(), "standardized")
    for member in ("eigenvalues", "axes", "coaxes", "loadings", "shares"):
        precise = getattr(frame.evalf(60), member)
        assert getattr(frame.evalf(), member).tolist() == precise.astype(float).tolist()
    with mpmath.workdps(50):
        golden = exact.pca(Covariance([[2, 1], [1, 1]])).evalf(50).eigenvalues[0]
        assert golden == mpmath.mpf(((3 + sqrt(5)) / 2).evalf(90))
    assert isinstance(golden, mpmath.mpf)


def test_rounding_keeps_zeros_and_survives_cancellation():
    assert exact.pca(Covariance([[2**53 + 1]])).evalf().eigenvalues[0] == 2**53
    assert np.count_nonzero(exact.pca(Covariance(sympy.diag(WALK, 2 * WALK))).evalf().axes) == 18
    tiny = Fraction(1, 10**120)
    assert exact.pca(Covariance([[1, 1], [1, 1 + tiny]])).evalf().eigenvalues[1] == 5e-121
    with pytest.raises(PCAError, match="overflows"):
        exact.pca(Covariance([[10**400]])).evalf().eigenvalues  # noqa: B018


@pytest.mark.parametrize("entries", [[[1, 0.1 + 0.2], [0.3, 1]], [[1 + 1e-17j, 0.5j], [-0.5j, 1]]])
def test_a_matrix_that_rounding_left_not_hermitian_is_refused_with_a_remedy_that_works(entries):
    matrix = np.array(entries)
    with pytest.raises(PCAError, match=r"not symmetric.*rounding.*\(M \+ M\.conj\(\)\.T\) / 2"):
        exact.pca(Covariance(matrix))
    assert exact.pca(Covariance((matrix + matrix.conj().T) / 2)).verify()


@pytest.mark.parametrize(
    "entries",
    [
        [[1, 0.3], [0.4, 1]],
        [[1e-20, 3e-21], [4e-21, 1e-20]],
        [[1, 0.1 + 0.2, 0.5], [0.3, 1, 0], [-0.5, 0, 1]],
        [[1, sympy.Symbol("a", real=True)], [0, 1]],
        [[1, 10**400], [0, 1]],
        [[1, sympy.Integer(10) ** 400], [0, 1]],
    ],
)
def test_averaging_is_not_advised_where_it_would_hide_a_fault(entries):
    with pytest.raises(PCAError, match=r"not symmetric.*must equal its conjugate transpose\.$"):
        exact.pca(Covariance(entries))


@pytest.mark.parametrize("kind", [float, sympy.Float, mpmath.mpf])
@pytest.mark.parametrize(
    ("number", "printed"),
    [(4.957840721685718e16, 49578407216857180), (1e23, 10**23), (1e23 + 2**24, 10000000000000001 * 10**7)],
)
def test_a_decimal_halfway_between_two_floats_belongs_to_the_even_one(kind, number, printed):
    assert exact.pca(Covariance([[kind(number)]])).eigenvalues == (printed,)
