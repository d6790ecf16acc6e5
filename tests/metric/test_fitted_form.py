import numpy as np
import pytest
import scipy.optimize
from hypothesis import given, settings
from hypothesis import strategies as st

from pcatheory import Form, PCAError, PCAWarning, exact, numeric
from pcatheory.metric import distortion, fit_form


@st.composite
def judgments(draw):
    """A hidden form G = WᴴW of any rank, real or complex, and enough differences to determine it."""
    rng, size = np.random.default_rng(draw(st.integers(0, 999))), draw(st.integers(1, 5))
    phase = draw(st.sampled_from([0, 1j]))
    root, differences = (
        rng.normal(size=shape) + phase * rng.normal(size=shape)
        for shape in ((draw(st.integers(1, size)), size), (size**2 + 3, size))
    )
    return root, differences, rng


def squares(form, differences):
    return np.einsum("ij,jk,ik->i", np.conj(differences), form.matrix, differences).real


@given(judgments(), st.booleans())
def test_a_hidden_form_is_recovered_whatever_the_units_and_the_lengths(case, uneven):
    root, differences, rng = case
    units = 10 ** rng.uniform(-9, 9, root.shape[1])
    if uneven:
        differences = differences * 10 ** rng.uniform(-4, 4, (len(differences), 1))
    found = fit_form(differences * units, np.linalg.norm(differences @ root.T, axis=1))
    hidden = root.conj().T @ root
    assert found.matrix * np.outer(units, units) == pytest.approx(hidden, abs=1e-8 * abs(hidden).max())
    assert numeric.signature(found) == (len(root), 0, len(hidden) - len(root))


@settings(max_examples=12)
@given(judgments())
def test_noisy_judgments_give_the_optimum_of_the_cone(case):
    """The problem is convex, so G is optimal iff G ≥ 0, the gradient Z ≥ 0, and ZG = 0."""
    root, differences, rng = case
    distances = np.linalg.norm(differences @ root.T, axis=1) * rng.lognormal(0, 0.5, len(differences))
    found = fit_form(differences, distances)
    assert exact.signature(found).time == numeric.signature(found).time == 0
    weights = (squares(found, differences) - distances**2) / (distances**2).sum()
    gradient = differences.T * weights @ differences.conj()
    assert np.linalg.eigvalsh(gradient)[0] > -1e-7
    assert abs(gradient @ found.matrix).max() < 1e-7 * abs(found.matrix).max()


def test_where_plain_least_squares_is_indefinite_the_fit_is_on_the_boundary():
    # By symmetry G = g [[1, 1], [1, 1]], and 2(g − 1)² + (4g/9 − 1)² is least at g = 99/89.
    found = fit_form([[1, 0], [0, 1], [1 / 3, 1 / 3]], [1, 1, 1])
    assert found.matrix == pytest.approx(np.full((2, 2), 99 / 89))
    assert numeric.signature(found) == (1, 0, 1)


@pytest.mark.parametrize("phase", [0, 1j])
def test_a_diagonal_form_of_many_coordinates_is_recovered(phase):
    rng = np.random.default_rng(0)
    units = 10 ** rng.uniform(-9, 9, 200)
    hidden, differences = rng.integers(0, 4, 200), rng.normal(size=(250, 200)) + phase * rng.random(200)
    found = fit_form(differences * units, np.sqrt(abs(differences) ** 2 @ hidden), diagonal=True)
    assert repr(found).startswith("Form.diagonal")
    assert found.matrix.diagonal() * units**2 == pytest.approx(hidden, abs=1e-8)


def test_a_diagonal_fit_is_bounded_least_squares():
    rng = np.random.default_rng(0)
    differences = rng.normal(size=(12, 6))
    distances = abs(differences[:, 0]) * rng.lognormal(size=12)
    expected = scipy.optimize.lsq_linear(differences**2, distances**2, (0, np.inf), "bvls").x
    assert expected.min() == 0
    assert fit_form(differences, distances, diagonal=True).matrix.diagonal() == pytest.approx(expected)


