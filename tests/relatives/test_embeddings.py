import re

import numpy as np
import pytest
import sympy
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.datasets import load_iris

from pcatheory import Form, PCAError, numeric, relatives
from tests.support.layers import assert_close

IRIS = load_iris().data
# Miles by air between ten cities of the United States, which R has as UScitiesD.
MILES = """
    587 1212 701 1936 604 748 2139 2182 543   920 940 1745 1188 713 1858 1737 597
    879 831 1726 1631 949 1021 1494   1374 968 1420 1645 1891 1220   2339 2451 347 959 2300
    1092 2594 2734 923   2571 2408 205   678 2442   2329
"""
CITIES = squareform([*map(int, MILES.split())])


def squared_distances(found):
    coordinates = np.array(found.coordinates)
    return (coordinates[:, None] - coordinates) ** 2 @ found.form.matrix.diagonal()


@pytest.mark.parametrize("exact", [False, True])
def test_the_cities_have_the_eigenvalues_of_cmdscale(exact):
    found = relatives.mds(CITIES, exact=exact)
    frame = found.frame.evalf() if exact else found.frame
    printed = [9582144.299, 1686820.183, 8157.298438, 1432.869897, 508.6686861, 25.14348578]
    np.testing.assert_allclose(
        frame.eigenvalues, [*printed, -897.7012857, -5467.57672, -35478.88518], rtol=1e-9
    )
    assert (found.signature, found.form) == ((6, 3, 1), Form.minkowski(6, 3))
    assert_close(abs(frame.scores(np.eye(10))[0, :2]), [718.7593807, 142.99426901])
    assert re.search("the largest first: .{1,3}-35478.9,.*no Euclidean picture", repr(found), re.DOTALL)


def test_the_coordinates_have_the_given_distances_under_the_form():
    random = np.random.default_rng(0)
    for distances in (CITIES, *(squareform(random.integers(0, 4, n * (n - 1) // 2)) for n in range(2, 25))):
        found = relatives.mds(distances)
        assert_close(squared_distances(found), distances**2)
        assert_close(found.coordinates.sum(axis=0), 0 * found.eigenvalues)
        assert_close((found.coordinates**2).sum(axis=0), abs(found.eigenvalues))


def test_exact_coordinates_reproduce_exact_distances():
    root = sympy.sqrt(2)
    square = [[0, 1, root, 1], [1, 0, 1, root], [root, 1, 0, 1], [1, root, 1, 0]]
    ring = [[0, 1, 2, 1], [1, 0, 1, 2], [2, 1, 0, 1], [1, 2, 1, 0]]
    for distances, eigenvalues in ((square, (1, 1)), (ring, (2, 2, -1))):
        found = relatives.mds(distances, exact=True)
        assert found.eigenvalues == eigenvalues
        assert sympy.Matrix(squared_distances(found) - np.array(distances) ** 2).expand().is_zero_matrix


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("unit", [1e-12, 1, 1e12])
def test_rounding_never_passes_for_an_axis(dtype, unit):
    random = np.random.default_rng(0)
    for count in range(4, 40, 3):
        points = random.normal(size=(count, 2)) * unit
        points[0] = points[1:].mean(axis=0)  # its row of the form is nothing but rounding
        assert relatives.mds(cdist(points, points).astype(dtype)).signature == (2, 0, count - 2)
        far = points + 20 * unit
        assert relatives.kernel_pca((far @ far.T).astype(dtype)).signature == (2, 0, count - 2)


@pytest.mark.parametrize("unit", [1e-170, 1e160])
def test_distances_that_cannot_be_squared_are_refused(unit):
    with pytest.raises(PCAError, match="Rescale them"):
        relatives.mds(CITIES * unit)


def test_a_thin_dimension_is_not_taken_for_rounding():
    points = np.random.default_rng(0).normal(size=(30, 2)) * [1, 1e-5]
    assert relatives.mds(cdist(points, points)).signature == (2, 0, 28)


@pytest.mark.parametrize("rows", [IRIS, IRIS[:20] + 1j * IRIS[-20:]], ids=["real", "complex"])
def test_the_linear_kernel_gives_ordinary_pca(rows):
    found, frame = relatives.kernel_pca(rows.conj() @ rows.T), numeric.pca(rows)
    assert_close(found.eigenvalues, (len(rows) - 1) * frame.eigenvalues)
    assert_close(abs(found.coordinates), abs(frame.scores(rows)))
    centered = rows - frame.mean
    assert_close(found.coordinates.conj() @ found.coordinates.T, centered.conj() @ centered.T)


def test_a_gaussian_kernel_has_the_eigenvalues_of_kernlab_and_no_time_axis():
    found = relatives.kernel_pca(np.exp(-0.2 * cdist(IRIS, IRIS) ** 2))
    assert_close(found.eigenvalues[:3], [48.725659945, 17.859129936, 5.317104036])
    assert found.signature.time == 0
    assert "no Euclidean" not in repr(found)


def test_a_kernel_that_is_not_semidefinite_has_time_axes():
    gram = np.tanh(IRIS[::10] @ IRIS[::10].T / 50)
    found, centering = relatives.kernel_pca(gram), np.eye(15) - 1 / 15
    assert found.signature.time > 0
    assert_close(found.coordinates @ found.form.matrix @ found.coordinates.T, centering @ gram @ centering)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("count", [1, 3])
def test_points_that_coincide_need_no_dimension(exact, count):
    for found in (
        relatives.mds(np.zeros((count, count)), exact=exact),
        relatives.kernel_pca(np.full((count, count), 0.1), exact=exact),
    ):
        assert (found.signature, found.coordinates.shape, len(found.eigenvalues)) == (
            (0, 0, count),
            (count, 0),
            0,
        )


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    ("distances", "reason"),
    [
        (IRIS, "must be square"),
        (pdist(IRIS[:4]), "squareform"),
        ([[0, 1], [2, 0]], "not symmetric"),
        ([[0, -1], [-1, 0]], "is negative"),
        ([[1, 0.5], [0.5, 1]], "use kernel_pca"),
        ([[0, 1j], [-1j, 0]], "not real"),
        ([[0, np.inf], [np.inf, 0]], "infinite"),
        ([], "must be square"),
    ],
)
def test_mds_names_what_is_wrong(distances, reason, exact):
    with pytest.raises(PCAError, match=reason):
        relatives.mds(distances, exact=exact)
