import numpy as np
import pytest
import scipy.linalg
from hypothesis import given, settings
from hypothesis import strategies as st

from pcatheory import Covariance, Form, PCAError, PCAWarning, datasets, exact, numeric
from pcatheory.metric import compare

USUAL = ["euclidean", "standardized"]


@st.composite
def cases(draw, kernel=0):
    """Tall or wide, real or complex, with three dense forms G = WᴴW. `kernel` is the first one's nullity."""
    rng, size = np.random.default_rng(draw(st.integers(0, 999))), draw(st.integers(1 + kernel, 5))
    phase = draw(st.sampled_from([0, 1j]))

    def normal(*shape):
        return rng.normal(size=shape) + phase * rng.normal(size=shape)

    roots = [normal(size - kernel, size), normal(size, size), normal(size, size)]
    data = normal(draw(st.integers(2, 9)), size) @ normal(size, size) + 5
    return data, roots, draw(st.integers(0, size - kernel))


def forms_of(roots):
    return [root.conj().T @ root for root in roots]


@settings(max_examples=20)
@given(cases() | cases(kernel=1))
def test_a_loss_is_the_mean_squared_distance_summed_point_by_point(case):
    data, roots, k = case
    found = compare(data, forms_of(roots), k)
    for i, form in enumerate(forms_of(roots)):
        frame = numeric.pca(data, form)
        residuals = (data - frame.mean) @ (frame.axes[:, k:] @ frame.coaxes[k:]).T
        losses = [(abs(residuals @ root.T) ** 2).sum(axis=1).mean() for root in roots]
        assert found.losses[i] == pytest.approx(losses, abs=1e-10 * found.totals.max())


@settings(max_examples=20)
@given(cases())
def test_every_loss_lies_within_the_bounds_and_the_judge_attains_the_lower(case):
    data, roots, k = case
    found = compare(data, forms_of(roots), k)
    for j, root in enumerate(roots):
        values = np.linalg.eigvalsh(np.atleast_2d(np.cov((data @ root.T).T, ddof=0)))
        slack, dropped = 1e-10 * values.sum(), len(values) - k
        assert found.bounds[j] == pytest.approx([values[:dropped].sum(), values[k:].sum()], abs=slack)
        assert found.totals[j] == pytest.approx(values.sum())
        assert found.losses[j, j] == found.bounds[j, 0]
        assert found.bounds[j, 0] - slack <= found.losses[:, j].min()
        assert found.losses[:, j].max() <= found.bounds[j, 1] + slack


@settings(max_examples=20)
@given(cases())
def test_nothing_depends_on_units_that_the_forms_follow(case):
    data, roots, k = case
    units = 10.0 ** np.array([9, -9, 0, 5, -4])[: data.shape[1]]
    found = compare(data, forms_of(roots), k)
    changed = compare(data * units, forms_of([root / units for root in roots]), k)
    assert changed.losses == pytest.approx(found.losses, rel=1e-6, abs=1e-10 * found.totals.max())
    assert changed.angles == pytest.approx(found.angles, abs=1e-6)
    assert changed.matters == found.matters


def test_an_angle_is_measured_by_the_judge():
    data = datasets.penguins().values
    found, spaces = compare(data, USUAL, 2), [numeric.pca(data, form).keep(2).axes for form in USUAL]
    scaled = [space / data.std(axis=0)[:, None] for space in spaces]
    expected = [[0, scipy.linalg.subspace_angles(*scaled)[0]], [scipy.linalg.subspace_angles(*spaces)[0], 0]]
    assert found.angles == pytest.approx(np.array(expected))


def test_a_tiny_loss_keeps_its_digits_beside_a_huge_column():
    data = np.random.default_rng(0).normal(size=(9, 4)).round(2) * [1e12, 1e6, 1, 1e-6]
    found, last = compare(data, USUAL, 3), exact.pca(data, ddof=0).evalf()
    assert found.losses[0, 0] == pytest.approx(last.eigenvalues[3], rel=1e-9, abs=0)
    assert found.losses[0, 1] == pytest.approx(
        last.eigenvalues[3] * (last.axes[:, 3] ** 2 / data.var(axis=0)).sum()
    )


