"""What a picture draws is read back from its artists, and compared with sums over the data."""

import io
from functools import partial

import matplotlib
import numpy as np
import pandas as pd
import pytest
import sympy
from matplotlib.figure import Figure

from pcatheory import Covariance, Form, PCAError, Table, datasets, display, exact, numeric
from tests.display.artists import X, Z, arrows, drawn, legend, new, points
from tests.support.layers import assert_close

DENSE = [[2, 1, 0], [1, 2, 0], [0, 0, -1]]
FORMS = ["euclidean", "standardized", "minkowski", DENSE, Form.diagonal([1, 0, 0]), -np.eye(3)]


def correlation(scores, columns):
    z, x = scores - scores.mean(axis=0), columns - columns.mean(axis=0)
    return x.conj().T @ z / np.outer(np.linalg.norm(x, axis=0), np.linalg.norm(z, axis=0))


def all_pictures(frame, data):
    is_plane = data.shape[1] == 2 and np.isrealobj(data)
    return {
        "scree": lambda ax: display.scree(frame, ax=ax),
        "scores": lambda ax: display.scores(frame, data, ax=ax),
        "biplot": lambda ax: display.biplot(frame, data, ax=ax),
        "circle": lambda ax: display.correlation_circle(frame, ax=ax),
        "modes": lambda ax: display.modes(frame, ax=ax),
        "images": lambda ax: display.images(frame, (1, len(frame.mean)), ax=ax),
    } | ({"geometry": lambda ax: display.geometry(frame, data, ax=ax)} if is_plane else {})


def test_time_axes_hang_below_zero_and_axes_left_out_are_pale():
    whole = numeric.pca(X, "minkowski")
    ax = display.scree(whole.keep(1), ax=new())
    assert_close([bar.get_height() for bar in ax.patches], whole.eigenvalues[[0, 2, 1]])
    assert ax.patches[1].get_height() < 0
    assert [bar.get_alpha() is None for bar in ax.patches] == [True, True, False]
    assert legend(ax) == ["space", "time", "left out"]


def test_space_stays_visible_beside_a_far_larger_time():
    ax = display.scree(numeric.pca(datasets.katrina(), Form.minkowski(2, c=299_792_458)), ax=new())
    heights = [abs(bar.get_window_extent().height) / ax.bbox.height for bar in ax.patches]
    assert min(heights[0], heights[2]) > 0.15
    assert "logarithmic" in ax.get_ylabel()


def test_a_wide_table_builds_no_axis_without_variance():
    data = np.random.default_rng(1).normal(size=(5, 100_000))
    frame = numeric.pca(data)
    assert "the 4 of 100,000" in display.scree(frame, ax=new()).get_xlabel()
    assert len(arrows(display.biplot(frame, data, ax=new()))) == 24
    assert len(display.images(frame, (250, 400), ax=new()).images) == 5


@pytest.mark.parametrize(
    ("form", "places"), [*zip(FORMS, [[0, 1], [0, 1], [0, 2], [0, 2], [0, 1], [2, 1]], strict=True)]
)
def test_scores_and_arrows_are_those_of_the_leading_axes(form, places):
    frame = numeric.pca(X, form)
    scores = frame.scores(X)[:, places]
    ax = display.scores(frame, X, ax=new())
    assert_close(points(ax), scores)
    assert ax.get_ylabel().startswith(f"axis {places[1] + 1},")
    assert_close(arrows(display.correlation_circle(frame, ax=new())), correlation(scores, X))


@pytest.mark.parametrize(("data", "count"), [(X, 2), (Z, 1)])
def test_a_point_times_an_arrow_is_the_standardized_reconstruction(data, count):
    frame = numeric.pca(data, Form.diagonal([1, 5, 2]))
    ax = display.biplot(frame, data, ax=new())
    [magnification] = [int(text.get_text().split()[1]) for text in ax.texts if "×" in text.get_text()]
    expected = (frame.keep(count).project(data) - frame.mean) / data.std(axis=0, ddof=1)
    assert_close(points(ax) @ arrows(ax).T / magnification, expected.real)


def test_one_complex_axis_fills_the_plane_and_two_show_their_real_parts():
    frame = numeric.pca(Z)
    scores = frame.scores(Z)
    assert_close(points(display.scores(frame, Z, ax=new())) @ [1, 1j], scores[:, 0])
    assert_close(arrows(display.correlation_circle(frame, ax=new())) @ [1, 1j], correlation(scores, Z)[:, 0])
    ax = display.scores(frame, Z, which=(2, 0), ax=new())
    assert_close(points(ax), scores[:, [2, 0]].real)
    assert "real part" in ax.get_ylabel()


