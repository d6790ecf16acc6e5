from pathlib import Path

import numpy as np
import pytest

from pcatheory import numeric
from tests.display.tables import HOSTILE, MARKUP, ROWS


@pytest.mark.slow
def test_the_report_has_every_part_and_its_names_stay_text(visit):
    page = visit("fit data.csv --form 1,4 --keep 1 --report", HOSTILE)
    frame = numeric.pca(ROWS, np.diag([1, 4]))
    assert all(text in page.inner_text("#data") for text in ("Read 5 rows", MARKUP, "{{7*7}}", "<b>1</b>"))
    assert "G = diag(1,4)" in page.inner_text("#form")
    assert f"{frame.eigenvalues[0]:.6g}" in page.inner_text("#axes")
    assert f"{frame.keep(1).loss(ROWS):.4g}" in page.inner_text("#comparison")
    assert page.locator("#derivation math").first.bounding_box()["height"] > 0
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 4
    assert page.locator("script, b").count() == 0


def test_the_page_of_verdicts_typesets_each_step_and_keeps_text_as_text(visit):
    markup = r"\text{<img src=x onerror=alert(1)>}"
    notes = r"Let $x \in \mathbb{R}^n$. $$\frac{x^\top x}{2} \ge 0$$"
    notes += rf" $$x_{{{markup}}}^T x_{{{markup}}} \ge 0$$"
    Path("notes.md").write_text(notes, encoding="utf-8")
    page = visit("check notes.md gram --report")
    assert page.locator("img, script").count() == 0
    assert page.locator(".step").count() == page.locator(".step math").count() > 2
    first = page.locator(".step").first
    assert (first.locator("mfrac").count(), first.locator(".verdict").inner_text()) == (1, "proved")
    assert first.locator(".verdict").bounding_box()["x"] > first.locator("math").bounding_box()["x"]
    assert "let x: vector(n)" in page.locator("#declarations").inner_text()
