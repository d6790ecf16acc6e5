"""The two layers agree, on inputs whose eigenvalues are irrational too."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcatheory import Form, NoEigenbasisError, PCAError, datasets, exact, numeric
from tests.support.layers import assert_close, projector
from tests.support.planted import floats, free_problems

pytestmark = pytest.mark.filterwarnings("ignore:an axis lies so near")


@given(free_problems(), st.sampled_from([None, "euclidean", "standardized", "minkowski"]), st.booleans())
def test_both_layers_give_one_frame_or_one_error(problem, name, center):
    rows, weights, form = problem
    options = {"weights": weights, "center": center}
    try:
        truth = exact.pca(rows, name or form, **options)
    except PCAError as error:
        with pytest.raises(type(error), match=None if isinstance(error, NoEigenbasisError) else "constant"):
            numeric.pca(floats(rows), name or floats(form), **options)
        return
    assert truth.verify()
    truth, frame = truth.evalf(), numeric.pca(floats(rows), name or floats(form), **options)
    for member in ("kinds", "ties", "signature", "split_is_unique"):
        assert getattr(frame, member) == getattr(truth, member)
    np.testing.assert_allclose(frame.eigenvalues, truth.eigenvalues, rtol=1e-8)
    for value in set(truth.eigenvalues) - {0}:
        places = np.flatnonzero(truth.eigenvalues == value)
        assert_close(projector(frame, places), projector(truth, places), 1e-7)
    if truth.split_is_unique and not truth.ties:
        for member in ("axes", "coaxes", "variances", "loadings", "velocity"):
            if (expected := getattr(truth, member)) is None:
                assert getattr(frame, member) is None
            else:
                assert_close(getattr(frame, member), expected, 1e-7)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("penguins", "euclidean"),
        ("penguins", "standardized"),
        ("penguins", Form.diagonal([1, 1, 1, 0])),
        ("wind", "euclidean"),
        ("katrina", Form.minkowski(2, c=299_792_458)),
        ("elnino", "euclidean"),
    ],
)
def test_every_entry_agrees_on_real_data(name, form):
    table = getattr(datasets, name)()
    truth, frame = exact.pca(table, form), numeric.pca(table, form)
    assert truth.verify()
    for member in ("eigenvalues", "axes", "coaxes", "loadings", "variances", "shares", "mean"):
        np.testing.assert_allclose(
            getattr(frame, member), getattr(truth.evalf(), member), rtol=1e-7, atol=1e-25
        )
    precise = numeric.pca(table, form, digits=50)
    for member in ("eigenvalues", "axes"):
        found, expected = getattr(precise, member), getattr(truth.evalf(50), member)
        assert (abs(found - expected) <= 1e-48 * abs(expected) + 1e-65).all()