def test_one_column_is_drawn_against_the_row():
    ax = display.scores(numeric.pca(X[:, :1]), X[:, :1], ax=new())
    assert_close(points(ax), np.column_stack([X[:, 0] - X[:, 0].mean(), np.arange(30) + 1]))


def test_named_columns_are_matched_by_name():
    table = pd.DataFrame(X, columns=["a", "b", "c"])
    frame = numeric.pca(table)
    assert_close(points(display.scores(frame, table[["c", "a", "b"]], ax=new())), frame.scores(X)[:, :2])


@pytest.mark.parametrize(
    ("data", "form"),
    [(X[:8, :2], "minkowski"), pytest.param(Z[:5, :2], Form.diagonal([1, 0]), marks=pytest.mark.slow)],
)
def test_exact_and_precise_frames_give_the_same_pictures(data, form):
    frames = numeric.pca(data, form), exact.pca(data, form), numeric.pca(data, form, digits=30)
    ax = new()
    for pictures in zip(*(all_pictures(frame, data).values() for frame in frames), strict=True):
        found = []
        for picture in pictures:
            found.append(drawn(picture(ax)))
            for artist in [*ax.lines, *ax.collections, *ax.images]:
                artist.remove()
            ax.containers.clear()
        assert_close(found[1], found[0])
        assert_close(found[2], found[0])


@pytest.mark.parametrize("solve", [numeric.pca, exact.pca, partial(numeric.pca, digits=30)])
def test_a_huge_mean_moves_no_point(solve):
    near = np.array([[0, 1], [2, 2], [3, 7]])
    far, frame = near + 10**18, numeric.pca(near)
    assert_close(points(display.scores(solve(far), far, ax=new())), frame.scores(near))
    ax = display.geometry(solve(far), far, ax=new())
    assert_close(points(ax), near - frame.mean)
    assert ax.get_ylabel() == "x₂ − mean"


ODD = {
    "one column": (X[:, :1], "euclidean"),
    "one complex column": (Z[:, :1], "euclidean"),
    "a constant column": (X * [1, 0, 1], "euclidean"),
    "no variance": (X * 0, "minkowski"),
    "a line": (X[:, :1] * [1, 2], "minkowski"),
    "in the kernel": (X[:, :2] * [0, 1], Form.diagonal([1, 0])),
    "no form": (X[:, :2], np.zeros((2, 2))),
    "tiny": (X[:, :2] * 1e-100, "euclidean"),
    "huge": (X[:, :2] * 1e100, "minkowski"),
    "mixed units": (X[:, :2] * [1e-9, 1e9], [[2, 1], [1, -1]]),
}


@pytest.mark.slow
@pytest.mark.parametrize(("data", "form"), ODD.values(), ids=ODD)
def test_odd_data_are_drawn_without_a_warning(data, form):
    frame, figure = numeric.pca(data, form), Figure()
    for picture in all_pictures(frame, data).values():
        ax = figure.add_subplot()
        assert picture(ax) is ax
        assert not np.isinf(drawn(ax)).any()
    figure.savefig(io.BytesIO(), format="svg")


def test_images_show_the_mean_and_the_axes_or_rows_on_one_scale():
    data = np.random.default_rng(2).random((4, 2, 3))
    frame = numeric.pca(data.reshape(4, 6))
    mean, first, *_ = display.images(frame, (2, 3), ax=new()).images
    assert_close(mean.get_array(), data.mean(axis=0))
    assert_close(first.get_array().ravel(), frame.axes[:, 0] / abs(frame.axes[:, 0]).max())
    shown = display.images(data, (2, 3), ax=new()).images
    assert_close([image.get_array() for image in shown], data)
    assert {image.get_clim() for image in shown} == {(data.min(), data.max())}
    assert_close(display.images(data[0] * 1j, (2, 3), ax=new()).images[1].get_array(), data[0])


def test_modes_are_in_the_units_of_the_data_whatever_the_scale_of_the_form():
    grid, frame = [0, 3, 1], numeric.pca(X, 7 * np.eye(3))
    curves = np.array([line.get_ydata() for line in display.modes(frame, ax=new()).lines[:3]])
    assert_close(curves.T @ curves, np.cov(X.T))
    mean, _, below = display.modes(frame, grid, about_mean=True, ax=new()).lines
    assert_close(below.get_xydata(), np.column_stack([grid, X.mean(axis=0) - curves[0]])[[0, 2, 1]])
    assert mean.get_color() != below.get_color()


