import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from pcatheory import datasets
from pcatheory.cli import main

FACTS = ["99.99%", "68.84%", "2.753755123893169414467200", "definition holds", "-2.08", "NoEigenbasisError"]


def tour(*words):
    result = CliRunner().invoke(main, ["tour", *words], catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


def test_the_tour_fits_two_screens():
    text = tour()
    assert len(text.splitlines()) <= 50
    assert max(map(len, text.splitlines())) <= 100
    for fact in FACTS:
        assert fact in " ".join(text.split())


@pytest.mark.slow
def test_the_tour_survives_a_narrow_encoding():
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    printed = subprocess.check_output([sys.executable, "-m", "pcatheory", "tour"], env=environment)
    assert printed.decode().splitlines() == tour().splitlines()


def test_the_tour_is_computed_from_the_data(monkeypatch):
    track = datasets.katrina()
    monkeypatch.setattr(datasets, "katrina", lambda: type(track)(track.values * [2, 1, 1]))
    assert "-4.17 m/s east" in json.loads(tour("--json"))["stops"][2]["text"]
