"""A column that was chosen to group the rows colors every picture that shows them."""

import re
from itertools import combinations, product

import numpy as np
import pytest

from pcatheory import Form, PCAError, Table, numeric
from pcatheory.display import figures
from tests.display.artists import X, color_difference, legend
from tests.support.layers import assert_close

PICTURES = ["scores", "biplot", "geometry"]


@pytest.fixture
def draw(monkeypatch):
    """The matplotlib axes of what `render` would save."""
    saved = []
    monkeypatch.setattr(figures.Figure, "savefig", lambda figure, *_, **__: saved.append(figure))

    def draw(names, groups, form="euclidean"):
        values = X[: len(groups), :2]
        table = Table(values, labels=tuple(f"row {k}" for k in range(len(values))))
        figures.render(names, numeric.pca(table, form).keep(1, 0), table, "svg", groups)
        return saved[-1].axes

    return draw


def colors(ax):
    return [tuple(dots.get_facecolor()[0][:3]) for dots in ax.collections]


@pytest.mark.parametrize(
    ("groups", "names"),
    [
        ("cab", "abc"),
        ("hgfedcbaabcd", "abcdefgh"),
        ("aaa", "a"),
        (["10", "-2", "", "2.5", "1e2", "9", "-11", " "], ["-11", "-2", "2.5", "9", "10", "1e2", "no label"]),
        (["b", "10", "nan", "2", "inf"], ["2", "10", "b", "inf", "nan"]),
    ],
)
def test_each_group_has_its_rows_and_one_color_in_all_pictures(draw, groups, names):
    scores, biplot, geometry = draw(PICTURES, list(groups))
    assert legend(scores) == legend(biplot) == legend(geometry)[-len(names) :] == list(names)
    assert colors(scores) == colors(biplot) == colors(geometry)
    labels = np.array([group.strip() or "no label" for group in groups])
    for name, dots in zip(names, geometry.collections, strict=True):
        assert_close(dots.get_offsets(), X[: len(groups), :2][labels == name])


def test_of_many_groups_the_largest_and_the_empty_cells_are_named(draw):
    for ax in draw(PICTURES, [*"abcdefghijklmnopqrs", *"jklmnopqrs", ""]):
        assert legend(ax)[-12:] == [*"jklmnopqrs", "no label", "9 others"]
        assert len(set(colors(ax)[-1])) == 1  # a gray


def test_many_numbers_get_a_scale_and_missing_ones_an_entry(draw):
    axes = draw(PICTURES, [*(str(k / 4) for k in range(20)), "", "NA"])
    assert len(axes) == 6
    for ax in axes[::2]:
        scale, missing = ax.collections
        assert_close(scale.get_array(), np.arange(20) / 4)
        assert (len(missing.get_offsets()), legend(ax)[-1]) == (2, "no label")


@pytest.mark.parametrize("form", ["euclidean", "minkowski", Form.diagonal([1, 0])])
@pytest.mark.parametrize("groups", [[*"abcdefghijkl"], [*"abcdefghijklmn"], [*map(str, range(30))]])
def test_no_group_looks_like_another_or_like_a_line(draw, groups, form):
    ax = draw(["geometry"], groups, form)[0]
    if len(ax.collections) == 1:
        shown = ax.collections[0].get_cmap()(np.linspace(0, 1, 20))
    else:
        shown = colors(ax)
        assert len(shown) == 12
        assert min(color_difference(*pair) for pair in combinations(shown, 2)) > 15
    lines = {line.get_color() for line in ax.lines}
    assert min(color_difference(*pair) for pair in product(shown, lines)) > 15


def test_the_names_of_groups_stay_text():
    table, groups = Table(X[:3, :2]), ["_first", r"$\frac$", "<b>"]
    svg = figures.render(PICTURES, numeric.pca(table), table, "svg", groups).decode()
    texts = re.findall(r">([^<]*)</text>", svg)
    assert [texts.count(name) for name in ("_first", r"$\frac$", "&lt;b&gt;")] == [3, 3, 3]


def test_there_must_be_a_group_for_each_row():
    with pytest.raises(PCAError, match="each of the 30 rows"):
        figures.render(["geometry"], numeric.pca(X[:, :2]), Table(X[:, :2]), "svg", ["a", "b"])
