from typing import Any

import sympy

from pcatheory import Covariance, Form, NoEigenbasisError, exact
from pcatheory.course.judges import Part, Wrong, judging, require, shown

G = sympy.diag(1, 1, -1)


def check(covariance: Part, time_axes: Part, unique: Part) -> str:
    with judging(covariance, time_axes):
        check_two_observers(covariance, time_axes)
    with judging(unique):
        check_one_observer(unique, a_covariance(covariance))
    return "Events on a space-like line leave the observer free, and events on a time-like line do not."


def check_two_observers(covariance: Part, time_axes: Part) -> None:
    S, axes = a_covariance(covariance), time_axes.exact(2, 3).T
    require(rank(S) < 3, "`covariance` is invertible, and then the time axis is always unique.")
    for v in (axes[:, 0], axes[:, 1]):
        require(v.dot(G * v) < 0, f"{shown(v)} is not time-like: x² + y² − t² must be negative.")
        require(rank(v.row_join(S * G * v)) == 1, f"{shown(v)} is not an eigenvector of SG.")
    require(rank(axes) == 2, "The two time axes are parallel, so they are one observer.")


def check_one_observer(unique: Part, S: Any) -> None:
    other = a_covariance(unique)
    require(rank(other) == rank(S), "`unique` must have the same rank as `covariance`.")
    try:
        frame = exact.pca(Covariance(other), G)
    except NoEigenbasisError:
        raise Wrong("`unique` has no time axis at all: its events lie on a light-like line.") from None
    require(frame.split_is_unique, "`unique` has many time axes too. Try events along another kind of line.")


def a_covariance(part: Part) -> Any:
    S = part.exact(3, 3)
    require(S.is_symmetric(), f"{part.label} is not symmetric, so it is no covariance.")
    require(not exact.signature(Form(S)).time, f"{part.label} gives some direction a negative variance.")
    require(any(S), f"{part.label} must not be 0.")
    return S


def rank(matrix: Any) -> int:
    return int(matrix.rank(simplify=True))
