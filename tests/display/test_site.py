"""The manual, built as a site, can be searched when it is opened from disk."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    pytest.importorskip("mkdocstrings", reason="the site needs the extra `docs`")
    folder, top = tmp_path_factory.mktemp("site"), Path(__file__).parents[2]
    build = [sys.executable, "-m", "mkdocs", "build", "-q", "-f", ".mkdocs.yml", "-d", folder]
    subprocess.run(build, cwd=top, check=True)
    return folder


@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize(
    ("words", "title"),
    [("light cone", "Light cone"), ("lower_index()", "lower_index"), ("signatures", "Signature")],
)
def test_the_search_box_is_in_sight_and_finds_a_term(site, browser, width, words, title):
    page, errors = browser.new_page(viewport={"width": width, "height": 700}, offline=True), []
    page.on("pageerror", errors.append)
    page.on("requestfailed", errors.append)
    page.goto((site / "contributing.html").as_uri())  # the last in the sidebar
    places = [(box, box.bounding_box()) for box in page.locator("input[name=q]").all()]
    [box] = [box for box, at in places if at and 0 <= at["x"] < width and 0 <= at["y"] < 200]
    box.fill(words)
    box.press("Enter")
    links = page.locator("#mkdocs-search-results a")
    links.first.wait_for()
    assert title in links.all_inner_texts()[:5]
    links.first.click()
    page.wait_for_url("**/*.html#*")
    assert errors == []
