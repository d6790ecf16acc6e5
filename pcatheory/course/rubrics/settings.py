"""An instructor's `course.toml` and `exercise.toml`. A setting that is not understood is an error."""

import ast
import math
import re
import tomllib
from collections.abc import Callable, Collection
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pcatheory._support.errors import PCAError
from pcatheory.course.catalog import CHECK, SETTINGS, Exercise, Unit
from pcatheory.course.rubrics.rubric import BY_CHECK, Criterion
from pcatheory.reading.quotes import listed, quote

FORMAT = 1
COURSE_SETTINGS = "course.toml"

# The options of each comparison.
COMPARISONS = {
    "numbers": ("rtol", "atol"),
    "axes": ("rtol",),
    "scores": ("rtol",),
    "subspace": ("rtol",),
    "choice": ("options",),
    "pca": ("ddof", "standardize", "forms", "accuracy", "rtol", "dtype", "shapes"),
    "function": ("inputs", "returns", "rtol", "atol"),
    "derivation": ("waypoints", "steps"),
    "manual": (),
}
RETURNS = ("numbers", "axes", "scores", "subspace", "choice")


def _is_amount(value: Any, bound: float = math.inf) -> bool:
    return type(value) in (int, float) and 0 <= value < bound


def _is_list(value: Any, pattern: str = "(?s).+") -> bool:
    return isinstance(value, list) and all(isinstance(v, str) and re.fullmatch(pattern, v) for v in value)


def _is_returns(value: Any) -> bool:
    kinds = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
    return all(kind in RETURNS for kind in kinds)


# The audit checks its own options.
_RULES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "points": (lambda value: _is_amount(value, 10**6), "a number, 0 or more"),
    "public": (lambda value: isinstance(value, bool), "true or false, without quotation marks"),
    "compare": (lambda value: value in [*COMPARISONS], f"one of {', '.join(COMPARISONS)}"),
    "rtol": (lambda value: _is_amount(value, 1), "a number from 0 to below 1, such as 1e-3"),
    "atol": (_is_amount, "a number, 0 or more"),
    "options": (lambda value: isinstance(value, list | dict) and len(value) > 0, "a list, or a table"),
    "inputs": (
        lambda value: isinstance(value, list) and len(value) > 0,
        "a list, with an entry for each call",
    ),
    "returns": (_is_returns, f"one of {', '.join(RETURNS)}, or a list or a table of them"),
    "waypoints": (_is_list, "a list of formulas in quotation marks"),
    "steps": (lambda value: type(value) is int and value > 0, "a whole number, 1 or more"),
    "forbid": (
        lambda value: _is_list(value, r"\w+(\.\w+)*"),
        'names as they are imported, as in ["sklearn"]',
    ),
    "needs": (lambda value: _is_list(value, r"\w[\w.-]*"), 'names as pip takes them, as in ["scikit-learn"]'),
    "withhold": (_is_list, 'a list of files, as in ["expected.csv"]'),
    "parts": (
        lambda value: isinstance(value, dict) and all(isinstance(each, dict) for each in value.values()),
        "a table for each part, under a line such as [parts.axes]",
    ),
}
_OF_EVERY_PART = ("points", "public", "compare")
_OF_SOME_PART = {*_OF_EVERY_PART, *(option for options in COMPARISONS.values() for option in options)}
_OF_EXERCISE = ("parts", "forbid", "needs", "withhold")


