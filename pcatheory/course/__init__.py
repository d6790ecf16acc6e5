"""The course, from a notebook: check an answer, or ask for a hint."""

from collections import Counter
from typing import Any

from pcatheory.course import catalog
from pcatheory.course.outcome import Outcome

__all__ = ["Outcome", "check", "hint"]

_hints_given = Counter[str]()


def check(name: str, answer: Any) -> Outcome:
    """Judge what the exercise's `exercise.py` calls `answer`. A function runs in this process.

    >>> check("sample-covariance", {"mean": [2, 3], "covariance": ...})
    sample-covariance: failed
    `covariance` is still to do.
    """
    from pcatheory.course.marks import mark  # only now, since sympy is slow to load

    return mark(catalog.find(name), answer)


def hint(name: str) -> None:
    """Print the exercise's hints so far, with one more each time."""
    exercise = catalog.find(name)
    _hints_given[exercise.name] += 1
    print(exercise.first_hints(_hints_given[exercise.name]))
