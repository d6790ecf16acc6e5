"""The values of terms, against floating point, which shares no code with them."""

from itertools import islice

import numpy as np
import pytest
from flint import fmpq
from scipy.linalg import block_diag

from pcatheory.derivations.instances.balls import Ball, TooCloseError, enclosed
from pcatheory.derivations.instances.numbers import Numbers
from pcatheory.derivations.instances.search import Search
from pcatheory.derivations.notation import read_claims
from pcatheory.exact.internal import ball, working_precision

DECLARATIONS = """
let A: complex matrix(n, n)
let B: matrix(n, k)
let M: matrix(n, n)
let S: inner_product(n)
let x_1, ..., x_k: vector(n)
let z: random vector(n)
let t: scalar
"""


def floats(array):
    with working_precision(100):
        return np.vectorize(lambda entry: complex(ball(entry)))(array)


def instances(text, count):
    """Each with its values as floats, by name. `p` holds the probabilities."""
    claim = read_claims(text)[-1]
    for trial in islice(Search(claim).trials(), count):
        values = {declared.name: floats(value) for declared, value in trial.instance.values.items()}
        yield claim, trial.instance, values | {"p": floats(np.array(trial.instance.probabilities))}


def cofactors(matrix):
    places = range(len(matrix))
    minors = [[np.delete(np.delete(matrix, i, 0), j, 1) for j in places] for i in places]
    return np.array([[(-1) ** (i + j) * np.linalg.det(minors[i][j]) for j in places] for i in places])


def covariance(z, p):
    centered = z[:, :, 0] - p @ z[:, :, 0]
    return centered.T @ (centered * p[:, None])


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("A^5 A^H", lambda A, **_: np.linalg.matrix_power(A, 5) @ A.conj().T),
        ("Σ_{i<j} x_i x_j^T", lambda x, **_: sum(a @ b.T for j, b in enumerate(x) for a in x[:j])),
        ("[x_1, ..., x_k]", lambda x, **_: np.hstack(x)),
        ("A_{:,n} B_{1,:}", lambda A, B, **_: A[:, -1:] @ B[:1]),
        ("A_{1:k,1:k}", lambda A, sizes, **_: A[: sizes["k"], : sizes["k"]]),
        ("diag(diag(A))", lambda A, **_: np.diag(np.diag(A))),
        ("[[A, 0], [0, B^T B]]", lambda A, B, **_: block_diag(A, B.T @ B)),
        ("grad(det(M), M)", lambda M, **_: cofactors(M)),
        ("Cov(z)", lambda z, p, **_: covariance(z, p)),
        ("ln det(S) + sin(π t)", lambda S, **known: np.log(np.linalg.det(S)) + np.sin(np.pi * known["t"])),
        ("(S + cos(t)^2 eye(n))^-1", lambda S, t, **_: np.linalg.inv(S + np.cos(t) ** 2 * np.eye(len(S)))),
        ("Σ_i norm(x_i)", lambda x, **_: sum(map(np.linalg.norm, x))),
    ],
)
def test_a_term_has_the_value_that_numpy_gives_it(text, formula):
    found = list(instances(f"{DECLARATIONS}{text} = 0", 6))
    assert len(found) == 6
    for claim, instance, values in found:
        assert np.allclose(floats(instance(claim.relation.left)), formula(**values, sizes=instance.sizes))


@pytest.mark.parametrize("field", ["", pytest.param("complex", marks=pytest.mark.slow)])
def test_planted_singular_values_are_those_of_lapack_with_ties_and_zeros(field):
    spectra = []
    for _, _, values in instances(f"let X: {field} matrix(m, n)\nlet U, Σ, V: svd(X)\nΣ = Σ", 50):
        spectra.append(np.diag(values["Σ"]).real)
        assert np.allclose(spectra[-1], np.linalg.svd(values["X"])[1], atol=1e-6 * (1 + spectra[-1][0]))
    assert any(spectrum[0] > 0 == spectrum[-1] for spectrum in spectra)
    assert any(len(set(spectrum)) < len(spectrum) and spectrum[-1] > 0 for spectrum in spectra)


def test_planted_random_vectors_have_the_moments_that_were_assumed():
    text = "let z: random vector(n)\nassume E[z] = 0\nassume Cov(z) = eye(n)\nz = z"
    sizes = set()
    for _, instance, values in instances(text, 12):
        z, p = values["z"], values["p"]
        sizes.add(instance.sizes["n"])
        assert (p.real > 0).all()
        assert np.allclose([p.sum(), *p @ z[:, :, 0]], np.eye(len(z[0]) + 1)[0])
        assert np.allclose(covariance(z, p), np.eye(len(z[0])))
    assert sizes >= {1, 2, 3}


def test_rounding_never_refutes():
    third = enclosed(lambda one: one / 3, fmpq(1))
    tie, numbers = np.array([[third - fmpq(1, 3)]]), Numbers()
    assert isinstance(tie.item(), Ball)
    assert all(numbers.compares(tie, sign, may_round=True) for sign in ("=", "<=", ">="))
    for sign in ("=", "!=", "<", "<=", ">=", ">"):
        with pytest.raises(TooCloseError):
            numbers.compares(tie, sign, may_round=sign in ("!=", "<", ">"))
