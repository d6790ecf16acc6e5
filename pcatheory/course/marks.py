"""An answer against its exercise's installed `check.py`, in this process."""

import inspect
import runpy
import warnings
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np

from pcatheory.course.catalog import Exercise
from pcatheory.course.judges.parts import Part, Wrong, is_blank, require
from pcatheory.course.outcome import Outcome, described


@cache
def check_of(exercise: Exercise) -> Callable[..., str | None]:
    """It takes a `Part` for each key of the answer, or just `answer`. It may return a remark on passing."""
    check: Callable[..., str | None] = runpy.run_path(
        str(exercise.folder / "check.py"), run_name=f"{__package__}.checking"
    )["check"]
    return check


def mark(exercise: Exercise, answer: Any) -> Outcome:
    if exercise.skipped is not None:
        return exercise.skipped
    check = check_of(exercise)
    try:
        parts = _parts(answer, list(inspect.signature(check).parameters))
        if all(is_blank(part.given) for part in parts):
            raise NotImplementedError
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            return Outcome(exercise.name, "passed", check(*parts) or "")
    except NotImplementedError:
        return Outcome(exercise.name, "not attempted")
    except Wrong as wrong:
        return Outcome(exercise.name, "failed", str(wrong))
    except (Exception, SystemExit) as error:
        return Outcome(exercise.name, "failed", f"The answer could not be judged: {described(error)}.")


def _parts(answer: Any, names: list[str]) -> list[Part]:
    if names == ["answer"] or answer is ...:
        return [Part("The answer", answer)]
    keys = ", ".join(map(repr, names))
    require(isinstance(answer, Mapping), f"The answer should be a dict with the keys {keys}.")
    for key in answer:
        require(key in names, f"The answer has the key {str(key)[:40]!r}. Its keys should be {keys}.")
    return [Part(f"`{name}`", answer.get(name, ...)) for name in names]
