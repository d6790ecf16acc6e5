"""What is kept of a solution's part, so that students' parts can be compared with it where it is absent."""

import copy
import inspect
import numbers
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.linalg import orth

from pcatheory._support.containers import Array
from pcatheory._support.errors import PCAError
from pcatheory.course.judges import chains
from pcatheory.course.judges.closeness import NEGLIGIBLE, unit_columns
from pcatheory.course.judges.functions import audit
from pcatheory.course.judges.parts import Part, array_of
from pcatheory.course.judges.values import option_of
from pcatheory.course.judges.verdicts import Wrong, require
from pcatheory.course.outcome import described
from pcatheory.course.rubrics.rubric import Criterion
from pcatheory.course.rubrics.stored import restored, stored
from pcatheory.testing.options import SHAPES, Overrides

# Nobody sets PCA of one column, on which `np.cov` gives a bare number.
_SHAPES = [shape for shape in SHAPES if shape[1] > 1]


def key_of(criterion: Criterion, part: Part, inputs: Any) -> Any:
    """Raises `Wrong` if the part cannot be compared in that way. `inputs` are those in `solution.py`."""
    options = criterion.options
    match criterion.compare:
        case "pca":
            return _audited(part, options)
        case "function":
            return _results(part, options.get("inputs", inputs), options.get("returns", "numbers"))
        case "derivation":
            require(isinstance(part.value, str), f"{part.label} should be the derivation's text.")
            return chains.goal_of(part.value, **options)
        case "choice":
            right, known = choice_of(part.value), {*map(option_of, options.get("options", []))}
            has_order = np.size(part.value) > len(right) or (len(right) > 1 and "true" in right)
            require(
                not has_order,
                f"{part.label} is a list of answers, and a choice has no order. Make each a part.",
            )
            is_listed = isinstance(options.get("options"), list)
            require(not is_listed or {*right} <= known, f"{part.label} is not among its `options`.")
            return right
        case "numbers" | "axes" | "scores" | "subspace":
            return value_key(criterion.compare, part)
    return None


def value_key(compare: Any, part: Part, *, is_result: bool = False) -> Any:
    """An array, or a dict or a tuple of keys. For a function's result, `compare` may be a list or a dict."""
    value = part.value
    if isinstance(value, Mapping) and (compare == "numbers" or isinstance(compare, dict)):
        require(
            isinstance(compare, str) or {*compare} <= {*value}, "`returns` names a key that is not there."
        )
        members = {key: replace(part, label=f"{part.label}[{key!r}]", given=value[key]) for key in value}
        return {
            _plain(key): value_key(member_kind(compare, key), members[key], is_result=is_result)
            for key in value
        }
    if isinstance(compare, list) or (compare == "numbers" and _has_members(value)):
        count = len(compare if isinstance(compare, list) else value)
        members_in_order = enumerate(part.split(*(f"member {k + 1}" for k in range(count))))
        return tuple(
            value_key(member_kind(compare, k), each, is_result=is_result) for k, each in members_in_order
        )
    if compare == "choice" or (is_result and isinstance(value, str)):
        return choice_of(value)
    require(not isinstance(compare, dict), f"{part.label} should be a dict, as `returns` says.")
    require(
        not callable(value) or hasattr(value, "matrix"),
        f'{part.label} is a function. Set compare = "function" or "pca".',
    )
    require(
        not isinstance(value, str), f'{part.label} is text. Set compare = "choice", "derivation" or "manual".'
    )
    entries = array_of(part)
    array = part.floats(*entries.shape)
    require(array.size or is_result, f"{part.label} is empty.")
    if compare == "numbers":
        is_whole = all(
            isinstance(entry, numbers.Integral) and abs(int(entry)) < 2**53 for entry in entries.flat
        )
        return array.astype(int) if is_whole else array
    require(
        array.ndim in (1, 2), f"{part.label} should be a vector or a matrix, to be compared as {compare}."
    )
    if compare == "subspace":
        basis = basis_of(array, len(array), NEGLIGIBLE)
        if basis.shape[1] == len(array):  # as with `components_`, only the rows can be meant
            basis = basis_of(array, max(array.shape), NEGLIGIBLE)
        require(
            is_result or 0 < basis.shape[1] < len(basis), f"{part.label} spans nothing, or the whole space."
        )
        return basis
    columns = array.reshape(len(array), -1)
    if compare == "axes":
        require(
            columns.shape[1] <= len(columns), f"{part.label} has more columns than rows. Axes are columns."
        )
        require(columns.any(axis=0).all(), f"{part.label} has a column of zeros, which has no direction.")
    return columns


