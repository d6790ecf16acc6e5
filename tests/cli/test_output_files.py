"""No refusal and no failure costs the user a file."""

import os
import sys

import pytest

from pcatheory import Certificate, PCAError
from pcatheory.cli import output_files
from tests.cli.folder import FILES, cells, folder, run

pytestmark = pytest.mark.usefixtures("small_files")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("fit data.csv --scores data.csv", "is an input"),
        ("fit data.csv --reconstruction ./nowhere/../data.csv", "is an input"),
        ("fit short.csv --form g.csv --scores g.csv", "is an input"),
        ("fit data.csv --weights w.txt --scores w.txt", "is an input"),
        ("fit data.csv --apply other.csv --scores other.csv", "is an input"),
        ("explore data.csv -o data.csv", "is an input"),
        ("fit missing.csv --scores a.csv --reconstruction ./A.csv", "both name"),
        ("fit missing.csv --scores old.csv --plot nowhere/p.png", "no folder"),
        ("fit missing.csv --scores .", "ordinary file"),
        ("fit missing.csv --scores new/", "ordinary file"),
        ("fit missing.csv --scores ''", "ordinary file"),
        (f"fit missing.csv --scores {'x' * 300}.csv", "cannot be written"),
        ("fit missing.csv --scores s.xlsx", "must end in .csv"),
        ("fit missing.csv --plot p.jpg", ".png or .svg or .pdf"),
        ("fit missing.csv --report old.csv", "must end in .html"),
        ("fit missing.csv --scores s.npy --digits 30", "would lose"),
        ("fit missing.csv --scores - --json", "standard output"),
        ("fit missing.csv --scores - --reconstruction -", "only one"),
        ("fit - --apply - --scores old.csv", "only one"),
        ("fit missing.csv --apply other.csv", "add --scores"),
        ("fit missing.csv --picture scree", "Add --plot"),
        ("fit missing.csv --format latex", "Add --explain"),
        ("fit s.csv --covariance --scores old.csv", "no rows"),
        ("fit s.csv --covariance --plot p.png --picture biplot", "shows samples"),
        ("fit data.csv --apply short.csv --scores old.csv", "no column of numbers named w"),
        ("fit data.csv --apply g.csv --scores old.csv", "3 columns, but g.csv has 2"),
        ("fit data.csv --keep 0 --scores old.csv", "no axis was kept"),
        ("fit data.csv --scores old.csv --plot p.png --picture geometry", "two real columns"),
        ("fit ray.csv --form minkowski --scores old.csv", "light cone"),
        ("explore data.csv -o old.csv", "must end in .html"),
        ("explore data.csv -o -", "must end in .html"),
        ("explore row.csv", "two rows that differ"),
        ("explore vast.csv", "range is outside"),
        ("explore data.csv --columns x", "two real columns"),
        ("explore data.csv --columns x,y,w", "there are 3"),
    ],
)
def test_a_refusal_changes_no_file(words, reason):
    result = run(words, code=2)
    assert reason in result.stderr
    assert not result.stdout
    assert folder() == FILES


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights")
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_input_is_known_through_a_link(link):
    link("data.csv", "link.csv")
    assert "is an input" in run("fit data.csv --scores link.csv", code=2).stderr
    assert "is an input" in run("fit link.csv --scores data.csv", code=2).stderr


def test_an_input_is_known_behind_standard_input(monkeypatch):
    with open("data.csv", encoding="utf-8") as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        with pytest.raises(PCAError, match="is an input"):
            output_files.check_outputs({"--scores": "data.csv"}, ["-"])


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights")
def test_an_old_output_keeps_its_link_and_its_permissions():
    os.symlink("old.csv", "link.csv")
    os.chmod("old.csv", 0o600)
    run("fit data.csv --scores link.csv")
    assert (cells("old.csv")[0][1], os.stat("old.csv").st_mode & 0o777) == ("axis_1", 0o600)
    assert os.path.islink("link.csv")


@pytest.mark.parametrize(
    ("fault", "code"), [(OSError(28, "No space left on device"), 2), (KeyboardInterrupt(), 130)]
)
def test_a_failure_in_the_last_file_leaves_none_written(monkeypatch, fault, code):
    def fail(self, stream):
        stream.write(b"half")
        raise fault

    monkeypatch.setattr("pcatheory.cli.tables.ComputedTable.write_npy", fail)
    run("fit data.csv --scores old.csv --reconstruction new.npy", code=code)
    assert folder() == FILES


def test_a_result_that_fails_its_verification_is_not_written(monkeypatch):
    monkeypatch.setattr("pcatheory.exact.verification.certify", lambda *_: Certificate({"a claim": False}))
    run("fit data.csv --exact --scores new.csv", code=1)
    assert folder() == FILES
