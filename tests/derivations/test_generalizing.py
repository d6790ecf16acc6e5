"""Steps that are proved for any value of their definitions."""

import pytest

from pcatheory import derivations
from pcatheory.derivations.generalizing import versions_of
from pcatheory.derivations.notation import read_claims
from pcatheory.derivations.proofs import prove

LORENTZ = "let g = diag(1, -1, -1, -1)\nlet L: orthogonal(4, g)\n"


@pytest.mark.parametrize("step", ["L^-1 = g L^T g", "L g L^T = g", "det(L)^2 = 1"])
def test_what_holds_for_any_symmetric_involution_is_proved_of_the_minkowski_metric(step):
    assert derivations.check(LORENTZ + step).verdict == "proved"


@pytest.mark.parametrize(
    "text",
    [
        "let g = diag(1, 2)\ng g = eye(2)",
        "let g = [[0, 1], [0, 0]]\ng^T = g",
        "let A, B: matrix(n, n)\nlet C = A B\nC^T = C",
        "let A: complex matrix(n, n)\nlet C = A + A^H\nC^T = C",
        "let A: complex matrix(n, n)\nlet C = A + A^T\nC^H = C",
        "let z: complex scalar\nlet w = z^2\nw^H = w",
    ],
)
def test_a_name_keeps_nothing_that_its_value_lacks(text):
    [claim] = read_claims(text)
    general = [each for each in versions_of(claim) if each is not claim]
    assert general
    assert not any(prove(each) for each in general)


@pytest.mark.parametrize(
    "text",
    ["let x: random scalar\nlet y = x^2\nE[y] = y", "let x_1, ..., x_N: scalar\nlet y_i = x_i^2\ny_i = y_j"],
)
def test_what_varies_does_not_become_one_value(text):
    [claim] = read_claims(text)
    assert list(versions_of(claim)) == [claim]
