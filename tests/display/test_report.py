"""The report of `fit`, on a screen and on paper."""

import re

import numpy as np
import pytest

from pcatheory import Form, analysis, numeric
from pcatheory.display import figures

# A4 less the margins that a browser gives it, in CSS pixels.
PAPER = 700
# Whatever reaches past the paper's edge, or is hidden inside a box that scrolls.
CUT_OFF = """[...document.body.querySelectorAll('*')]
    .filter(e => e.getBoundingClientRect().right > innerWidth + 1
        || (getComputedStyle(e).overflowX != 'visible' && e.scrollWidth > e.clientWidth + 1))
    .map(e => e.outerHTML.slice(0, 80))"""


def planted(count, width):
    random = np.random.default_rng(0)
    signal = random.normal(size=(count, 2)) @ random.choice([-1, 1], size=(2, width))
    return (signal + 0.3 * random.normal(size=(count, width))).round(3)


def csv(rows, name="a_rather_long_name_of_column_{}"):
    header = ",".join(["site", *map(name.format, range(rows.shape[1]))])
    return "\n".join([header, *(",".join([f"site {k}", *map(str, row)]) for k, row in enumerate(rows, 1))])


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    monkeypatch.setattr(figures, "render", lambda *_: b'<svg xmlns="http://www.w3.org/2000/svg"/>')


@pytest.fixture
def on_paper(page):
    size = page.viewport_size

    def on_paper():
        page.emulate_media(media="print")
        page.set_viewport_size({"width": PAPER, "height": 1000})

    yield on_paper
    page.emulate_media(media="screen")
    page.set_viewport_size(size)


def cells(page, section):
    """By the headings of their row and their column, those that can be seen in the section's tables."""
    script = """tables => tables.filter(table => table.checkVisibility())
        .map(table => [...table.rows].map(row => [...row.cells].map(cell => cell.innerText)))"""
    found = {}
    for (_, *columns), *rows in page.locator(f"{section} table").evaluate_all(script):
        for name, *row in rows:
            for column, cell in zip(columns, row, strict=True):
                found.setdefault((name, column), []).append(cell)
    return found


@pytest.mark.parametrize(
    ("rows", "name", "flags"),
    [
        (
            planted(40, 16) * 10.0 ** np.arange(-8, 8),
            "a_rather_long_name_of_column_{}",
            "--form standardized",
        ),
        (planted(40, 16), "{}" + "_unbroken" * 15, ""),
        (planted(40, 3), "x{}", "--digits 120"),
        (planted(40, 4) * 1000, "x{}", "--form standardized"),
        pytest.param(planted(9, 8), "x{}", "--form standardized --explain", marks=pytest.mark.slow),
        pytest.param(
            np.array([[10**14, 3], [7, 10**13], [1, 1]]), "x{}", "--explain", marks=pytest.mark.slow
        ),
    ],
    ids=["16 columns", "long names", "long numbers", "formulas", "large matrices", "long fractions"],
)
def test_printing_cuts_nothing_off(visit, on_paper, rows, name, flags):
    page = visit(f"fit data.csv {flags} --report", csv(rows, name))
    on_paper()
    assert page.evaluate(CUT_OFF) == []
    sizes = page.locator("math, td").evaluate_all(
        "all => all.map(e => parseFloat(getComputedStyle(e).fontSize))"
    )
    assert min(sizes) > 7


def test_every_axis_of_16_columns_has_its_loadings_first_then_correlations_then_entries(visit):
    rows = planted(40, 16)
    page, frame = (
        visit("fit data.csv --form standardized --report", csv(rows, "x{}")),
        numeric.pca(rows, "standardized"),
    )
    matrices = np.stack([frame.loadings, analysis.correlations(frame), frame.axes], axis=-1)
    expected = {
        (f"x{i}", f"axis {k + 1}"): [f"{x:.6g}" for x in matrices[i, k]] for i, k in np.ndindex(16, 16)
    }
    assert cells(page, "#columns") == expected
    assert cells(page, "#axes")["axis 2", "cumulative"] == [f"{frame.shares[:2].sum():.6g}"]


@pytest.mark.parametrize("way", ["click", "print"])
def test_the_rest_of_a_long_table_is_a_click_away_and_is_printed(visit, on_paper, way):
    page = visit("fit data.csv --report", csv(planted(60, 45), "x{}"))
    last = [("#data", ("x44", "mean")), ("#form", ("x44", "diagonal of G")), ("#axes", ("axis 45", "share"))]
    last += [("#columns", ("x44", "axis 20"))]
    assert not any(cell in cells(page, section) for section, cell in last)
    if way == "print":
        on_paper()
    else:
        for fold in page.locator("summary").all():
            fold.click()
    assert all(cell in cells(page, section) for section, cell in last)
    assert re.search("the 20 leading axes.*--all", page.inner_text("#columns"))