@pytest.mark.parametrize(
    ("differences", "distances", "diagonal", "counts"),
    [
        ([[1, 0], [0, 1]], [1, 2], False, "2 of the form's 3"),
        ([[1, 0], [0, 1], [2, 0], [0, -3]], [1, 2, 2, 6], False, "2 of the form's 3"),
        ([[1, 2, 0], [2, 4, 0]], [1, 2], False, "1 of the form's 6"),
        ([[1, 0], [0, 1], [1, 1j]], [1, 1, 1], False, "3 of the form's 4"),
        ([[1, 1], [1, -1]], [1, 1], True, "1 of the form's 2"),
        ([[1, 0], [2, 0]], [1, 2], True, "1 of the form's 2"),
        ([[0, 0]], [0], False, "0 of the form's 3"),
        ([[0, 0]], [0], True, "0 of the form's 2"),
    ],
)
def test_too_few_judgments_warn_and_are_still_met(differences, distances, diagonal, counts):
    with pytest.warns(PCAWarning, match=f"determine only {counts}"):
        found = fit_form(differences, distances, diagonal=diagonal)
    assert squares(found, differences) == pytest.approx(np.square(distances))
    assert numeric.signature(found).time == 0


@pytest.mark.parametrize("diagonal", [False, True])
def test_distances_of_zero_give_the_zero_form(diagonal):
    assert not fit_form([[1, 0], [0, 1], [1, 1]], [0, 0, 0], diagonal=diagonal).matrix.any()


@pytest.mark.parametrize("function", [fit_form, lambda *pairs: distortion("euclidean", *pairs)])
@pytest.mark.parametrize(
    ("differences", "distances", "message"),
    [
        ([[1], [2]], [1], "one number for each of 2 rows"),
        ([[1], [2]], [1, -2], "entry 1 of the distances .* cannot be negative"),
        ([[1], [2]], [1, np.nan], "entry 1 of the distances .* NaN"),
        ([[1], [2]], [1, 2j], "not real"),
        ([[1], [np.inf]], [1, 2], "row 1, column 0 of the differences"),
        ([1, 2], [1, 2], "must be a table"),
        ([], [], "empty"),
    ],
)
def test_bad_judgments_are_named(function, differences, distances, message):
    with pytest.raises(PCAError, match=message):
        function(differences, distances)


def test_a_form_past_the_limits_is_refused():
    with pytest.raises(PCAError, match=r"1,326 unknowns.*diagonal=True"):
        fit_form(np.eye(51), np.ones(51))
    for diagonal in (False, True):
        with pytest.raises(PCAError, match="range of float64"):
            fit_form([[1e-200]], [1], diagonal=diagonal)
        with pytest.raises(PCAError, match="range of float64"):
            fit_form([[1e200]], [1], diagonal=diagonal)


@settings(max_examples=15)
@given(judgments())
def test_distortion_is_the_range_of_the_planted_ratios(case):
    root, differences, rng = case
    ratios = rng.uniform(0.5, 3, len(differences))
    found = distortion(
        root.conj().T @ root, differences, ratios * np.linalg.norm(differences @ root.T, axis=1)
    )
    assert found == pytest.approx((ratios.min(), ratios.max()))


@pytest.mark.parametrize(
    ("form", "unseen"), [(Form.diagonal([1, 0]), [0, 1]), ([[1, 3], [3, 9]], [0.3, -0.1])]
)
def test_a_difference_in_the_kernel_bounds_nothing_unless_it_is_judged_apart(form, unseen):
    assert distortion(form, [[1, 0], unseen], [2, 0]) == pytest.approx((2, 2))
    assert distortion(form, [[1, 0], unseen], [2, 1]) == pytest.approx((2, np.inf))
    with pytest.raises(PCAError, match="any bounds would hold"):
        distortion(form, [unseen], [0])


def test_an_indefinite_form_has_no_distortion():
    with pytest.raises(PCAError, match="measures no distance"):
        distortion("minkowski", [[2, 1]], [1])
