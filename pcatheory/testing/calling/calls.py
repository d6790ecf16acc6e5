"""The ways in which an implementation might be called, from its signatures."""

import copy
import inspect
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from inspect import Parameter
from typing import Any

from pcatheory import numeric
from pcatheory._support.errors import PCAError
from pcatheory.testing.calling.arguments import (
    UNKNOWN_FORM,
    UNKNOWN_TABLE,
    Arguments,
    Count,
    fill,
    is_required,
    parameters_of,
    table_among,
)
from pcatheory.testing.calling.hints import CONTAINERS, containers_for, layouts_for
from pcatheory.testing.calling.members import has
from pcatheory.testing.calling.methods import methods_of
from pcatheory.testing.calling.names import suggests
from pcatheory.testing.laws.running import describe_error, quietly
from pcatheory.testing.options import Options, Overrides, is_whole


@dataclass(frozen=True)
class Call:
    """Source that runs the implementation on `rows`, and leaves its `result`, and its `model` if it has one.

    `layouts` of the samples and `containers` are those to try, the likeliest first. `method` is the one that
    fits, if any.
    """

    lines: tuple[str, ...]
    layouts: tuple[str, ...]
    containers: tuple[str, ...]
    count: Count | None
    method: str = ""

    @property
    def fixed(self) -> int | None:
        return self.count.fixed if self.count else None

    @property
    def source(self) -> str:
        """Each use of a table gets a copy of its own."""
        module, convert = CONTAINERS[self.containers[0]]
        table = convert.format("table.T" if self.layouts[0] == "columns" else "table")
        lines = [f"import {module}"] if module else []
        lines += ["lent = []", "def given(table):", f"    return lend({table}, lent)"]
        return "\n".join([*lines, *self.lines])


def calls_of(implementation: Any, overrides: Overrides, options: Options) -> list[Call]:
    """The likeliest first. It raises if there is none."""
    if options.may_be_signed and overrides.count is None and _counts_only_space_axes(implementation):
        overrides = replace(overrides, count=False)
    made, takes_form = _made_by(implementation), bool(options.forms)
    thing = implementation if made is None else made
    is_class, methods = isinstance(thing, type), methods_of(thing)
    if callable(thing) and not is_class and not any(suggests(name, "fit") for name in methods):
        calls = list(_function_calls(thing, overrides, takes_form))
    elif not is_class and not methods:
        raise PCAError(
            "the implementation must be a function, a class or an estimator, "
            f"not of type {type(thing).__name__}."
        )
    elif takes_form:
        raise PCAError("an estimator's `fit` takes no form. Audit a function f(rows, form) that calls it.")
    else:
        calls = list(_class_calls(thing, None if made is None else implementation, overrides))
    if overrides.count and not any(call.count and call.count.name == overrides.count for call in calls):
        raise PCAError(f"the count {overrides.count!r} is no parameter of the implementation.")
    if not calls:
        raise PCAError(cannot_call(implementation, takes_form))
    return calls


def _counts_only_space_axes(implementation: Any) -> bool:
    """Our own `keep` does, so beside time or kernel axes it is not the number of axes returned."""
    function = implementation.func if isinstance(implementation, partial) else implementation
    return inspect.isfunction(function) and inspect.unwrap(function) is numeric.pca


def _made_by(maker: Any) -> Any:
    """The class or a model of it, if this makes models: a class, a partial of one, or `lambda k: PCA(k)`."""
    if isinstance(kind := maker.func if isinstance(maker, partial) else maker, type):
        return kind
    if inspect.isfunction(maker) and not table_among(parameters := parameters_of(maker)):
        with quietly(), suppress(Exception):
            model = maker(*(2 for each in parameters if is_required(each)))
            return model if any(suggests(name, "fit") for name in methods_of(model)) else None
    return None


def _open_parameters(function: Any, overrides: Overrides) -> tuple[list[Parameter], Count | None]:
    """Those that a partial has not settled, and the count if it has settled that."""
    settled = function.keywords if isinstance(function, partial) else {}
    return [each for each in parameters_of(function) if each.name not in settled], _fixed_count(
        settled, overrides
    )


def _filled(
    parameters: list[Parameter],
    table: Parameter | None,
    fixed: Count | None,
    overrides: Overrides,
    takes_form: bool = False,
) -> list[Arguments]:
    if not fixed:
        return fill(parameters, table, overrides.count, takes_form)
    ways = fill(parameters, table, False, takes_form)
    return [Arguments(f"{way.source}, {fixed.name}=count".removeprefix(", "), table, fixed) for way in ways]


def cannot_call(implementation: Any, takes_form: bool) -> str:
    if isinstance(implementation, type) or not callable(implementation):
        return (
            "no way was found to build the estimator and fit it to a table. Name its count with `count`, or "
            "give an unfitted instance."
        )
    names = ", ".join(each.name for each in parameters_of(implementation))
    advice = "Leave out `forms`" if takes_form else "If it takes a form, say which with `forms`"
    return (
        f"no way was found to call the implementation, which takes ({names}). {advice}, name its count with "
        "`count`, or audit a function that fills in its other arguments."
    )


