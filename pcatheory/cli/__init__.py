"""The command line. Results go to standard output, and remarks to standard error."""

import io
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from pcatheory._support.errors import PCAError, PCAWarning
from pcatheory.cli.exits import BAD_INPUT, exit_codes
from pcatheory.cli.output import in_flags, remark

# Each command is the function of its name in the file of its name, which is loaded only when it is needed.
_COMMANDS = [
    "tour",
    "fit",
    "compare",
    "explore",
    "theorems",
    "check",
    "audit",
    "diagnose",
    "course",
    "sheet",
    "grade",
]

# The library's messages give their advice in Python.
_FLAGS = {
    "digits=": "--digits",
    "exact.pca": "--exact",
    "numeric.pca": "without --exact",
    "pass ddof=0": "pass --ddof 0",
    "write fraction=0.9": "write --keep 0.9",
    "as in evalf(17)": "as in --digits 17",
    ": see `ties`": "",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> Any:
        if cmd_name not in _COMMANDS:
            return None
        return getattr(import_module(f"{__name__}.commands.{cmd_name}"), cmd_name)

    def main(self, *args: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows would otherwise refuse a λ
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        with exit_codes():
            return super().main(*args, **options)

    # Around these two steps, click's `main` would catch Ctrl-C and a closed pipe before ours could.

    def make_context(self, *args: Any, **options: Any) -> click.Context:
        with exit_codes():
            return super().make_context(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        with exit_codes(), warnings.catch_warnings():
            warnings.simplefilter("default", PCAWarning)
            warnings.showwarning = lambda message, *_, **__: remark(f"Warning: {in_flags(message, _FLAGS)}")
            try:
                return super().invoke(ctx)
            except PCAError as error:
                remark(f"Error: {in_flags(error, _FLAGS)}")
                ctx.exit(BAD_INPUT)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pcatheory")
def main() -> None:
    """Principal component analysis for any form, exact and numeric. Start with `pcatheory tour`."""
