"""Corners of frames and tensors that the laws, on their random inputs, do not reach."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import sympy

from pcatheory import (
    Covariance,
    Covector,
    Form,
    NoEigenbasisError,
    Operator,
    PCAError,
    PCAWarning,
    Vector,
    numeric,
)
from pcatheory.core.steps.gram_schmidt import orthogonalize
from tests.support.layers import assert_close, rounded

ROWS = [[1, 2], [3, 5], [4, 4]]


def test_keeping_none_of_a_tie_cuts_nothing_and_the_warning_counts_its_axes(layer):
    frame = layer.pca(Covariance(np.eye(3)))
    assert frame.keep(0).kinds == ()
    for count, words in ((1, "1 space axis cuts"), (2, "2 space axes cuts")):
        with pytest.warns(PCAWarning, match=words):
            frame.keep(count)


def test_a_row_of_a_data_frame_goes_by_name_if_it_shares_any_and_else_by_position(layer):
    frame = layer.pca(pd.DataFrame(ROWS, columns=["a", "b"]))
    for point in (pd.Series({"b": 7, "a": 1}), pd.Series([1, 7])):
        assert_close(frame.scores(point), frame.scores([1, 7]))


def test_a_covector_is_no_point(layer):
    with pytest.raises(TypeError, match="a point is a Vector"):
        layer.pca(ROWS).scores(Covector([1, 2]))


def test_real_numbers_of_a_complex_type_serve_as_weights_and_as_a_form(layer):
    weights, form = np.array([1, 2, 3]), np.diag([2, -1])
    expected = layer.pca(ROWS, form, weights=weights).eigenvalues
    found = rounded(layer.pca(ROWS, form + 0j, weights=weights + 0j))
    assert_close(found.eigenvalues, expected)
    assert found.axes.dtype == found.form.matrix.dtype == float


def test_the_loss_and_the_lengths_of_complex_points_are_real():
    rows = np.array(ROWS) * [1, 1j]
    frame = numeric.pca(rows).keep(1)
    assert np.isrealobj(frame.loss(rows))
    assert np.isrealobj(frame._solution.form.norms(rows.T))


def test_light_like_vectors_are_orthogonalized_and_left_as_they_were():
    form = numeric.pca(ROWS, "minkowski")._solution.form
    rays = np.array([[1.0, 1], [1, -1]])
    basis = orthogonalize(rays, form)
    assert_close(np.sign(form.gram(basis, basis)), np.diag([1, -1]))
    assert rays.tolist() == [[1, 1], [1, -1]]


def test_a_projector_that_would_not_fit_is_refused(monkeypatch):
    frame = numeric.pca(np.eye(2, 2000)).keep(1)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=0))
    with pytest.raises(PCAError, match="the projector would be a 2,000 × 2,000 matrix"):
        frame.projector.any()


def test_a_witness_has_1_for_its_leading_entry(layer):
    for size in (3, 1000):
        with pytest.raises(NoEigenbasisError) as caught:
            layer.pca([[size, 2 * size], [-size, -2 * size]], Form.diagonal([4, -1]))
        assert_close(np.ravel(caught.value.witness), [1, 2])


def test_an_axis_without_variance_has_its_leading_entry_positive_too(layer):
    for row, axis in (([3, 4], [0.8, -0.6]), ([4, 3], [-0.6, 0.8]), ([-3, 4], [0.8, 0.6])):
        assert_close(rounded(layer.pca([[0, 0], row])).axes[:, 1], axis)


def test_a_form_in_tiny_units_is_not_taken_for_diagonal(layer):
    frame = layer.pca(Covariance(np.eye(2)), np.array([[2, 1], [1, 2]]) * 1e-20)
    assert_close(rounded(frame).eigenvalues * 1e20, [3, 1])


def test_a_form_that_rounding_left_asymmetric_is_made_symmetric():
    matrix = numeric.pca(ROWS, [[2, 1 + 2.0**-45], [1 - 2.0**-45, 2]]).form.matrix
    assert matrix.tolist() == [[2, 1], [1, 2]]


def test_a_whole_frame_projects_without_rounding():
    frame = numeric.pca(np.vstack([ROWS, np.negative(ROWS)]))
    assert frame.project([1e9, 1e-9]).tolist() == [1e9, 1e-9]


def test_an_index_is_moved_only_by_a_form_of_its_size(layer):
    with pytest.raises(PCAError, match="form has size 3, but there are 2"):
        layer.lower_index(Vector([1, 2]), np.eye(3))


@pytest.mark.parametrize("entries", [([1], ["a"]), (["a"], [1])])
def test_tensors_combine_only_numbers(entries):
    with pytest.raises(PCAError, match="is the text 'a'"):
        Covector(entries[0])(Vector(entries[1]))


def test_a_tensor_cannot_be_changed_through_its_array():
    with pytest.raises(ValueError, match="read-only"):
        np.asarray(Vector([1, 2]))[0] = 0


def test_products_of_symbolic_entries_are_expanded():
    assert Operator([[1 + sympy.I]]) @ Vector([1 - sympy.I]) == Vector([2])


def test_the_default_mean_is_zero_in_the_kind_of_the_matrix():
    assert Covariance(sympy.eye(2)).mean == (0, 0)
    assert Covariance(np.eye(2)).mean.tolist() == [0, 0]


@pytest.mark.parametrize("speed", [sympy.Integer(-1), sympy.Integer(0), sympy.I, 0, -0.5, 1j])
def test_the_speed_of_light_must_be_positive(speed):
    with pytest.raises(PCAError, match="must be positive"):
        Form.minkowski(1, c=speed)


def test_nothing_can_be_deleted_from_a_tensor():
    with pytest.raises(AttributeError, match="immutable"):
        del Vector([1])._given
