from dataclasses import replace
from functools import cache

import numpy as np

from pcatheory import hilbert
from pcatheory.course.judges import Part, along, equal, require, tried

TERMS = 6
POINTS = np.array([0, 0.13, 0.37, 0.61, 0.83, 1])


def kernel(s: np.ndarray, t: np.ndarray) -> np.ndarray:
    return np.asarray(1 / 3 + (s**2 + t**2) / 2 - np.maximum(s, t))


@cache
def expansion() -> hilbert.Expansion:
    return hilbert.karhunen_loeve(kernel, (0, 1), terms=TERMS)


def check(eigenvalue: Part, eigenfunction: Part, trace: Part) -> str:
    tried(eigenvalue, [(j,) for j in range(1, TERMS + 1)], judge_value)
    tried(eigenfunction, [(j, POINTS) for j in range(1, TERMS + 1)], judge_function)
    mistakes = {
        "this is the trace of Brownian motion, before the average is taken off.": 1 / 2,
        "this integrates k over the square. The trace uses only k(t, t).": 0,
        "this is the first eigenvalue alone.": expansion().eigenvalues[0],
    }
    equal(trace, expansion().trace, mistakes)
    return "The eigenvalues add up to the trace, so 1 + 1/4 + 1/9 + … = π²/6."


def judge_value(result: Part, j: int) -> None:
    right = expansion().eigenvalues[j - 1]
    mistakes = {
        "these belong to Brownian motion itself. The conditions at the ends have changed.": (
            1 / ((j - 0.5) * np.pi) ** 2
        ),
        "this is ω², and λ is its reciprocal.": 1 / right,
        "this is 1/ω, and λ is its square.": right**0.5,
        "every other eigenvalue is missing. f need not have the same value at both ends.": right / 4,
    }
    require(
        not 1e-7 < abs(result.floats() / right - 1) < 0.02,
        "`eigenvalue` is close, but not exact. Use `np.pi`, and no rounded constant.",
    )
    equal(replace(result, label="`eigenvalue`"), right, mistakes)


def judge_function(result: Part, j: int, t: np.ndarray) -> None:
    mistakes = {
        "this is 0 at both ends, but the conditions there are on f′, not on f.": np.sin(j * np.pi * t),
        "this belongs to Brownian motion itself.": np.sin((j - 0.5) * np.pi * t),
    }
    along(replace(result, label="`eigenfunction`"), expansion().eigenfunctions[j - 1](t), mistakes)
