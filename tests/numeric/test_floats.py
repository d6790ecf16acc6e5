"""What floats make hard: extreme scales, units, and the light cone."""

import subprocess
import sys
import tracemalloc

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcatheory import Covariance, Covector, Form, NoEigenbasisError, PCAError, PCAWarning, exact, numeric
from tests.support.layers import assert_close, given_to
from tests.support.planted import floats, problems

ROWS = np.random.default_rng(0).normal(size=(1000, 3)) @ [[1, 1, 0], [0, 1, 1], [0, 0, 1]]
shapes = pytest.mark.parametrize("rows", [ROWS, ROWS[[0, 2]]], ids=["tall", "wide"])


@shapes
@pytest.mark.parametrize("scale", [1e-152, 1e-100, 1e100, 3e153])
def test_scales_near_the_ends_of_the_range_are_right(rows, scale):
    plain, scaled = numeric.pca(rows), numeric.pca(rows * scale)
    np.testing.assert_allclose(scaled.eigenvalues / scale / scale, plain.eigenvalues, rtol=1e-12)
    assert_close(scaled.keep(1).axes, plain.keep(1).axes)
    assert_close(scaled.shares, plain.shares)


@shapes
@pytest.mark.parametrize("form", ["euclidean", "standardized"])
@pytest.mark.parametrize(
    ("scale", "fault"), [(1e200, "overflows"), (4e307, "overflows"), (1e-200, "underflows")]
)
def test_a_variance_out_of_range_is_an_error_that_says_so(rows, form, scale, fault):
    with pytest.raises(PCAError, match=f"variance of column 1 .* {fault} float64"):
        numeric.pca(rows * [1, scale, 1], form)
    assert numeric.pca(rows[:9] * [1, scale, 1], form, digits=15).eigenvalues[0] > 0


@pytest.mark.parametrize(("scale", "fault"), [(1e200, "overflows"), (1e-200, "underflows")])
def test_an_eigenvalue_out_of_range_is_an_error_that_says_so(scale, fault):
    for form in (
        Form.diagonal([scale, scale]),
        Form.diagonal([scale, -scale]),
        scale * np.array([[2, 1], [1, 2]]),
    ):
        with pytest.raises(PCAError, match=f"eigenvalue {fault}"):
            numeric.pca(Covariance(scale * np.eye(2)), form)


@pytest.mark.parametrize("reach", [20, 50, 140])
@pytest.mark.parametrize("form", ["euclidean", "minkowski"])
@pytest.mark.parametrize("phase", [0, 1j])
def test_columns_at_opposite_ends_of_the_range(reach, form, phase):
    random = np.random.default_rng(reach)
    for _ in range(4):
        units = 10.0 ** random.permutation([-reach, reach, *random.integers(-reach, reach, 3)])
        rows = (random.normal(size=(9, 5)) + phase * random.normal(size=(9, 5))) * units
        frame, truth = numeric.pca(rows, form), exact.pca(rows, form).evalf()
        np.testing.assert_allclose(frame.eigenvalues, truth.eigenvalues, rtol=1e-11)
        assert_close(frame.coaxes @ frame.axes, np.eye(5), 1e-10)


def test_one_weight_far_above_the_rest():
    weights = [1, 1e-25, 2e-25]
    assert_close(
        numeric.covariance(ROWS[:3], weights=weights).matrix,
        exact.covariance(ROWS[:3], weights=weights).matrix,
    )


@given(problems(units=True))
def test_no_decision_about_a_form_depends_on_units(problem):
    form, basis = floats(problem.form), floats(problem.basis)
    assert numeric.signature(form) == exact.signature(problem.form)
    assert_close(
        numeric.change_basis(Form(form), basis).matrix,
        exact.change_basis(Form(problem.form), problem.basis).matrix,
    )
    if "kernel" not in problem.kinds:
        raised = numeric.raise_index(Covector(given_to(numeric, problem.dual[0, :])), form)
        assert_close(abs(floats(problem.dual) @ raised.matrix), np.eye(len(form))[0])