@dataclass(frozen=True)
class Settings:
    """`defaults` stand above the first table, and hold for each part. `check.py` judges those `checked`."""

    file: Path
    parts: dict[str, dict[str, Any]]
    defaults: dict[str, Any]
    checked: list[str]
    forbid: list[str]
    needs: list[str]
    withhold: list[str]

    def criterion(self, name: str) -> Criterion:
        """Without its key."""
        own = self.parts.get(name, {})
        every = self.defaults | own
        compare = BY_CHECK if name in self.checked else every.get("compare", "numbers")
        options = COMPARISONS.get(compare, ())
        for key in own.keys() - {"points", "public", *options}:
            if compare == BY_CHECK:
                raise _fault(self.file, f"{CHECK} judges the part {quote(name)}, so it takes no `{key}`.")
            if key != "compare":
                raise _fault(self.file, f'`{key}` does not go with compare = "{compare}", in [parts.{name}].')
        chosen = {key: every[key] for key in options if key in every}
        return Criterion(name, compare, every.get("points", 1), every.get("public", False), chosen)


def read_settings(exercise: Exercise) -> Settings:
    for name in (name for name in (SETTINGS, CHECK) if not exercise.has(name)):
        for file in (
            file for file in exercise.folder.iterdir() if file.name.lower() in (name, f"{name}.txt")
        ):
            raise _fault(file, f"it is read only under the name {name}. Rename it.")
    file, table = exercise.folder / SETTINGS, _table(exercise, SETTINGS)
    _check_keys(file, table, {*_OF_EXERCISE, *_OF_SOME_PART}, "")
    for name, part in table.get("parts", {}).items():
        for key in part.keys() & _OF_EXERCISE:
            raise _fault(file, f"`{key}` is in [parts.{name}]. Move it above the first line in brackets.")
        _check_keys(file, part, _OF_SOME_PART, f" in [parts.{name}]")
    defaults = {key: value for key, value in table.items() if key not in _OF_EXERCISE}
    lists = (table.get(key, []) for key in ("forbid", "needs", "withhold"))
    return Settings(file, table.get("parts", {}), defaults, _checked_parts(exercise), *lists)


def check_format(course: Unit) -> None:
    """A course that states no format has the first."""
    file, table = course.folder / COURSE_SETTINGS, _table(course, COURSE_SETTINGS)
    if type(stated := table.get("format", 1)) is not int or stated < 1:
        raise _fault(file, f"`format` should be {FORMAT}.")
    if stated > FORMAT:
        raise _fault(file, f"the course has format {stated}, from a later pcatheory. Upgrade it.")
    _check_keys(file, table, ["format"], "")


def _table(unit: Unit, name: str) -> dict[str, Any]:
    try:
        return tomllib.loads(unit.read(name))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        advice = 'Text goes in straight "quotation marks", and a decimal takes a point.'
        raise _fault(unit.folder / name, f"this is not TOML: {error}. {advice}") from None


def _check_keys(file: Path, table: dict[str, Any], known: Collection[str], place: str) -> None:
    for key, value in table.items():
        if key not in known:
            close = get_close_matches(key[:40].lower(), known, 1)
            advice = f"Did you mean `{close[0]}`?" if close else f"They are {listed(sorted(known), 30)}."
            if isinstance(value, dict) and not close and not place:
                advice = f"A part's table starts with [parts.{key[:40]}]."
            raise _fault(file, f"{quote(key)}{place} is no setting. {advice}")
        if key in _RULES and not _RULES[key][0](value):
            raise _fault(file, f"`{key}`{place} should be {_RULES[key][1]}, and is {quote(str(value))}.")


def _checked_parts(exercise: Exercise) -> list[str]:
    """The parameters of `check`, found without running it."""
    if not exercise.has(CHECK):
        return []
    try:
        statements = ast.parse(exercise.read(CHECK)).body
    except (SyntaxError, ValueError) as error:
        raise _fault(exercise.folder / CHECK, f"Python cannot read it: {error}.") from None
    for statement in reversed(statements):
        if isinstance(statement, ast.FunctionDef) and statement.name == "check" and statement.args.args:
            return [parameter.arg for parameter in statement.args.args]
    raise _fault(exercise.folder / CHECK, "it should have a `def check`, with a parameter for each part.")


def _fault(file: Path, text: str) -> PCAError:
    return PCAError(f"{file.parent.name}/{file.name}: {text}")
