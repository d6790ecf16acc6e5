"""One implementation against one frozen case. Exported tests copy this file, so it needs only numpy."""

import inspect
import io
import os
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from pcatheory.testing.checks.calls import last_step, read, read_fitted, unfitted
from pcatheory.testing.checks.estimator_laws import (
    fit_transform,
    inputs_are_kept,
    inverse,
    mean_is_right,
    refit,
    shares,
    singular_values,
    transform,
    transform_one,
)
from pcatheory.testing.checks.laws import (
    Comparison,
    agree,
    eigenvalues,
    eigenvectors,
    finite,
    input_is_kept,
    length,
    order,
    orthogonality,
    shape,
    signed_eigenvalues,
    signed_order,
)

Check = Callable[..., Comparison]


@dataclass
class Outcome:
    """The first `law` that broke, if any, in which `check`, and the answer if there was one."""

    law: str = ""
    check: Check = finite
    values: Any = None
    axes: Any = None
    comparison: Any = None
    error: str = ""


def examine(implementation: Any, case: dict[str, Any]) -> Outcome:
    """What it prints or warns of is no fault, and is dropped."""
    outcome, sink = Outcome(), io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        try:
            with redirect_stdout(sink), redirect_stderr(sink):
                _fill(outcome, implementation, case)
        except (Exception, SystemExit) as error:
            outcome.law, outcome.error = "crash", describe_error(error)
    return outcome


def _fill(outcome: Outcome, implementation: Any, case: dict[str, Any]) -> None:
    rows = np.tile(case["rows"], (case["repeats"], 1))
    arguments = [rows, case["form"].astype(rows.dtype)] if case["takes_form"] else [rows]
    known = case | {"implementation": implementation, "rows": rows, "arguments": arguments}
    if is_estimator := hasattr(implementation, "fit"):
        known["fitted"] = result = unfitted(implementation, case["settings"])
        result.fit(rows.copy())
    else:
        result = implementation(*(array.copy() for array in arguments))
    try:
        outcome.values, outcome.axes = read_fitted(result) if is_estimator else read(result, case["member"])
    except (AttributeError, TypeError, ValueError) as error:
        outcome.law, outcome.check = "shape", shape
        outcome.error = f"an object of type {type(result).__name__}, and {error}"
        return
    known |= {"values": outcome.values, "axes": outcome.axes}
    for law, outcome.check in _checks(known):
        comparison = outcome.check(*(known[name] for name in inputs_of(outcome.check)))
        if not agree(*comparison):
            outcome.law, outcome.comparison = law, comparison
            return


@cache
def inputs_of(check: Check) -> list[str]:
    return list(inspect.signature(check).parameters)


def _checks(known: dict[str, Any]) -> Iterator[tuple[str, Check]]:
    """Each takes for granted the ones before it."""
    yield "shape", shape
    yield "finite", finite
    yield "eigenvalues", signed_eigenvalues if known["is_signed"] else eigenvalues
    yield "order", signed_order if known["is_signed"] else order
    if known["axes"].size:
        yield from [("axes", eigenvectors), ("orthogonality", orthogonality), ("length", length)]
    if "fitted" not in known:
        yield "input", input_is_kept
    elif known["axes"].size:
        yield from _estimator_checks(known["fitted"], known)


def _estimator_checks(fitted: Any, known: dict[str, Any]) -> Iterator[tuple[str, Check]]:
    def has(owner: Any, name: str) -> bool:
        return getattr(owner, name, None) is not None

    if has(fitted, "mean_") and np.all(known["scale"] == 1):
        yield "mean", mean_is_right
    if has(last_step(fitted), "explained_variance_ratio_") and known["rank"]:
        yield "shares", shares
    if has(last_step(fitted), "singular_values_"):
        yield "singular_values", singular_values
    if has(fitted, "transform"):
        yield from [("transform", transform), ("transform", transform_one)]
    if has(fitted, "inverse_transform"):
        yield "inverse_transform", inverse
    yield "refit", refit
    if has(fitted, "fit_transform"):
        yield "fit_transform", fit_transform
    if getattr(last_step(fitted), "copy", True) is not False:  # which asks for the input to be overwritten
        yield "input", inputs_are_kept


def describe_error(error: BaseException) -> str:
    """With the last line that ran in the first file that is not this package's own."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = {check.__code__.co_filename for check in (examine, shape, shares, read)}
    theirs = [frame for frame in frames if frame.filename not in ours]
    places = [f" (line {f.lineno} of {os.path.basename(f.filename)})" for f in theirs]
    last = [place for place, f in zip(places, theirs, strict=True) if f.filename == theirs[0].filename][-1:]
    return f"{type(error).__name__}: {' '.join(str(error).split())[:300]}".removesuffix(": ") + "".join(last)
