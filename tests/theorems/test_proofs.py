"""The catalog's derivations: each is accepted, needs its hypotheses, and fails if it is damaged."""

import re
from importlib.resources import files

import pytest

from pcatheory import derivations, theorems
from pcatheory.derivations.instances.evidence import Evidence as Instances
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
SPARE = set()

# With one of these gone a step is no longer proved, though no instance is found that refutes it.
UNREFUTED = set()


def weakenings():
    """Each derivation with one `assume` line gone, or with one kind weakened."""
    for name, text in TEXTS.items():
        for line in re.findall(r"(?m)^(?:assume|let) .*", text):
            changed = [re.sub(old, new, line) for old, new in WEAKER] if line.startswith("let") else [""]
            label = f"{name}: {line.partition('  #')[0]}"
            yield from ((label, text.replace(f"\n{line}\n", f"\n{new}\n")) for new in changed if new != line)


WEAKENED = dict(weakenings())


def is_refuted(text):
    searches = [Instances(step) for step in reversed(read_claims(text))]
    for count in (3, 10, 30, None):
        for search in searches:
            search.advance(count)
            if search.counterexample:
                return True
    return False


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
def test_a_derivation_fails_without_a_hypothesis(label):
    if label in UNREFUTED:
        assert not proof(WEAKENED[label]).agrees
    else:
        assert is_refuted(WEAKENED[label])


def test_no_assumption_is_spare():
    assert WEAKENED.keys() >= SPARE | UNREFUTED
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
