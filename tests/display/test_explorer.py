import itertools
import json
import re

import numpy as np
import pytest

from pcatheory import NoEigenbasisError, datasets, exact, numeric
from tests.display.artists import color_difference
from tests.display.tables import HOSTILE, ROWS
from tests.support.layers import assert_close

TABLES = {
    "scattered": ROWS,
    "round": [[1, 0], [-1, 0], [0, 1], [0, -1]],
    "line": [[0, 0], [1, 1], [3, 3]],
    "upright": [[1, 0], [1, 2], [1, 3]],
    "mixed units": [[0, 1e9], [2e-6, 2e9], [3e-6, 5e9], [7e-6, 4e9]],
}
KINDS = {1: "space", -1: "time", 0: "kernel"}


def as_csv(rows):
    return "x,y\n" + "".join(f"{x},{y}\n" for x, y in rows)


def keep_one(frame):
    return frame.keep(1, 0) if frame.signature.space else frame.keep(0, 1)


def shown(page, name):
    return json.loads(page.get_attribute(f"#{name}", "data-value"))


def path(page, name):
    """The points of a path, as displacements from the mean."""
    pixels = np.array(re.findall(r"[ML]([^,]+),([^MLh]+)", page.get_attribute(f"#{name}", "d")), float)
    return pixels.reshape(-1, 2) * [1, -1] / 300 * page.evaluate("DATA.reach")


def assert_follows_the_form(page):
    """The numbers on the page, and the curves, are the exact layer's for the page's form."""
    form, radius = page.evaluate("[state.G, state.radius]")
    frame = exact.pca(ROWS, form).evalf()
    assert_close([shown(page, f"eigenvalue-{k}")[0] for k in (0, 1)], frame.eigenvalues)
    assert_close([shown(page, f"axis-{k}") for k in (0, 1)], frame.axes.T)
    assert_close(shown(page, "loss"), [keep_one(frame).loss(ROWS)])
    projections = np.sort(path(page, "projections") + frame.mean, axis=0)
    assert np.allclose(projections, np.sort(keep_one(frame).project(ROWS), axis=0), atol=0.01)
    near = [x for x in path(page, "form") if np.hypot(*x) < 25]
    assert np.allclose([abs(x @ form @ x) / radius**2 for x in near], 1, atol=0.1)
    return frame


def center(page, name):
    box = page.locator(f"#{name}").bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


@pytest.mark.parametrize(
    ("rows", "entries"),
    [
        *((TABLES[name], (-1, 0, 1)) for name in ("scattered", "line")),
        *(
            pytest.param(rows, (-1, -0.3, 0, 0.1, 0.9), marks=pytest.mark.slow, id=name)
            for name, rows in TABLES.items()
        ),
    ],
)
def test_the_closed_form_agrees_with_the_exact_layer(visit, rows, entries):
    forms = [[[a, b], [b, c]] for a, b, c in itertools.product(entries, repeat=3) if a or b or c]
    page = visit("explore data.csv -o", as_csv(rows))
    script = (
        "forms => forms.map(G => pca(DATA.S, DATA.detS, G)).map(f => f && {...f, loss: loss(f, DATA.rows)})"
    )
    for form, found in zip(forms, page.evaluate(script, forms), strict=True):
        try:
            frame = (solved := exact.pca(rows, form)).evalf()
        except NoEigenbasisError:
            assert found is None, form
            continue
        axes = np.array([axis["axis"] for axis in found["axes"]]).T
        assert [KINDS[axis["sign"]] for axis in found["axes"]] == list(frame.kinds), form
        assert np.allclose([axis["eigenvalue"] for axis in found["axes"]], frame.eigenvalues, 1e-10, 0), form
        assert found["tie"] == bool(frame.ties), form
        if frame.ties:
            assert_close(abs(axes.T @ form @ axes), np.eye(2))
        else:
            assert np.allclose(axes, frame.axes, 1e-10, 1e-30), form
            loss = float(keep_one(solved).loss(rows))
            assert np.isclose(found["loss"], loss, 1e-10, 0), form


def test_the_keyboard_slides_from_euclid_through_degenerate_to_minkowski(visit):
    page = visit("explore data.csv -o", as_csv(ROWS))
    assert assert_follows_the_form(page).signature == (2, 0, 0)
    page.get_by_role("button", name="Degenerate").press("Enter")
    assert assert_follows_the_form(page).signature == (1, 0, 1)
    assert path(page, "kernel").size
    page.press("#slider", "ArrowRight")
    assert page.input_value("#g11") == "-0.01"
    page.press("#slider", "End")
    assert assert_follows_the_form(page).form.matrix.tolist() == [[1, 0], [0, -1]]
    assert np.allclose(*abs(path(page, "cone")).T)
    assert page.inner_text("#kind-1") == "time"


@pytest.mark.parametrize(("key", "end", "name"), [("Home", 0, "Euclidean"), ("End", 1, "Minkowski")])
def test_home_is_the_left_end_of_the_slider_and_end_the_right(visit, key, end, name):
    page = visit("explore data.csv -o", as_csv(ROWS))
    expected = [[1, 0], [0, 1 - 2 * end]]
    box = page.locator("#slider").bounding_box()
    moves = [
        lambda: page.press("#slider", key),
        lambda: page.click("#slider", position={"x": 4 + end * (box["width"] - 8), "y": box["height"] / 2}),
    ]
    # The second start takes the form off the slider, and leaves the thumb at the end where it is.
    for start, move in itertools.product(("Degenerate", "Standardized"), moves):
        page.get_by_role("button", name=start).click()
        move()
        assert page.evaluate("state.G") == expected
    assert name in page.get_attribute("#slider", "aria-valuetext")
    assert page.locator("[data-weight]").all_inner_texts()[-end] == name


