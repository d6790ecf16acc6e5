from pathlib import Path

import pytest

from tests.cli.folder import run

pytestmark = pytest.mark.usefixtures("small_files")


def test_explore_writes_penguins_by_default_and_opens_a_browser_only_if_asked(monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda address: opened.append(address) or True)
    run("explore")
    assert "Gentoo" in Path("explore.html").read_text(encoding="utf-8")
    run("explore --open -o b.html")
    assert opened == [Path("b.html").resolve().as_uri()]