def _function_calls(function: Any, overrides: Overrides, takes_form: bool, name: str = "") -> Iterator[Call]:
    """`name` is that of a method which makes a model. Of two unknown parameters, either may be the table."""
    parameters, fixed = _open_parameters(function, overrides)
    if takes_form and parameters == [UNKNOWN_TABLE]:
        parameters.append(UNKNOWN_FORM)
    first = table_among(parameters, must=True)
    second = None if takes_form else table_among([each for each in parameters if each is not first])
    for table in filter(None, (first, second if second and is_required(second) else None)):
        for arguments in _filled(parameters, table, fixed, overrides, takes_form):
            yield _call(
                [f"result = implementation{name}({arguments.source})"], [arguments], [function], overrides
            )


def _class_calls(thing: Any, maker: Any, overrides: Overrides) -> Iterator[Call]:
    """Once a model has its table, it may need one method called, or none, or all of them in turn."""
    methods = methods_of(thing)
    ranked = sorted(
        methods, key=lambda name: (name != "fit", name != "fit_transform", not suggests(name, "fit"))
    )
    can_fit = any(suggests(name, "fit") and table_among(methods[name]) for name in methods)
    bare_names = [name for name in methods if not any(map(is_required, methods[name]))]
    stages = [f"result = model.{name}()" for name in bare_names if not name.startswith("set_")]
    for lines, made in _models(thing, maker, overrides, can_fit):
        calls = [
            call for name in ranked for call in _fits(thing, name, methods[name], lines, made, overrides)
        ]
        bare = [_call([*lines, "result = None"], [made], [thing], overrides)] if made.table else []
        yield from calls + bare
        for call in (bare or calls) if stages else ():
            yield replace(call, lines=(*call.lines, *stages, "result = None"), method="")
    for name in ranked:
        if thing is maker and isinstance(inspect.getattr_static(thing, name), classmethod):
            yield from _function_calls(getattr(thing, name), overrides, False, f".{name}")


def _fits(
    thing: Any,
    name: str,
    parameters: list[Parameter],
    lines: list[str],
    made: Arguments,
    overrides: Overrides,
) -> Iterator[Call]:
    """The calls in which this method fits a model that was `made` with these arguments."""
    table = table_among(parameters, must=not made.table and suggests(name, "fit"))
    if made.table and table and not is_required(table):
        table = None
    if suggests(name, "fit") if made.table else table:
        needs_more = any(is_required(each) and each is not table for each in parameters)
        for given in fill(parameters, table, overrides.count if needs_more or not made.count else False):
            fit, owners = f"result = model.{name}({given.source})", [thing, getattr(thing, name)]
            yield replace(_call([*lines, fit], [made, given], owners, overrides), method=name)


def _models(
    thing: Any, maker: Any, overrides: Overrides, can_fit: bool
) -> Iterator[tuple[list[str], Arguments]]:
    """The lines that make a `model`. With no `maker` it is a copy, which keeps its own count."""
    if maker is not None:
        parameters, fixed = _open_parameters(maker, overrides)
        table = table_among(parameters)
        if can_fit and table and not (is_required(table) and suggests(table.name, "data")):
            table = None
        for arguments in _filled(parameters, table, fixed, overrides):
            yield [f"model = implementation({arguments.source})"], arguments
        return
    try:
        copy.deepcopy(thing)
    except Exception as error:
        raise PCAError(
            f"the estimator could not be copied: {describe_error(error)}. Give its class."
        ) from error
    last, source = (thing.steps[-1][1], "model.steps[-1][1]") if has(thing, "steps") else (thing, "model")
    fixed = _fixed_count(vars(last) if has(last, "__dict__") else {}, overrides)
    setting = f"\n{source}.{fixed.name} = count" if fixed else ""
    yield [f"model = copy.deepcopy(implementation){setting}"], Arguments("", None, fixed)


def _fixed_count(settings: dict[str, Any], overrides: Overrides) -> Count | None:
    for name, value in settings.items():
        is_count = name == overrides.count or (overrides.count is None and suggests(name, "count"))
        if is_count and is_whole(value) and name.isidentifier() and not name.endswith("_"):
            return Count(name, fixed=int(value))
    return None


def _call(
    lines: list[str],
    filled: list[Arguments],
    owners: list[Any],
    overrides: Overrides,
) -> Call:
    """`owners` are the function, or the class and its method."""
    table = next(each.table for each in filled if each.table)
    layouts = (overrides.samples,) if overrides.samples else layouts_for(table, owners)
    count = next((each.count for each in filled if each.count), None)
    return Call(tuple(lines), layouts, containers_for(table, owners), count)
