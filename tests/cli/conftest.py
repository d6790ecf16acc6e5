from pathlib import Path

import pytest

from tests.cli.folder import FILES


@pytest.fixture
def small_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