def test_labels_color_the_points_and_rare_ones_are_pooled():
    labels = [f"g{k % 15}" for k in range(60)] + ["g14"] * 30
    data = np.tile(X, (3, 1))
    frame = numeric.pca(data)
    ax = display.scores(frame, data, labels=labels, ax=new())
    assert legend(ax)[-1] == "4 others"
    looks = {(tuple(d.get_facecolor()[0]), d.get_paths()[0].vertices.tobytes()) for d in ax.collections}
    assert len(looks) == 12
    members = frame.scores(data)[np.array(labels) == "g14", :2]
    assert_close(ax.collections[legend(ax).index("g14")].get_offsets(), members)


def test_labels_that_all_differ_name_the_outer_points_and_numbers_get_a_scale():
    frame = numeric.pca(X)
    ax = display.scores(frame, X, labels=[f"r{k}" for k in range(30)], ax=new())
    named = {text.get_text(): text.xy for text in ax.texts if hasattr(text, "xy")}
    assert ax.get_legend() is None
    assert 3 < len(named) <= 12
    for name, position in named.items():
        assert_close(position, frame.scores(X[int(name[1:])])[:2])
    assert_close(display.scores(frame, X, labels=X[:, 0], ax=new()).collections[0].get_array(), X[:, 0])


def test_a_long_table_is_sampled_and_the_picture_says_so():
    data = np.tile(X, (1000, 1))
    ax = display.scores(numeric.pca(data), data, ax=new())
    assert len(points(ax)) == 20_000
    assert "a random 20,000 of 30,000 rows" in [text.get_text() for text in ax.texts]


def test_names_stay_text_and_the_settings_stay_the_users():
    names, labels = (r"$\nope$", "a_$b^$"), ("_first", r"$\frac$")
    table, figure = Table(X[:, :2], names, labels * 15), Figure()
    frame, stream = numeric.pca(table), io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        before = matplotlib.rcParams.copy()
        for picture in (display.biplot, display.geometry):
            picture(frame, table, ax=figure.add_subplot())
        display.modes(frame, ax=figure.add_subplot())
        display.images(table.values[:2], (1, 2), titles=labels, ax=figure.add_subplot())
        assert dict.items(matplotlib.rcParams) == dict.items(before)
        figure.savefig(stream, format="svg")
    assert [stream.getvalue().count(f">{text}</text>") for text in (*names, *labels)] == [3, 3, 2, 2]


FRAME = numeric.pca(X)


@pytest.mark.parametrize(
    ("draw", "reason"),
    [
        (lambda: display.scree(X), "starts from the Frame"),
        (lambda: display.scree(FRAME, ax=Figure()), "one matplotlib Axes"),
        (lambda: display.scree(exact.pca(Covariance([[sympy.Symbol("a", positive=True)]]))), "symbols"),
        (lambda: display.scree(numeric.pca([[0], [10**400]], digits=20)), "past its range"),
        (lambda: display.scores(FRAME.keep(0), X), "no axes"),
        (lambda: display.scores(FRAME, X, which=(0, 3)), "from 0 to 2"),
        (lambda: display.scores(FRAME, X, which=(0, 1, 2)), "one axis or two"),
        (lambda: display.scores(FRAME, X, labels="abc"), "each of the 30 rows"),
        (lambda: display.scores(FRAME, X[:, :2]), "width 2"),
        (lambda: display.biplot(FRAME, FRAME.covariance), "has none"),
        (lambda: display.correlation_circle(numeric.pca(X, FORMS[4]), which=(1, 2)), "two kernel axes"),
        (lambda: display.geometry(FRAME, X), "these data have 3"),
        (lambda: display.geometry(numeric.pca(Z[:, :2])), "complex"),
        (lambda: display.images(FRAME, (2, 2)), "4 pixels"),
        (lambda: display.images(FRAME, 3), "height, width"),
        (lambda: display.images(X, (1, 3), titles=["a"]), "1 titles for 30"),
        (lambda: display.images(X, (1, 3), which=30), "from 0 to 29"),
        (lambda: display.images(np.ones((201, 1)), (1, 1)), "1 to 200"),
        (lambda: display.modes(FRAME, [1, 2]), "3 real numbers"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_the_reason(draw, reason):
    with pytest.raises(PCAError, match=reason):
        draw()


@pytest.mark.parametrize("titles", [5, "ab"])
def test_titles_that_are_no_list_are_refused(titles):
    with pytest.raises(PCAError, match="titles must be a list"):
        display.images(np.eye(2), (1, 2), titles=titles, ax=Figure().add_subplot())
