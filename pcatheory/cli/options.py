"""The flags that several commands share."""

from collections.abc import Callable
from typing import TypeAlias

import click

Command: TypeAlias = Callable[..., None]

# The course's own limit for an exercise, which is repeated here because the course is slow to load.
SECONDS = 30


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """One decorator for several options, which --help lists in this order."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0, 3600, min_open=True),
    default=SECONDS,
    metavar="SECONDS",
    help=f"The time limit for each exercise. The default is {SECONDS}.",
)
# What `inputs.load_weighted` makes samples of.
sample_options = together(
    click.option(
        "--columns", metavar="A,B,…", help="The columns to use, in order, by name or position from 1."
    ),
    click.option(
        "--weights", metavar="W", help="Relative weights: a column's name, a file, or a list such as 1,2,1."
    ),
    click.option("--covariance", is_flag=True, help="The file is the covariance S itself."),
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
