"""The curves of `geometry` are read back from its artists, and held to their equations."""

import numpy as np
import pytest

from pcatheory import display, numeric
from tests.display.artists import X, curve, legend, new, points
from tests.support.layers import assert_close


def squares(vectors, matrix):
    return np.einsum("ni,ij,nj->n", vectors, matrix, vectors)


@pytest.mark.parametrize(
    "form", [[[2, 1], [1, 3]], [[1, 0], [0, -4]], [[0, 1], [1, 0]], [[1, 1], [1, 1]], -np.eye(2)]
)
def test_the_curves_of_geometry_are_those_of_the_two_forms(form):
    data, form = X[:, :2], np.array(form)
    frame, covariance = numeric.pca(data, form), np.cov(data.T)
    ax = display.geometry(frame, data, ax=new())
    assert_close(points(ax), data)
    assert np.allclose(squares(curve(ax, "covariance", frame), np.linalg.inv(covariance)), 1)
    [name] = [text for text in legend(ax) if text.startswith("unit curve")]
    radius = float(name.split("× ")[1]) if "×" in name else 1
    levels = squares(curve(ax, "form", frame), form) / radius**2
    assert set(levels.round(6)) == set(np.sign(np.linalg.eigvalsh(form).round(9))) - {0}
    for place, eigenvalue in enumerate(frame.eigenvalues):
        end = curve(ax, f"axis {place}", frame)[0]
        assert np.allclose(covariance @ form @ end, eigenvalue * end)
    determinant = round(np.linalg.det(form))
    assert ("light cone" in legend(ax), "lines along the kernel" in legend(ax)) == (
        determinant < 0,
        not determinant,
    )
    if determinant < 0:
        assert np.allclose(squares(curve(ax, "light cone", frame), form), 0)
    if not determinant:
        ends = curve(ax, "kernel", frame)
        assert np.allclose((ends[1::2] - ends[::2]) @ form, 0)


def test_geometry_joins_each_point_to_its_projection():
    frame = numeric.pca(X[:, :2], [[2, 1], [1, 3]]).keep(1)
    ends = curve(display.geometry(frame, X[:, :2], ax=new()), "projection", frame) + frame.mean
    assert_close(ends[1::2], frame.project(ends[::2]))
