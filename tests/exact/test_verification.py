"""`verify` accepts what the solver finds, and rejects each way of tampering with it."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import scipy.linalg
import sympy
from flint import fmpq

from pcatheory import Certificate, Covariance, Form, datasets, exact
from pcatheory.core.solution import Solution

a, b, c = sympy.symbols("a b c", real=True)
WALK = sympy.Matrix([[1, 1, 1], [1, 2, 2], [1, 2, 3]])
PROBLEMS = {
    "rational": (Covariance([[5, 2], [2, 2]]), "euclidean"),
    "surd": (Covariance([[2, 1], [1, 1]]), "minkowski"),
    "cubic": (Covariance(WALK), "euclidean"),
    "complex": (datasets.wind().values[:9], "standardized"),
    "degenerate": (datasets.penguins(), Form.diagonal([1, 1, -1, 0])),
    "symbols": (Covariance([[a, b], [b, c]]), "minkowski"),
}
frames = pytest.mark.parametrize("name", PROBLEMS)


@cache
def solved(name):
    """Shared, since `tampered` makes copies."""
    return exact.pca(*PROBLEMS[name])


def tampered(frame, spaces=None, blocks=None, **changes):
    """The frame with other eigenspaces, or other vectors in them, in place of the solver's."""
    basis = frame._solution.basis
    found = [block.copy() for block in basis.vectors({k: s.dimension for k, s in enumerate(basis.spaces)})]
    forged = replace(basis, spaces=tuple((spaces or list)([*basis.spaces])), **changes)
    forged._built.update(enumerate((blocks or list)(found)))
    return replace(frame, _solution=Solution(forged, frame._layer))


def failures(frame):
    certificate = frame.verify()
    assert isinstance(certificate, Certificate)
    assert not certificate
    assert "FAILS" in repr(certificate)
    return " / ".join(claim for claim, holds in certificate.checks.items() if not holds)


def changed(place, change):
    return lambda items: [change(item) if k == place % len(items) else item for k, item in enumerate(items)]


@frames
def test_an_honest_frame_passes_at_any_scale_of_its_axes(name):
    frame = solved(name)
    assert frame.verify()
    assert frame.keep(1).verify()
    assert tampered(frame, blocks=changed(1, lambda block: block * fmpq(-3))).verify()


@frames
@pytest.mark.parametrize("place", [0, 1, -1])
@pytest.mark.slow
def test_a_tiny_change_of_an_eigenvalue_or_an_entry_is_caught(name, place):
    frame, tiny = solved(name), fmpq(1, 10**200)
    nudge = np.eye(len(frame.kinds), 1, dtype=object) * tiny
    assert "λ v" in failures(
        tampered(frame, changed(place, lambda s: s._replace(eigenvalue=s.eigenvalue + tiny)))
    )
    assert "λ v" in failures(tampered(frame, blocks=changed(place, lambda block: block + nudge)))


@frames
def test_the_wrong_order_is_caught(name):
    def swap(items):
        return [items[1], items[0], *items[2:]]

    assert failures(tampered(solved(name), swap, swap)).startswith("the order")


@frames
def test_a_wrong_kind_a_zero_axis_and_a_missing_axis_are_caught(name):
    frame = solved(name)
    assert "sign of its kind" in failures(tampered(frame, changed(0, lambda s: s._replace(kind="time"))))
    assert "sign of its kind" in failures(tampered(frame, blocks=changed(0, lambda block: block * fmpq(0))))
    assert "a basis" in failures(tampered(frame, lambda items: items[:-1], lambda items: items[:-1]))


@frames
def test_an_axis_given_twice_is_caught(name):
    def twice(items):
        return [items[0], items[0], *items[2:]]

    assert "orthogonal" in failures(tampered(solved(name), twice, twice))


@pytest.mark.parametrize("matrix", [sympy.eye(2), sympy.diag(WALK, WALK)], ids=["rational", "cubic"])
def test_eigenvectors_that_tie_but_are_not_orthogonal_are_caught(matrix):
    shear = np.array([[fmpq(1), fmpq(1)], [fmpq(0), fmpq(1)]])
    forged = tampered(exact.pca(Covariance(matrix)), blocks=changed(-1, lambda block: block @ shear))
    assert failures(forged) == "the axes are orthogonal for G"


def test_a_dependent_kernel_a_padded_lift_and_a_wrong_signature_are_caught():
    frame = exact.pca(Covariance(WALK), Form.diagonal([1, 0, 0]))
    assert (
        failures(tampered(frame, blocks=changed(1, lambda block: block[:, [0, 0]]))) == "the axes are a basis"
    )
    assert "λ v" in failures(tampered(frame, blocks=changed(0, lambda block: block * [[1], [0], [0]])))
    form = frame._solution.form
    assert "signature" in failures(tampered(frame, form=replace(form, signature=(2, 0, 1))))


@pytest.mark.parametrize(
    ("member", "forged"),
    [("eigenvalues", (7, 0)), ("axes", sympy.eye(2)), ("kinds", ("space", "time")), ("shares", (1, 0))],
)
def test_an_overwritten_member_is_caught(member, forged):
    frame = exact.pca(*PROBLEMS["rational"])
    assert getattr(frame, member)
    assert frame.verify()
    object.__setattr__(frame, member, forged)
    assert "what the frame shows" in failures(frame)


@pytest.mark.parametrize("pairs", [5, pytest.param(21, marks=pytest.mark.slow)])
def test_a_tie_at_a_root_of_high_degree_is_solved(pairs):
    frame = exact.pca(Covariance(scipy.linalg.circulant([3, 1, *[0] * (2 * pairs - 2), 1])))
    assert len(frame.ties) == pairs
    assert frame.verify()
