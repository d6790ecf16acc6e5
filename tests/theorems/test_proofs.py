"""The catalog's derivations: each is accepted, needs its hypotheses, and fails if it is damaged."""

import re
from importlib.resources import files
from itertools import islice

import pytest

from pcatheory import derivations, theorems
from pcatheory.derivations.instances.search import Search
from pcatheory.derivations.notation import read_claims
from pcatheory.theorems.proof import proof

TEXTS = {name: text for name in theorems.names() if (text := theorems.get(name).derivation)}
WITHOUT = {"complex", "sylvester", "mean-independence", "karhunen-loeve", "trace-class"}
IN_THE_PLANE = {"regression", "boost"}
SCALARS_ONLY = {"distortion-bound"}

# Each kind that says something, and a kind that says less.
WEAKER = [
    (r"inner_product\((\w)\)(?=  # positive definite)", r"covariance(\1)"),
    (r"(?:inner_product|covariance)\((\w)\)(?!  #)", r"form(\1)"),
    (r"(?:form|symmetric|invertible|diagonal)\((\w)\)", r"matrix(\1, \1)"),
    (r"(?:complex )?orthonormal\((\w, \w).*\)", r"complex matrix(\1)"),
    (r": positive", ": scalar"),
    (r"let (\w), (\w): eigenpair\(C\)", r"let \1: complex scalar\nlet \2: complex vector(n)"),
]

# These kinds say what the letters are in the statement, or are needed by what is taken from outside. The
# steps themselves hold under the weaker kind.
SPARE = {
    "change-of-basis: let G: complex form(n)",
    "change-of-basis: let A: complex invertible(n)",
    "spectral: let G: complex inner_product(n)",
    "spectral: let Λ: diagonal(n)",
    "best-subspace: let G: complex inner_product(n)",
    "max-variance: let S: complex covariance(n)",
    "max-variance: let G: complex inner_product(n)",
    "standardization: let S: complex covariance(n)",
    "common-subspace: let G: complex inner_product(n)",
    "common-subspace: let Λ: diagonal(r)",
    "attainable-bases: let S: complex covariance(n)",
    "attainable-bases: let F: complex inner_product(n)",
    "attainable-bases: let Λ: diagonal(n)",
    "attainable-bases: let B: complex invertible(n)",
    "attainable-bases: let D, Γ: diagonal(n)",
    "every-flag: let S: complex inner_product(n)",
    "every-flag: let Λ: diagonal(n)",
    "every-flag: let F: complex inner_product(n)",
    "every-flag: let M: diagonal(n)",
    "bounded-damage: let G: complex inner_product(n)",
    "distortion-bound: let a, b: positive",
    "quotient: let H: complex form(m)",
    "frame-uniqueness: let G: complex form(n)",
}

# The search is slow to find these counterexamples to the last step, or misses them. They are in the plane.
REST, BOOSTED, SHEAR = "[[1, 0], [0, -1]]", "[[5, -4], [4, -5]] / 3", "[[1, 1], [0, 1]]"
COUNTEREXAMPLES = {
    "frame-uniqueness: let S: complex inner_product(n)": f"S = 0; G = {REST}; J = G; K = {BOOSTED}",
    "frame-uniqueness: assume J S = S J^H": f"S = eye(2); G = {REST}; J = {BOOSTED}; K = G",
    "frame-uniqueness: assume K S = S K^H": f"S = eye(2); G = {REST}; J = G; K = {BOOSTED}",
    "eigenbasis-exists: assume λ != 0": f"S = ones(2, 2); G = {REST}; λ = 0",
    "eigenbasis-exists: let G: complex form(n)": f"S = eye(2); G = {SHEAR}; λ = 1",
    "eigenbasis-exists: let S: complex covariance(n)": "S = [[1, 1], [1, 0]]; G = [[0, 1], [1, 0]]; λ = 1",
    "least-dropped-variance: let α: complex covariance(p)": "α = -Q; β = 0; Q = eye(2); H = 5/4 Q; B = 3/4 Q",
}


def weakenings():
    """Each derivation with one `assume` line gone, or with one kind weakened."""
    for name, text in TEXTS.items():
        for line in re.findall(r"(?m)^(?:assume|let) .*", text):
            changed = [re.sub(old, new, line) for old, new in WEAKER] if line.startswith("let") else [""]
            label = f"{name}: {line.partition('  #')[0]}"
            yield from ((label, text.replace(f"\n{line}\n", f"\n{new}\n")) for new in changed if new != line)


WEAKENED = dict(weakenings())


def is_refuted(steps):
    """Whether an exact instance meets the hypotheses of some step, and not the step."""
    searches = [Search(step).trials() for step in reversed(steps)]
    rounds = (islice(trials, count) for count in (1, 2, 10, 30) for trials in searches)
    return not all(trial.holds for trials in rounds for trial in trials)


