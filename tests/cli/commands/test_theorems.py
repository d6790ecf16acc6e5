import json
import re

import pytest
from click.testing import CliRunner

from pcatheory import theorems
from pcatheory.cli import main
from pcatheory.theorems.claims.frames import Boost
from pcatheory.theorems.claims.myths import EigenvalueIsLength
from tests.theorems.computed import evidence


def run(*words):
    return CliRunner().invoke(main, ["theorems", *words], catch_exceptions=False)


@pytest.fixture
def computed_once(monkeypatch):
    every = {name: evidence(name) for name in theorems.names()}
    monkeypatch.setattr(theorems.Theorem, "evidence", lambda theorem: every[theorem.name])


@pytest.mark.slow
@pytest.mark.usefixtures("computed_once")
def test_the_listing_names_each_kind_of_evidence_and_its_dimensions():
    result = run()
    rows = {name: rest for name, *rest in (line.split(maxsplit=2) for line in result.stdout.splitlines()[1:])}
    assert (result.exit_code, tuple(rows)) == (0, theorems.names())
    assert rows["quotient"] == ["true", "proof, every n; sample, n = 2 to 5"]
    assert rows["spectral"] == ["true", "proof in part, every n; sample, n = 1 to 5"]
    assert rows["boost"] == ["true", "proof, n = 2; sample, n = 2"]
    assert rows["trace-class"] == ["true", "cited"]
    assert rows["dense-bases"] == ["false", "counterexample, n = 2; see every-flag"]
    assert "All the computed evidence agrees" in result.stderr


@pytest.mark.slow
@pytest.mark.usefixtures("computed_once")
def test_json_gives_every_statement():
    result = run("--json")
    records = json.loads(result.stdout)
    assert (result.exit_code, result.stderr) == (0, "")
    assert [(record["name"], record["holds"], record["statement"]) for record in records] == [
        (theorem.name, theorem.holds, theorem.statement) for theorem in map(theorems.get, theorems.names())
    ]
    assert {piece["agrees"] for record in records for piece in record["evidence"]} == {True, None}


def test_json_for_one_name_is_a_list_of_one():
    [record] = json.loads(run("any-lift-works", "--json").stdout)
    keys = ["name", "holds", "statement", "hypotheses", "proof", "derivation", "replacement", "evidence"]
    assert list(record) == keys
    assert (record["holds"], record["derivation"], record["replacement"]) == (False, None, "quotient")
    assert record["evidence"] == [
        {
            "kind": "counterexample",
            "dimensions": [2],
            "agrees": True,
            "detail": "S = [[1, 1], [1, 2]], G = [[1, 0], [0, 0]].",
            "checks": {"each padded axis is an eigenvector, with its eigenvalue λ": False},
            "witness": ["λ = 1", "padded axis = (1, 0)", "its image = (1, 1)"],
        }
    ]


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        pytest.param(
            "boost",
            ["Hypotheses.", "Statement.", "Proof.", "proof, n = 2: Proved:", "sample, n = 2:", "Notation."],
            marks=pytest.mark.slow,
        ),
        (
            "frame-always-unique",
            ["False statement.", "Why it is false.", "What is true.", "those of another"],
        ),
    ],
)
def test_one_statement_is_shown_in_full(name, parts):
    result = run(name)
    places = [result.stdout.index(part) for part in parts]
    assert (result.exit_code, places) == (0, sorted(places))


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], ["--json"]])
@pytest.mark.parametrize("name", ["boost", "eigenvalue-is-length"])
def test_evidence_against_the_catalog_exits_1(monkeypatch, name, flags):
    monkeypatch.setattr(Boost, "tanh_twice", lambda self, a, b, c: b / (a + c))
    monkeypatch.setattr(EigenvalueIsLength, "squared_length", lambda self, value: value)
    monkeypatch.setattr(theorems, "names", lambda: ("regression", name))
    result = run(*flags)
    assert (result.exit_code, f"disagrees with the catalog on {name}." in result.stderr) == (1, True)
    assert ('"agrees": false' if flags else "DISAGREES") in result.stdout


def test_an_unknown_name_exits_2():
    result = run("quotent")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Did you mean quotient?" in result.stderr


def test_proof_prints_the_derivation_alone_and_check_accepts_it():
    printed = run("Self adjoint", "--proof")
    assert (printed.exit_code, printed.stderr) == (0, "")
    assert printed.stdout == theorems.get("self-adjoint").derivation
    checked = CliRunner().invoke(main, ["check", "-", "--json"], input=printed.stdout_bytes)
    assert checked.exit_code == 0
    assert {step["verdict"] for step in json.loads(checked.stdout)["steps"]} == {"proved"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "it needs a NAME. These have one: self-adjoint, orthogonality, "),
        (["trace-class"], "trace-class has no derivation. For its proof in prose, leave out --proof."),
        (["dense-bases"], "dense-bases is false, so it has no proof."),
        (["quotent"], "Did you mean quotient?"),
    ],
)
def test_proof_exits_2_where_there_is_none_to_print(words, message):
    result = run(*words, "--proof")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_json_has_the_derivation_with_or_without_the_flag():
    plain, flagged = run("boost", "--json"), run("boost", "--json", "--proof")
    [record] = json.loads(flagged.stdout)
    assert (flagged.exit_code, flagged.stdout) == (0, plain.stdout)
    assert record["derivation"] == theorems.get("boost").derivation
    assert (record["evidence"][0]["kind"], record["evidence"][0]["agrees"]) == ("proof", True)


@pytest.mark.slow
def test_a_damaged_derivation_exits_1(monkeypatch):
    damaged = theorems.get("boost").derivation.replace("4 b²", "2 b²")
    monkeypatch.setattr(theorems.Theorem, "derivation", damaged)
    result = run("boost")
    assert result.exit_code == 1
    assert "DISAGREES WITH THE CATALOG: proof" in result.stdout
    assert re.search(r"FAILS  line \d+: ρ² = \(a \+ c\)² - 2 b²", result.stdout)
