import json
from pathlib import Path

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
    step |= {"detail": "by matrix algebra, in every dimension", "proof": proof, "needs": []}
    step |= dict.fromkeys(("edit", "file", "cell", "latex"))
    expected = {"steps": [step], "declarations": [], "skipped": []}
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


@pytest.mark.parametrize("flags", [["--proof"], ["--format", "text"], ["--proof", "--format", "text"]])
def test_proofs_come_under_the_verdicts(flags):
    report = derivations.check(TRUE)
    assert run("-", *flags, input=TRUE).stdout == f"{report}\n\n{report.proofs()}\n"
    assert "Proof of line 3" in report.proofs()


def test_with_no_step_proved_the_flag_changes_nothing():
    result = run("-", "--proof", input="1 = 2")
    assert (result.exit_code, result.stdout) == (1, run("-", input="1 = 2").stdout)


def test_latex_is_one_document_and_keeps_the_exit_code():
    result = run("-", "--format", "latex", input="1 = 1 = 2")
    assert (result.exit_code, result.stdout) == (1, derivations.check("1 = 1 = 2").proofs("latex") + "\n")
    assert result.stdout.startswith(r"\documentclass")


def test_json_has_the_proofs_with_or_without_the_flag_and_in_the_format_asked_for():
    text = f"{TRUE}  = 2 A' A"
    plain, flagged, latex = (
        [step["proof"] for step in json.loads(run("-", "--json", *flags, input=text).stdout)["steps"]]
        for flags in ([], ["--proof"], ["--format", "latex"])
    )
    assert plain == flagged == [derivations.check(TRUE).steps[0].proof, None]
    assert (r"A^{\mathsf{T}}\,A" in latex[0], "documentclass" in latex[0], latex[1]) == (True, False, None)


@pytest.mark.parametrize("flags", [["--proof"], ["--format", "latex"]])
def test_an_example_that_is_only_shown_has_no_proof(flags):
    result = run("gram", "--show", *flags)
    assert (result.exit_code, "--show checks nothing" in result.stderr) == (2, True)


NOTES = "Let $W$ have orthonormal columns.\n$$W^T W = I$$\n$$W W^T x = x$$\n$$\\int f = 1$$\n"


def save(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def as_notebook(text):
    cells = [
        {"cell_type": "raw", "metadata": {}, "source": ""},
        {"cell_type": "markdown", "metadata": {}, "source": text},
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})


@pytest.mark.parametrize(
    "name", ["notes.tex", "notes.md", "notes.qmd", "notes.Rmd", "NOTES.TEX", "notes.ipynb"]
)
def test_a_document_is_read_by_its_suffix(name):
    cell = 2 if name.endswith("ipynb") else None
    result = run(save(name, as_notebook(NOTES) if cell else NOTES), "--json")
    found = json.loads(result.stdout)
    steps = [
        (each["file"], each["cell"], each["line"], each["verdict"], each["needs"]) for each in found["steps"]
    ]
    assert steps == [(name, cell, 2, "proved", []), (name, cell, 3, "refuted", ["W is square"])]
    assert found["skipped"] == [{"line": 4, "reason": "\\int", "file": name, "cell": cell}]
    assert {(each["name"], each["line"]) for each in found["declarations"]} == {("W", 1), ("x", 3)}
    assert result.exit_code == 1


def test_the_output_starts_with_what_was_understood_and_ends_with_what_was_not():
    lines = run(save("notes.tex", NOTES)).stdout.splitlines()
    assert lines[0] == "Understood in notes.tex:"
    assert lines[-4] == "notes.tex:3: refuted   W W^T x = x"
    assert lines[-2].strip() == "It would hold if W were square."
    assert lines[-1] == "2 steps: 1 proved, 1 refuted. 1 formula not read (line 4: \\int)."


@pytest.mark.parametrize(("text", "code"), [("$$1 = 1$$", 0), ("$$1 = 1$$ $$\\int f = 1$$", 3), ("words", 2)])
def test_a_formula_that_was_not_read_is_no_success(text, code):
    assert run(save("notes.md", text)).exit_code == code


@pytest.mark.parametrize("name", ["steps.md", "steps.tex", "steps.ipynb"])
def test_a_file_that_parses_in_our_notation_is_read_as_that(name):
    assert run(save(name, TRUE)).stdout == run("-", input=TRUE).stdout


def test_several_files_are_checked_apart_and_reported_together():
    files = [
        save("a.md", "Assume $AB = BA$. $$A^2B = BA^2$$"),
        save("b.md", "words"),
        save("c.tex", "$$AB = BA$$"),
    ]
    result = run(*files, save("d.txt", TRUE), "--json")
    steps = [(each["file"], each["verdict"]) for each in json.loads(result.stdout)["steps"]]
    assert (steps, result.exit_code) == ([("a.md", "proved"), ("c.tex", "refuted"), ("d.txt", "proved")], 1)


def test_an_error_says_which_file_it_is_in():
    result = run(save("a.txt", TRUE), save("b.tex", r"\def\a{\a}\a"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert "b.tex: line 1: the macro" in result.stderr


@pytest.mark.parametrize(
    ("page", "message"), [("notes.tex", "is an input"), ("page.pdf", "must end in .html")]
)
def test_a_report_goes_only_to_a_page(page, message):
    result = run(save("notes.tex", NOTES), "--report", page)
    assert (result.exit_code, Path("notes.tex").read_text(encoding="utf-8")) == (2, NOTES)
    assert message in result.stderr


@pytest.mark.slow
def test_the_formulas_of_our_own_lessons_and_manual_are_proved():
    top = Path(__file__).parents[3]
    pages = [top / "README.md", *top.glob("docs/**/*.md"), *top.glob("exercises/**/*.md")]
    found = json.loads(run(*map(str, pages), "--json").stdout)
    assert ({each["verdict"] for each in found["steps"]}, found["skipped"]) == ({"proved"}, [])
    assert len(found["steps"]) >= 7