def test_each_true_statement_has_a_derivation_or_is_known_to_have_none():
    stored = {path.name.removesuffix(".txt") for path in files(theorems).joinpath("proofs").iterdir()}
    true = {name for name in theorems.names() if theorems.get(name).holds}
    assert stored == set(TEXTS) == true - WITHOUT


@pytest.mark.parametrize("name", TEXTS)
def test_a_derivation_opens_with_what_it_proves_and_what_it_takes_from_outside(name):
    opening = TEXTS[name].partition("\n\n")[0].splitlines()
    assert all(line.startswith("# ") for line in opening)
    headings = re.findall("(?m)^# (Proved|Taken from outside|Not proved here): ", "\n".join(opening))
    assert headings in (["Proved", "Taken from outside"], ["Proved", "Taken from outside", "Not proved here"])


def test_the_evidence_of_a_proof_repeats_the_opening_comment_and_lists_the_steps():
    piece = proof("# Proved: This\n# and that.\n\n# A remark.\nlet A: matrix(n, n)\ntr(A^T) = tr(A)\n")
    assert (piece.kind, piece.dimensions, piece.agrees) == ("proof", (), True)
    assert piece.detail == "Proved: This and that."
    assert next(iter(piece.checks)) == "line 6: tr(A^T) = tr(A)"
    assert repr(piece).startswith("proof, every n: Proved: This and that.")


@pytest.mark.slow
@pytest.mark.parametrize("name", TEXTS)
def test_check_proves_every_step_in_every_dimension(name):
    for step in derivations.check(TEXTS[name]).steps:
        assert step.verdict == "proved", step
        assert name in IN_THE_PLANE | SCALARS_ONLY or "in every dimension" in step.detail, step


@pytest.mark.slow
@pytest.mark.parametrize("label", sorted(WEAKENED.keys() - SPARE))
def test_a_derivation_is_refuted_without_a_hypothesis(label):
    text = WEAKENED[label]
    if label in COUNTEREXAMPLES:
        *above, last = re.sub(r"\b[npqj]\b", "2", text).splitlines()
        values = [f"assume {each}" for each in COUNTEREXAMPLES[label].split("; ")]
        steps = read_claims("\n".join([*above, *values, last]))[-1:]
    else:
        steps = read_claims(text)
    assert is_refuted(steps)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["orthogonality", "quotient", "frame-uniqueness", "max-variance"])
def test_the_evidence_disagrees_without_a_hypothesis(name):
    *_, label = (each for each in WEAKENED if each.startswith(f"{name}: ") and each not in SPARE)
    assert not proof(WEAKENED[label]).agrees


def test_no_assumption_is_spare():
    assert WEAKENED.keys() >= SPARE | COUNTEREXAMPLES.keys()
    assert not [label for label in SPARE if ": assume " in label]


@pytest.mark.parametrize(
    ("old", "new", "failure"),
    [
        pytest.param("= ⟨u, C v⟩_G", "= ⟨v, C u⟩_G", "line 16: ⟨C u, v⟩_G = ⟨v, C u⟩_G", id="the last step"),
        pytest.param("= G S G =", "= S G G =", "line 14: (G C)^H = S G G", id="an earlier step"),
        pytest.param("form(n)", "matrix(n, n)", "line 14: (G C)^H = G S G", id="a kind"),
        pytest.param("\n\nlet x", "\n\nassume 1 = 2\nlet x", "an exact instance meets", id="a contradiction"),
        pytest.param("\n\nlet x", "\n\nlet x: (\nlet x", None, id="the syntax"),
    ],
)
def test_a_damaged_derivation_makes_the_evidence_disagree(old, new, failure):
    assert old in TEXTS["self-adjoint"]
    piece = proof(TEXTS["self-adjoint"].replace(old, new))
    assert (piece.kind, piece.agrees) == ("proof", False)
    assert repr(piece).startswith("DISAGREES WITH THE CATALOG")
    assert (f"FAILS  {failure}" if failure else "cannot be read") in repr(piece)


@pytest.mark.slow
def test_a_step_whose_sides_never_exist_is_no_proof():
    text = "let u: vector(n)\nlet A: matrix(n, n)\nassume A = 0\n{}\nA u = 0"
    assert proof(text.format("A A = 0")).agrees
    assert not proof(text.format("A A^-1 = eye(n)")).agrees


def test_a_proof_that_the_kernel_rejects_is_no_proof(monkeypatch):
    monkeypatch.delitem(derivations.kernel.rules.RULES, "combination")
    assert not proof(TEXTS["self-adjoint"]).agrees