@given(st.integers(-9, 9))
def test_light_cone_coordinates_in_any_units(power):
    units = np.array([10.0**power, 10.0**-power])
    frame = numeric.pca(Covariance([[4, 1], [1, 1]] * units * units[:, None]), [[0, 1], [1, 0]])
    assert_close(frame.eigenvalues, [3, -1], 1e-14)


def test_light_like_to_rounding_raises_and_near_it_warns():
    times = np.array([0.1, 0.2, 0.7, 1.3])
    with pytest.raises(NoEigenbasisError, match=r"within rounding.*exact"):
        numeric.pca(np.column_stack([299_792_458 * times + 1e9, times]), Form.minkowski(1, c=299_792_458))
    with pytest.warns(PCAWarning, match=r"light cone.*exact"):
        frame = numeric.pca(np.column_stack([times * (1 - 1e-9), times]), "minkowski")
    assert_close(frame.velocity, [1 - 1e-9], 1e-14)


def test_close_eigenvalues_do_not_tie_but_rounded_ties_do():
    rotation = np.linalg.qr(ROWS[:3])[0]
    assert numeric.pca(Covariance(rotation * [1e6, 1, 1] @ rotation.T)).ties == ((1, 2),)
    assert numeric.pca(Covariance(rotation * [2, 1 + 1e-12, 1] @ rotation.T)).ties == ()


def test_matrices_that_were_computed_in_floats_are_accepted():
    s = np.cov(ROWS.T)
    assert numeric.pca(ROWS, np.linalg.inv(s)).ties == ((0, 1, 2),)
    rank_one = np.outer(ROWS[0], ROWS[0]).astype(np.float32)
    assert numeric.signature(rank_one) == (1, 0, 2)
    assert np.count_nonzero(numeric.pca(Covariance(rank_one)).eigenvalues) == 1


def test_wide_data_never_build_a_square_matrix():
    rows = np.random.default_rng(1).normal(size=(20, 30_000))
    tracemalloc.start()
    frame = numeric.pca(rows, "standardized", ddof=0)
    kept = frame.keep(5)
    loss, residuals = kept.loss(rows), rows - kept.project(rows)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * rows.nbytes
    assert_close(loss, frame.eigenvalues[5:].sum())
    assert_close(loss, (residuals**2 / rows.var(axis=0)).sum(axis=1).mean())


def test_digits_give_mpmath_numbers_and_leave_mpmath_alone():
    frame = numeric.pca([[1], [2], [4]], digits=50)
    assert mpmath.mp.dps == 15
    assert frame.axes.dtype == object
    assert isinstance(frame.eigenvalues[0], mpmath.mpf)
    assert mpmath.nstr(frame.eigenvalues[0], 50) == "2." + "3" * 49
    assert mpmath.nstr(frame.scores([[3]])[0, 0], 49) == "0." + "6" * 48 + "7"


@pytest.mark.parametrize("digits", [0, -1, 2.5, "9", True, 10**6])
def test_digits_must_be_a_sensible_count(digits):
    with pytest.raises(PCAError, match="digits must be"):
        numeric.pca(ROWS, digits=digits)


def test_the_numeric_layer_loads_nothing_heavy():
    code = (
        "import sys; from pcatheory import numeric; str(numeric.pca([[1, 2], [3, 5]]));"
        "print(*{'sympy', 'flint', 'pandas', 'matplotlib', 'pytest', 'hypothesis'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_a_long_velocity_is_cut_short_in_print():
    frame = numeric.pca(np.random.default_rng(0).normal(size=(60, 40)), "minkowski")
    shown = ", ".join(f"{entry:.6g}" for entry in frame.velocity[:12])
    assert repr(frame).endswith(f"velocity ({shown}, …).")


@pytest.mark.parametrize(
    ("signs", "signature"), [([1, 1], (2, 0, 1)), ([-1, -1], (0, 2, 1)), ([1, -1], (1, 1, 1))]
)
def test_a_degenerate_form_keeps_its_signature_in_a_nearly_singular_basis(signs, signature):
    factor, basis = np.array([[1, 0, 1], [0, 1, 3]]), [[-3, -1, -0.1], [2, 0, -0.301], [3, 2, 0.101]]
    assert numeric.signature(numeric.change_basis(Form(factor.T * signs @ factor), basis)) == signature