def test_weights_repeat_rows_and_a_covariance_is_taken_as_it_is():
    data = datasets.penguins().values[:6]
    repeated = np.repeat(data, [1, 2, 0, 3, 1, 1], axis=0)
    losses = compare(repeated, USUAL, 1).losses
    assert compare(data, USUAL, 1, weights=[1, 2, 0, 3, 1, 1]).losses == pytest.approx(losses)
    assert compare(Covariance(np.cov(repeated.T, ddof=0)), USUAL, 1).losses == pytest.approx(losses)
    assert compare(data, USUAL, 0, center=False).losses[0, 0] == pytest.approx((data**2).sum(axis=1).mean())


def test_the_sentence_says_whether_the_choice_matters():
    assert compare(Covariance([[4, 0], [0, 1]]), {"m": "euclidean", "cm": [[1, 0], [0, 9]]}, 1).summary == (
        "The choice of form matters here: keeping 1 axis, PCA under cm loses 80% of the variance as m "
        "measures it, where 20% is the least possible."
    )
    slight = compare(datasets.elnino(), USUAL, 4)
    assert (slight.matters, "matters little" in slight.summary) == (False, True)


@pytest.mark.parametrize(
    ("data", "forms", "k"),
    [
        (datasets.penguins(), USUAL, 0),
        (datasets.penguins(), USUAL, 4),
        (datasets.penguins(), ["euclidean", 7 * np.eye(4)], 2),
        (datasets.elnino().values[:4], USUAL, 5),
        ([[1, 2], [1, 2]], ["euclidean", [[2, 1], [1, 2]]], 1),
    ],
)
def test_where_all_forms_agree_the_sentence_says_so(data, forms, k):
    found = compare(data, forms, k)
    assert not found.matters
    assert "does not change the loss" in found.summary
    assert found.angles == pytest.approx(0, abs=1e-7)


def test_a_degenerate_form_has_losses_but_neither_bounds_nor_angles():
    found = compare(Covariance([[1, 1], [1, 2]]), {"x": Form.diagonal([1, 0]), "both": "euclidean"}, 1)
    assert found.losses[0] == pytest.approx([0, 1])  # the residual of the regression on x
    assert np.isnan([*found.bounds[0], *found.angles[:, 0]]).all()
    assert np.isfinite([*found.bounds[1], *found.angles[:, 1]]).all()
    assert "The form x is degenerate" in repr(found)
    assert "nan" not in repr(found)


def test_cutting_a_tie_warns_and_is_printed():
    with pytest.warns(PCAWarning, match="Under euclidean, axes 1 and 2 tie"):
        found = compare(Covariance(np.eye(2)), ["euclidean", Form.diagonal([1, 2])], 1)
    assert "one of many" in repr(found)


def test_the_sentence_comes_first_and_names_stay_text():
    found = compare(datasets.penguins(), {"<b>\x1b": "euclidean", "z": "standardized"}, 2)
    assert repr(found).startswith("The choice of form matters here")
    assert "\x1b" not in repr(found)
    assert "<table>" in found._repr_html_()
    assert "<b>" not in found._repr_html_()


@pytest.mark.parametrize(
    ("forms", "k", "message"),
    [
        (["euclidean", "minkowski"], 1, "minkowski: .* measures no distance"),
        (["euclidean", -np.eye(3)], 1, "form 2: .* measures no distance"),
        (["euclidean", np.eye(2)], 1, "form 2: the form has size 2"),
        (["euclidean", Form.diagonal([1, 0, 0])], 2, "form 2: cannot keep 2 axes"),
        ("euclidean", 1, "at least two forms"),
        (Form(np.eye(3)), 1, "at least two forms"),
        *((USUAL, k, "whole number from 0 to 3") for k in (-1, 4, 1.5, True, None)),
    ],
)
def test_bad_input_is_named(forms, k, message):
    with pytest.raises(PCAError, match=message):
        compare(datasets.katrina(), forms, k)
