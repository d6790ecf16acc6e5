import re
from math import comb

import numpy as np
import pytest

from pcatheory import Covariance, Form, PCAError, numeric, theorems
from pcatheory.theorems.algebra import Matrix, to_sympy
from pcatheory.theorems.boosts import decorrelating_velocities
from pcatheory.theorems.samples import census, sample_cases
from tests.theorems.computed import evidence

TRUE = {
    *("centering", "self-adjoint", "orthogonality", "spectral", "svd", "best-subspace", "change-of-basis"),
    *("empirical-covariance", "standardization", "common-subspace", "attainable-bases", "every-flag"),
    *("bounded-damage", "distortion-bound", "complex", "sylvester", "eigenbasis-exists", "signs", "boost"),
    *("frame-uniqueness", "mean-independence", "least-dropped-variance", "quotient", "regression"),
    *("karhunen-loeve", "trace-class", "max-variance", "eckart-young"),
}
FALSE = {
    *("covariance-has-eigenvalues", "dense-bases", "eigenbasis-always-exists", "frame-always-unique"),
    *("always-mean-independent", "any-lift-works", "least-signed-residual", "greedy-conditional-variance"),
    "eigenvalue-is-length",
}
QUICK = {"boost", "regression"}


def test_the_catalog_has_every_statement():
    assert {name: theorems.get(name).holds for name in theorems.names()} == {
        name: name in TRUE for name in TRUE | FALSE
    }


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name in QUICK else pytest.mark.slow)
        for name in sorted(TRUE - {"trace-class"})
    ],
)
def test_the_evidence_supports_a_true_statement(name):
    assert evidence(name)
    for piece in evidence(name):
        assert (piece.agrees, set(piece.checks.values())) == (True, {True}), piece
        assert piece.kind in ("proof", "identity", "certificate", "sample")
        if piece.kind == "proof":
            assert piece.dimensions == ((2,) if name in ("regression", "boost") else ())
        else:
            assert piece.dimensions or name == "karhunen-loeve"


@pytest.mark.parametrize("name", sorted(FALSE))
def test_a_false_statement_has_a_counterexample_and_a_true_replacement(name):
    theorem, [piece] = theorems.get(name), evidence(name)
    assert (piece.kind, piece.agrees, list(piece.checks.values())[-1]) == ("counterexample", True, False)
    assert piece.witness
    assert theorem.replacement in TRUE
    assert theorems.get(theorem.replacement).statement in " ".join(repr(theorem).split())


def test_a_citation_claims_no_computation():
    [piece] = evidence("trace-class")
    assert (piece.kind, piece.agrees, piece.checks) == ("cited", None, {})


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["orthogonality", "frame-uniqueness", "quotient", "best-subspace", "max-variance", "eckart-young"]
)
def test_the_main_theorems_have_a_proof_for_every_dimension_and_samples(name):
    first, *others = evidence(name)
    assert (first.kind, first.dimensions) == ("proof", ())
    assert "sample" in {piece.kind for piece in others}


def test_a_proof_rests_only_on_true_statements_before_it():
    names = theorems.names()
    for place, name in enumerate(names):
        theorem = theorems.get(name)
        opening = (theorem.derivation or "").partition("Not proved here")[0]
        assert set(re.findall("`(.*?)`", theorem.proof + opening)) <= TRUE & set(names[:place]), name


def test_the_samples_are_hard_in_every_way():
    assert min(census(sample_cases()).values()) >= 5


@pytest.mark.parametrize(("space", "time"), [(1, 1), (2, 1), (3, 1), (2, 2)])
def test_solving_for_boosts_finds_every_invariant_subspace_and_one_is_the_solvers(space, time):
    n = space + time
    s = np.array([[9, 2, -1, 3], [2, 8, 3, -2], [-1, 3, 7, 1], [3, -2, 1, 6]])[:n, :n]
    found = [
        np.array(to_sympy(x).evalf(), float) for x in decorrelating_velocities(Matrix.read(s), space, time)
    ]
    [slow] = [x for x in found if np.linalg.norm(x, 2) < 1]
    axes = numeric.pca(Covariance(s), Form.minkowski(space, time)).axes[:, space:]
    assert len(found) == comb(n, time)
    assert slow == pytest.approx(axes[:space] @ np.linalg.inv(axes[space:]))


@pytest.mark.parametrize("typed", ["Karhunen–Loève", " karhunen_loeve ", "KARHUNEN LOEVE"])
def test_a_name_is_found_as_people_type_it(typed):
    assert theorems.get(typed).name == "karhunen-loeve"


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("ortogonality", "Did you mean orthogonality?"),
        ("frame", "Did you mean frame-uniqueness or frame-always-unique?"),
        ("", "The names are self-adjoint, "),
        ("x" * 100_000, "The names are self-adjoint, "),
        (None, "The names are self-adjoint, "),
    ],
    ids=range(5),
)
def test_an_unknown_name_gets_advice(typed, advice):
    with pytest.raises(PCAError, match=re.escape(advice)) as caught:
        theorems.get(typed)
    assert len(str(caught.value)) < 1000


def test_a_notebook_shows_a_statement_as_text():
    assert "G &gt; 0" in theorems.get("spectral")._repr_html_()
    assert "G &gt; 0" in theorems.get("spectral").check([[1]], [[-1]])._repr_html_()