def test_a_table_too_long_for_a_page_says_where_the_rest_is(visit):
    page = visit("fit data.csv --keep 1 --report", csv(planted(3, 2100), "x{}"))
    assert re.search("These are 2,000 of 2,100 rows.*--json", page.inner_text("#columns"))


@pytest.mark.parametrize("flags", ["", "--form standardized", "--keep 1", "--exact", "--digits 20"])
def test_it_says_how_many_axes_to_keep_and_what_each_rule_assumes(visit, flags):
    page = visit(f"fit data.csv {flags} --report", csv(planted(60, 10)))
    assert "By all three rules, keep 2 axes." in page.inner_text("#how-many")
    assert page.inner_text("#how-many").count("It assumes") == 3


@pytest.mark.parametrize(
    ("text", "flags", "said"),
    [
        (csv(np.random.default_rng(0).normal(size=(60, 8))), "", "no axis stands out"),
        (csv(planted(60, 3)), "--form minkowski", "no single count is right"),
        (csv(planted(60, 10)), "--no-center", "By the broken stick, keep 2 axes. The other rules need"),
        ("1,0.9,0\n0.9,1,0\n0,0,0.1", "--covariance", "By the broken stick, keep 1 axis."),
        (csv(planted(60, 4) * [30, 1, 1, 1]), "", "The rules disagree"),
        (
            csv(np.tile([[99, 1, 1], [99, -1, -1], [-99, 1, -1], [-99, -1, 1]], (9, 1))),
            "",
            "one column alone",
        ),
    ],
    ids=["noise", "minkowski", "not centered", "covariance", "one large unit", "unshared"],
)
def test_only_the_rules_that_apply_are_used(visit, text, flags, said):
    assert said in visit(f"fit data.csv {flags} --report", text).inner_text("#how-many")


def test_odd_rows_are_listed_by_their_place_in_the_file(visit):
    rows = planted(60, 10)
    rows[10] *= 9
    rows[20, 0] += 3
    lines = csv(rows).splitlines()
    page = visit(
        "fit data.csv --drop-missing --report", "\n".join([*lines[:15], "gap" + ",NA" * 10, *lines[15:]])
    )
    found = analysis.outliers(numeric.pca(rows).keep(2), rows, level=0.99, samples=60)
    listed = cells(page, "#odd")
    assert {row for row, _ in listed} == {str(k + 1 + (k >= 14)) for k in found.odd}
    assert (listed["11", "label"], listed["11", "T²"]) == (["site 11"], [f"{found.t2[10]:.4g}"])
    assert (listed["22", "label"], listed["22", "past the limit of"]) == (["site 21"], ["Q"])
    assert f"T² = {found.t2_limit:.4g}, Q = {found.q_limit:.4g}" in page.inner_text("#odd")


@pytest.mark.parametrize(("flag", "count"), [("", 2), ("--keep 3", 3), ("--keep 10", 10)])
def test_odd_rows_are_judged_with_the_axes_that_were_kept_or_else_with_those_advised(visit, flag, count):
    page = visit(f"fit data.csv {flag} --report", csv(planted(60, 10)))
    assert f"with {count} leading axes" in page.inner_text("#odd")


def test_a_constant_decimal_is_reported_with_many_digits(visit):
    assert "2.3333333333333333333" in visit(
        "fit data.csv --digits 20 --report", "a,b\n1,0.1\n2,0.1\n4,0.1"
    ).inner_text("#axes")


def test_the_rows_of_another_table_are_judged_as_new_ones(visit, tmp_path):
    rows = planted(30, 3)
    (tmp_path / "new.csv").write_text(csv(np.array([rows.mean(axis=0), [9, 0, -30]])), encoding="utf-8")
    page = visit("fit data.csv --form minkowski --keep 1 --apply new.csv --report", csv(rows))
    kept = numeric.pca(rows, Form.minkowski(2)).keep(1)
    limit = analysis.outliers(kept, rows, level=0.99, samples=30, new=True).t2_limit
    assert f"In new.csv, 1 of 2 rows exceeded a 99% limit (T² = {limit:.4g}" in page.inner_text("#odd")
