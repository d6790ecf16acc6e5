import json

import pytest
from click.testing import CliRunner

from pcatheory import derivations
from pcatheory.cli import main

TRUE = "let A: matrix(m, n)\n(A' A)'\n  = A' A  # so it is symmetric, naïvely\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words, **options):
    return CliRunner().invoke(main, ["check", *words], catch_exceptions=False, **options)


@pytest.mark.parametrize(
    ("text", "code"),
    [("1 = 1", 0), ("1 <= 2", 0), ("1/0 = 1 = 2", 1), ("1 = 1 = 1/0", 3), ("1 = ", 2), ("", 2)],
)
def test_the_exit_code_follows_the_worst_step(text, code):
    result = run("-", input=text)
    assert (result.exit_code, bool(result.stdout), bool(result.stderr)) == (code, code != 2, code == 2)


def test_json_gives_each_step():
    step = {"line": 3, "statement": "(A' A)' = A' A", "verdict": "proved"}
    proof = derivations.check(TRUE).steps[0].proof
    expected = {"steps": [step | {"detail": "by matrix algebra, in every dimension", "proof": proof}]}
    assert "Both sides multiply out to AᵀA." in proof
    assert json.loads(run("-", "--json", input=TRUE).stdout) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, end):
    (tmp_path / "steps.txt").write_bytes(TRUE.replace("\n", end).encode(encoding))
    assert run("steps.txt").stdout == f"{derivations.check(TRUE)}\n"


def test_a_fault_keeps_its_caret_under_its_place():
    assert run("-", input="let S, G: form(n)\n\tS G = GS").stderr.splitlines() == [
        "Error: line 2: the name 'GS' is unknown. A product needs spaces: G S.",
        "     S G = GS",
        "           ^^",
    ]


def test_an_example_is_checked_or_shown_by_name_unless_a_file_has_it(tmp_path):
    assert run("gram").stdout.endswith("4 steps: 4 proved\n")
    assert run("gram", "--show").stdout == derivations.examples()["gram"]
    (tmp_path / "gram").write_text("1 = 2", encoding="utf-8")
    assert run("gram").exit_code == 1


def test_the_help_names_every_example():
    assert [name for name in derivations.examples() if name not in run("--help").stdout] == []


@pytest.mark.parametrize(
    ("name", "words"),
    [("missing.txt", "The examples are boost"), (".", "cannot be read"), ("binary", "not text")],
)
def test_what_is_not_a_text_file_is_bad_input(tmp_path, name, words):
    (tmp_path / "binary").write_bytes(b"\x81\x8d\x00\xd8\x90")
    result = run(name)
    assert (result.exit_code, words in result.stderr) == (2, True)
