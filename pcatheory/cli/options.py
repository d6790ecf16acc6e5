"""The flags that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeAlias

import click

from pcatheory._support.errors import PCAError
from pcatheory.cli.output import in_flags

Command: TypeAlias = Callable[..., None]

# The course's own limit for an exercise, which is repeated here because the course is slow to load.
SECONDS = 30

_SAMPLE_ADVICE = {"Leave that column out,": "Leave that column out with --drop-constant,"}
_COVARIANCE_ADVICE = {"from complete rows.": "from complete rows, or mend it with --nearest."}


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """One decorator for several options, which --help lists in this order."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _naming_flags(command: Command) -> Command:
    """The library says what is wrong with the data, and does not know of the flag that mends it."""

    @wraps(command)
    def run(**flags: Any) -> None:
        try:
            command(**flags)
        except PCAError as error:
            error.args = (in_flags(error, _COVARIANCE_ADVICE if flags["covariance"] else _SAMPLE_ADVICE),)
            raise

    return run


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0, 3600, min_open=True),
    default=SECONDS,
    metavar="SECONDS",
    help=f"The time limit for each exercise. The default is {SECONDS}.",
)
course_option = click.option(
    "--course",
    "source",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Your own course, in place of the installed one.",
)
choice_options = together(
    click.option("--chapters", multiple=True, metavar="LIST", help="Only these chapters, such as 1-3,6."),
    click.option(
        "--exercises", multiple=True, metavar="A,B", help="Only these exercises, by name or number."
    ),
)
# These reach `data.load_data` as its keywords, as do `file_options`.
column_options = together(
    click.option("--exclude", metavar="A,B,…", help="The columns to leave out, given as for --columns."),
    click.option("--drop-constant", is_flag=True, help="Leave out the columns that are constant."),
)
sample_options = together(
    click.option(
        "--columns",
        metavar="A,B,…",
        help="The columns to use, in order, by name, by position from 1, or as a range such as 2-5.",
    ),
    column_options,
    click.option(
        "--weights", metavar="W", help="Relative weights: a column's name, a file, or a list such as 1,2,1."
    ),
    click.option(
        "--covariance", is_flag=True, help="The file is the covariance S itself, or a triangle of it."
    ),
    click.option("--nearest", is_flag=True, help="Move a slightly indefinite S to the nearest covariance."),
    click.option(
        "--as-samples", is_flag=True, help="The rows are samples, though they look like a covariance."
    ),
    _naming_flags,
)
group_option = click.option(
    "--group", metavar="COLUMN", help="Color the pictures by this column, which is left out of the analysis."
)
center_option = click.option(
    "--no-center", is_flag=True, help="Take second moments about 0, not about the mean."
)
# These settle what a file leaves open. They reach the command as the reader's keywords.
file_options = together(
    click.option("--samples-in-columns", is_flag=True, help="Each column of the file is a sample."),
    click.option("--header/--no-header", default=None, help="Whether the first row holds names."),
    click.option("--decimal", type=click.Choice([".", ","]), help="The file's decimal mark."),
    click.option("--sheet", metavar="NAME", help="The workbook's sheet, by name or position."),
    click.option("--drop-missing", is_flag=True, help="Leave out the rows that have a gap."),
)