def labels_of(value: Any) -> list[list[str]]:
    """Of a pandas table's rows and columns. Those that are not all different names are left empty."""
    axes = [list(axis) for axis in value.axes] if hasattr(value, "reindex") else []
    return [
        axis if all(isinstance(x, str) for x in axis) and len({*axis}) == len(axis) else [] for axis in axes
    ]


def member_kind(compare: Any, place: Any) -> str:
    if isinstance(compare, dict):
        return str(compare.get(place, "numbers"))
    return str(compare[place] if isinstance(compare, list) else compare)


def _has_members(value: Any) -> bool:
    """Whether it is a sequence of things that make no one array."""
    if not isinstance(value, tuple | list):
        return False
    try:
        array_of(Part("", value))
    except Wrong:
        return True
    return any(isinstance(member, str | Mapping) for member in value)


def basis_of(vectors: Array, size: int, rtol: float) -> Array:
    """Orthonormal columns. The vectors have `size` entries, and are the columns if both sides fit."""
    columns = vectors.reshape(len(vectors), -1)
    columns = columns if len(columns) == size else columns.T
    lengths = abs(columns).max(axis=0)
    basis: Array = orth(unit_columns(columns * (lengths > NEGLIGIBLE * lengths.max())), rtol)
    return basis


def choice_of(value: Any) -> list[str]:
    """One option, or several in any order."""
    is_several = isinstance(value, list | tuple | set | frozenset) or np.ndim(value) == 1
    return sorted({option_of(option) for option in (value if is_several else [value])})


def _audited(part: Part, options: dict[str, Any]) -> dict[str, Any]:
    """The solution fixes the divisor, unless it is stated, and what is returned in which layout."""
    faults = []
    for ddof in [options["ddof"]] if "ddof" in options else [1, 0]:
        try:
            reading = audit(part, {"shapes": _SHAPES} | options | {"ddof": ddof}, Overrides())
        except Wrong as wrong:
            faults.append(wrong)
            continue
        widths = [each.widths for each in reading.parts]
        returns = {
            source: [noun, [*width]]
            for (source, noun), width in zip(reading.nouns.items(), widths, strict=True)
        }
        return {
            "options": {"shapes": _SHAPES} | options | {"ddof": ddof},
            "samples": reading.call.layouts[0],
            "returns": returns,
        }
    raise Wrong(f"{part.label} fails the audit. {faults[0]}")


def _results(part: Part, inputs: Any, returns: Any) -> dict[str, Any]:
    function = part.function()
    require(
        isinstance(inputs, list | tuple) and inputs,
        f"{part.label} has no inputs to be tried on. List them as `inputs`, there or in exercise.toml.",
    )
    signature, calls = inspect.signature(function), []
    for number, given in enumerate(inputs, 1):
        try:
            arguments = _plain(_arguments(signature, given))
            result = Part(f"The result for input {number}", function(*copy.deepcopy(arguments)))
        except PCAError as error:
            raise Wrong(f"In input {number} of {part.label}, {error}. Such inputs need a check.py.") from None
        except Exception as error:
            raise Wrong(f"On input {number}, {part.label} raised {described(error)}.") from None
        calls.append((arguments, value_key(returns, result, is_result=True)))
    return {"names": list(signature.parameters), "calls": calls}


def _arguments(signature: inspect.Signature, given: Any) -> tuple[Any, ...]:
    """A tuple or a list holds them in order, and a dict by name. Anything else is the only one."""
    if isinstance(given, dict):
        bound = signature.bind(**given)
        bound.apply_defaults()
        if any(bound.kwargs[name] is not signature.parameters[name].default for name in bound.kwargs):
            raise PCAError("an argument can be given only by its name")
        given = bound.args
    elif not isinstance(given, tuple | list):
        given = (given,)
    elif isinstance(given, list) and len(signature.parameters) == 1 < len(given):
        given = (given,)  # it cannot be several arguments
    return tuple(map(_as_array, given))


def _as_array(argument: Any) -> Any:
    """TOML has only lists. A table of numbers becomes an array of floats, and a list of them an array."""
    if not isinstance(argument, list) or _has_members(argument):
        return argument
    array = np.array(argument)
    return array.astype(float) if array.ndim > 1 and array.dtype.kind == "i" else array


def _plain(value: Any) -> Any:
    return restored(stored(value))
