"""Names are measured where they were drawn: by matplotlib, and in an SVG by the browser."""

import io
from itertools import combinations

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from pcatheory import Table, display, numeric
from pcatheory.display import figures
from tests.display.artists import arrows

WORDS = ("alcalinity_of_ash", "hue", "od280/od315_of_diluted_wines", "proline", "total_phenols")
NAMES = {
    "short": lambda k: f"x{k}",
    "mixed": lambda k: f"{WORDS[k % len(WORDS)]} {k}",
    "long": lambda k: f"MEAN_WAVE_MAGNITUDE_IN_WINDOW_{k}",
}
KINDS = ("spread", "one bundle", "upright bundle", "noise", "complex", "one axis")
PICTURES = {
    "circle": lambda frame, table, ax: display.correlation_circle(frame, ax=ax),
    "biplot": lambda frame, table, ax: display.biplot(frame, table, ax=ax),
    "scores": lambda frame, table, ax: display.scores(frame, table, ax=ax),
}


def case(kind, names="mixed", count=16, seed=0):
    """A frame, and its table, in which both the columns and the rows have names."""
    random = np.random.default_rng(seed)
    factors, noise = random.normal(size=(40, 3)), random.normal(size=(40, count))
    spread = factors @ random.normal(size=(3, count)) + noise / 2
    values = {
        "one bundle": factors[:, :1] + noise / 10,
        "upright bundle": factors[:, (np.arange(count) % 3 == 0).astype(int)] + noise / 10,
        "noise": noise,
        "complex": spread + 1j * np.roll(spread, 1, axis=1),
    }.get(kind, spread)
    table = Table(values, tuple(map(NAMES[names], range(count))), tuple(map(NAMES[names], range(40))))
    return numeric.pca(table, "standardized").keep(1 if kind == "one axis" else 2), table


def panel(inches=figures.PANEL_INCHES):
    return Figure(inches, layout="constrained").add_subplot()


def callouts(ax):
    return [text for text in ax.texts if hasattr(text, "xy") and text.get_text() and text.get_visible()]


def leaders(ax):
    [line] = [line for line in ax.lines if line.get_gid() == "leaders"]
    return line.get_xydata().reshape(-1, 3, 2)[:, :2]


def assert_clear(ax, count, smallest=6):
    """All names are there and inside, nothing is printed over one, and each is at its tip or joined to it."""
    ax.figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in ax.texts if text.get_text() and text.get_visible()]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(ax.bbox.contains(*corner) for box in boxes for corner in box.corners())
    assert len({text.get_text() for text in callouts(ax)}) == count
    shafts = [(text.xyann, text.xy) for text in ax.texts if getattr(text, "arrow_patch", None)]
    lines = [ax.transData.transform(line) for line in (*shafts, *leaders(ax))]
    for text in callouts(ax):
        box, tip = text.get_window_extent(), ax.transData.transform(text.xy)
        assert text.get_size() >= smallest
        assert not any(Path(line).intersects_bbox(box.padded(-1), filled=False) for line in lines)
        is_joined = any(np.allclose(start, tip) and box.padded(1).contains(*end) for start, end in lines)
        assert is_joined or box.padded(ax.figure.dpi / 12).contains(*tip)


@pytest.mark.parametrize(
    ("kind", "names", "picture"),
    [
        *((kind, "mixed", "circle") for kind in KINDS),
        ("one bundle", "long", "biplot"),
        ("one axis", "long", "biplot"),
        ("spread", "long", "scores"),
        ("one axis", "mixed", "scores"),
    ],
)
def test_sixteen_columns_are_all_named_and_no_name_is_printed_over(kind, names, picture):
    assert_clear(PICTURES[picture](*case(kind, names), panel()), 12 if picture == "scores" else 16)


@pytest.mark.slow
@pytest.mark.parametrize("picture", PICTURES)
@pytest.mark.parametrize("names", NAMES)
@pytest.mark.parametrize("kind", KINDS)
def test_so_are_twenty_four(kind, names, picture):
    ax = PICTURES[picture](*case(kind, names, 24, seed=1), panel())
    assert_clear(ax, 12 if picture == "scores" else 24)


def test_each_name_is_at_its_own_arrow():
    frame, table = case("spread", "short")
    ax = display.correlation_circle(frame, ax=panel())
    expected = np.corrcoef(table.values.T, frame.scores(table).T)[:16, 16:]
    assert [text.get_text() for text in callouts(ax)] == list(table.columns)
    assert np.allclose([text.xy for text in callouts(ax)], expected)


