"""A problem, and what each of its parts takes for an answer."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import sympy

from pcatheory._support.containers import Array
from pcatheory.explanation.document import Block, Prose

# How answers compare: entry by entry, up to a sign, or up to any factor but 0.
Freedom = Literal["none", "sign", "scale"]


@dataclass(frozen=True)
class Part:
    """`answer` is a sympy number or matrix. Each of `mistakes` is a wrong answer with its likely cause.

    `advice` is for any other wrong answer. Where many answers are right, `holds` judges in place of `answer`.
    A polynomial a + bt is the vector (a, b).
    """

    name: str
    question: Prose
    answer: Any
    advice: str
    mistakes: Sequence[tuple[Any, str]] = ()
    freedom: Freedom = "none"
    is_polynomial: bool = False
    holds: Callable[[Array], bool] | None = None

    @property
    def shape(self) -> tuple[int, ...]:
        return floats(self.answer).shape


@dataclass(frozen=True)
class Problem:
    """`given` names every number of the statement. The solution is worked only when it is asked for."""

    title: str
    given: dict[str, Any]
    statement: Sequence[Block]
    parts: Sequence[Part]
    solution: Callable[[], Iterable[Block]]


def exactly(entries: Any) -> Any:
    """Planted integers, complex integers or fractions as a sympy matrix. A list becomes a column."""
    return sympy.ImmutableMatrix(np.vectorize(_number, otypes=[object])(entries).tolist())


def _number(entry: Any) -> Any:
    return sympy.Rational(entry.real) + sympy.I * sympy.Rational(entry.imag)


def floats(value: Any) -> Array:
    return np.array(value, complex).squeeze()