def test_right_up_and_page_up_all_raise_the_slider_toward_its_end(visit):
    page = visit("explore data.csv -o", as_csv(ROWS))
    for sign, keys in (
        (1, ["ArrowRight", "ArrowUp", "PageUp"]),
        (-1, ["ArrowLeft", "ArrowDown", "PageDown"]),
    ):
        for key in keys:
            page.get_by_role("button", name="Degenerate").click()
            page.press("#slider", key)
            assert sign * float(page.input_value("#slider")) > 0, key
            assert sign * float(page.input_value("#g11")) < 0, key
            assert page.get_attribute("#slider", "aria-valuetext").startswith(
                "s = −" if sign > 0 else "s = 0."
            )


def test_a_handle_goes_where_the_key_points_and_leaves_the_browser_its_shortcuts(visit):
    page = visit("explore data.csv -o", as_csv(ROWS))
    moves = {"ArrowLeft": [-1, 0], "ArrowRight": [1, 0], "ArrowUp": [0, -1], "ArrowDown": [0, 1]}
    for handle, (key, direction) in itertools.product(("handle-0", "handle-1"), moves.items()):
        start = center(page, handle)
        page.press(f"#{handle}", key)
        assert np.sign((center(page, handle) - start).round()).tolist() == direction
    before = page.evaluate("state.G")
    for modifier in ("altKey", "ctrlKey", "metaKey"):
        page.dispatch_event("#handle-0", "keydown", {"key": "ArrowLeft", modifier: True})
        assert page.evaluate("state.G") == before


INKS = """() => {
  const ink = (part) => {
    const { stroke, opacity } = getComputedStyle(part);
    return stroke.match(/\\d+/g).map((value) => 1 - opacity * (1 - value / 255));  // on white
  };
  const drawn = [...document.querySelectorAll("#picture path:not(#grip)")].filter((p) => p.getAttribute("d"));
  const keys = [...document.querySelectorAll("li:not([hidden])")];
  return [drawn.map((p) => [p.id, ink(p)]), keys.map((k) => [k.dataset.for, ink(k.querySelector("path"))])];
}"""


@pytest.mark.parametrize("count", [0, 3, 6, 9])
def test_different_things_have_different_colors_and_the_legend_has_the_same(visit, count):
    rows = enumerate(np.random.default_rng(0).normal(size=(36, 2)))
    text = "kind,x,y\n" + "".join(f"g{k % count},{x},{y}\n" for k, (x, y) in rows) if count else as_csv(ROWS)
    page = visit("explore data.csv -o", text)
    for form in (np.eye(2), np.diag([1, 0]), np.diag([1, -1]), -np.eye(2), np.diag([-1, 0])):
        page.evaluate("G => setForm(G)", form.tolist())
        drawn, keys = map(dict, page.evaluate(INKS))
        assert drawn.pop("projections") == drawn["joins"]  # one thing: each line ends in its dot
        assert sum(name.startswith("group") for name in drawn) == np.clip(count, 1, 6)
        for one, other in itertools.combinations(drawn, 2):
            assert color_difference(drawn[one], drawn[other]) > 15, (one, other)
        assert keys == {name: ink for name, ink in drawn.items() if count or name != "group-0"}


def test_the_curve_is_dragged_by_keyboard_mouse_and_touch(visit):
    page = visit("explore data.csv -o", as_csv(ROWS))
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowUp")
    assert assert_follows_the_form(page).form.matrix[0, 1] < 0

    start = center(page, "handle-1")
    session = page.context.new_cdp_session(page)
    for kind, spots in (("Start", [start]), ("Move", [start + 15]), ("Move", [start + 30]), ("End", [])):
        touches = [{"x": x, "y": y} for x, y in spots]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    assert np.allclose(center(page, "handle-1"), start + 30, atol=1)
    assert_follows_the_form(page)

    start = 2 * center(page, "picture") - center(page, "handle-0")  # on the curve, and far from both handles
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*(start - 20))
    page.mouse.up()
    page.mouse.move(*(start - 40))
    assert np.allclose(center(page, "handle-0"), start - 20, atol=1)
    assert_follows_the_form(page)


@pytest.mark.slow
def test_a_typed_form_is_kept_symmetric_and_a_useless_one_is_refused(visit):
    page = visit("explore data.csv -o", as_csv(ROWS))
    page.fill("#g10", "0.5")
    assert assert_follows_the_form(page).form.matrix.tolist() == [[1, 0.5], [0.5, 1]]
    page.fill("#g00", "")
    assert "unchanged" in page.inner_text("#status")
    page.tap("#standardized")
    assert_close(assert_follows_the_form(page).eigenvalues, numeric.pca(ROWS, "standardized").eigenvalues)


def test_data_on_the_light_cone_get_no_axes(visit):
    page = visit("explore data.csv -o", as_csv(TABLES["line"]))
    page.get_by_role("button", name="Minkowski").tap()
    assert "no eigenbasis" in page.inner_text("#status")
    assert (path(page, "kept").size, shown(page, "loss")) == (0, [])


@pytest.mark.slow
def test_a_complex_column_is_explored_as_a_plane(visit):
    page, wind = visit("explore wind -o"), datasets.wind().values[:, 0]
    assert_close(page.evaluate("DATA.S"), np.cov(wind.real, wind.imag))
    assert "600 of 718 rows" in page.inner_text("body")


def test_names_stay_text_in_the_explorer(visit):
    page = visit("explore data.csv -o", HOSTILE)
    assert all(text in page.inner_text("body") for text in ("</script><img", "$a_$ {{7*7}}", "<b>1</b>"))
    assert page.locator("img, b").count() == 0
    assert_follows_the_form(page)
