"""Remarks, results as JSON, and the command itself as text. Every command loads this, so it stays light."""

import json
import numbers
import re
import shlex
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import click

from pcatheory._support.text import printable


def echo(text: str, *, err: bool = False) -> None:
    """For lines that hold a user's text, which must not steer the terminal."""
    click.echo("\n".join(map(printable, text.split("\n"))), err=err)


def remark(text: str) -> None:
    echo(text, err=True)


def in_flags(message: object, flags: Mapping[str, str]) -> str:
    """The library's messages give their advice in Python."""
    text = str(message)
    for python, flag in flags.items():
        text = text.replace(python, flag)
    return text


@contextmanager
def reading_bar() -> Iterator[None]:
    """A bar for each of the numeric layer's passes over the data."""
    from pcatheory._support.progress import progress_bar
    from pcatheory.numeric.passes.threads import progress

    with progress_bar("Reading the data") as show:
        token = progress.set(show)
        try:
            yield
        finally:
            progress.reset(token)


def to_json(value: Any, digits: int | None = None) -> str:
    """A complex number is an object, and one of mpmath's keeps its digits, which `json` cannot write."""
    if isinstance(value, Mapping):
        members = (f"{json.dumps(key)}: {to_json(item, digits)}" for key, item in value.items())
        return "{" + ", ".join(members) + "}"
    if hasattr(value, "tolist"):  # an array or a number of numpy's
        if getattr(value, "dtype", None) == "float64":  # which may have millions of entries
            return json.dumps(value.tolist(), allow_nan=False)
        value = value.tolist()
    if isinstance(value, list | tuple):
        return "[" + ", ".join(to_json(item, digits) for item in value) + "]"
    if isinstance(value, numbers.Complex) and not isinstance(value, numbers.Real):
        return to_json({"real": value.real, "imag": value.imag}, digits)
    if hasattr(value, "_mpf_"):
        return decimal_text(value, digits)
    return json.dumps(value, allow_nan=False)


def decimal_text(real: Any, digits: int | None) -> str:
    """A float in the fewest digits that read back as it, or one of mpmath's numbers in these digits."""
    if isinstance(real, float):
        return float.__repr__(real)
    import mpmath

    return str(mpmath.nstr(real, digits)).replace(".e", "e").removesuffix(".")


def command_line(context: click.Context) -> str:
    """The command that is running, quoted for this system's shell."""
    options, arguments = [], []
    for parameter in context.command.params:
        name = str(parameter.name)
        if context.get_parameter_source(name) is not click.core.ParameterSource.COMMANDLINE:
            continue
        value = context.params[name]
        if isinstance(parameter, click.Argument):
            arguments.append(value)
        elif isinstance(value, bool):
            options.append(parameter.opts[0] if value else parameter.secondary_opts[0])
        else:
            values = value if parameter.multiple else [value]
            options += [word for each in values for word in (parameter.opts[0], str(each))]
    is_like_flag = any(word.startswith("-") and word != "-" for word in arguments)
    words = [*options, "--", *arguments] if is_like_flag else [*arguments, *options]
    quote = _quote_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(map(quote, ["pcatheory", str(context.command.name), *words]))


def _quote_for_windows(word: str) -> str:
    """Its shells know only double quotation marks, inside which those are doubled."""
    return word if re.fullmatch(r"[\w./\\:-]+", word) else '"' + word.replace('"', '""') + '"'