def test_a_small_picture_has_fewer_arrows_and_says_so():
    ax = display.biplot(*case("one bundle", count=24), ax=panel((3.2, 2.6)))
    count = len(arrows(ax))
    assert 10 < count < 24
    assert f"the {count} longest of 24 arrows" in ax.texts[0].get_text()
    assert_clear(ax, count, smallest=4.5)


def test_the_panels_of_a_figure_give_the_circle_all_the_room_that_the_names_leave():
    for ax in Figure((10.4, 8.8), layout="constrained").subplots(2, 2).flat[:2]:
        assert_clear(display.correlation_circle(case("spread")[0], ax=ax), 16)
        boxes = Bbox.union([text.get_window_extent() for text in callouts(ax)])
        assert boxes.width > 0.85 * ax.get_position(original=True).width * ax.figure.bbox.width


def test_names_follow_a_figure_that_is_resized_or_zoomed():
    ax = display.correlation_circle(case("spread")[0], ax=panel())
    for inches in ((12, 5), (4.4, 6)):
        ax.figure.set_size_inches(inches)
        assert_clear(ax, 16, smallest=5)
    ax.set_xlim(0, 3)
    assert_clear(ax, sum(arrows(ax)[:, 0] > 0))


@pytest.mark.parametrize(("across", "up"), [(True, True), (True, False)])
def test_pictures_may_share_their_ranges(across, up):
    for seed, ax in enumerate(Figure((12, 4)).subplots(1, 2, sharex=across, sharey=up)):
        assert_clear(display.correlation_circle(case("noise", "short", seed=seed)[0], ax=ax), 16)
        assert ax.viewLim.contains(-1, -1)
        assert ax.viewLim.contains(1, 1)


def test_names_that_differ_only_in_what_is_left_out_get_their_numbers():
    names = (
        *(f"How happy were you with the {part} of your last journey?" for part in ("cost", "food")),
        "age",
    )
    frame = numeric.pca(Table(case("noise", count=3)[1].values, names))
    shown = [text.get_text() for text in callouts(display.correlation_circle(frame, ax=panel()))]
    assert [name[:6] for name in shown] == ["1: How", "2: How", "age"]


def test_only_a_name_that_was_moved_is_joined_to_its_arrow():
    for rows, count in (([[1, 0], [0, 1], [-1, -1], [3, 2]], 0), ([[1, 1, 0], [0, 0, 3], [-4, -4, 1]], 2)):
        ax = display.correlation_circle(numeric.pca(rows), ax=panel())
        ax.figure.savefig(io.BytesIO())
        assert len(leaders(ax)) == count


@pytest.mark.parametrize("file_format", ["png", "svg", pytest.param("pdf", marks=pytest.mark.slow)])
def test_equal_input_gives_equal_bytes(file_format):
    assert len({figures.render(["biplot"], *case("one bundle"), file_format) for _ in range(2)}) == 1


MEASURE = """font => {
  const edges = (part) => ["left", "top", "right", "bottom"].map((end) => part.getBoundingClientRect()[end]);
  const texts = [...document.querySelectorAll("text")].filter((t) => !t.closest("[id^='matplotlib.axis']"));
  if (font) texts.forEach((text) => { text.style.fontFamily = font; });
  return [edges(document.querySelector("#axes_1 > g")), texts.map(edges), texts.map((t) => t.textContent)];
}"""


@pytest.mark.parametrize("picture", ["correlation-circle", "biplot", "scores"])
@pytest.mark.parametrize(
    ("seed", "kind"),
    [pytest.param(*pair, marks=[pytest.mark.slow] if pair[0] > 2 else []) for pair in enumerate(KINDS * 2)],
)
def test_no_names_meet_in_the_browser(page, seed, kind, picture):
    count = 16 if seed < len(KINDS) else 24
    svg = figures.render([picture], *case(kind, "long" if seed % 2 else "mixed", count, seed), "svg")
    page.set_content(svg[svg.index(b"<svg") :].decode())
    for font in ("", "serif"):  # the one that the file asks for, and one that it does not
        frame, edges, texts = page.evaluate(MEASURE, font)
        boxes = [Bbox.from_extents(*box) for box in edges]
        assert not [pair for pair in combinations(boxes, 2) if pair[0].fully_overlaps(pair[1])], font
        assert all(Bbox.from_extents(*frame).contains(*corner) for box in boxes for corner in box.corners())
        assert len([text for text in texts if "×" not in text]) == (12 if picture == "scores" else count)
