"""`pcatheory fit`."""

import sys
from contextlib import suppress
from dataclasses import fields
from typing import TYPE_CHECKING, Any

import click

from pcatheory._support.errors import PCAError
from pcatheory.cli.exits import WRONG
from pcatheory.cli.options import (
    center_option,
    file_options,
    group_option,
    json_option,
    sample_options,
    together,
)
from pcatheory.cli.output import command_line, remark, to_json

if TYPE_CHECKING:
    from pcatheory.cli.exports import Outputs
    from pcatheory.display.problem import Problem

PICTURES = ("scree", "scores", "biplot", "correlation-circle", "geometry", "modes")

output_options = together(
    click.option("--scores", metavar="FILE", help="Write the scores as CSV or .npy. - is standard output."),
    click.option("--reconstruction", metavar="FILE", help="Likewise, the rows projected on the kept axes."),
    click.option("--apply", metavar="OTHER", help="Write or draw the rows of this table in the frame."),
    click.option("--plot", metavar="FILE", help="Write pictures as .png, .svg or .pdf."),
    click.option("--picture", multiple=True, type=click.Choice(PICTURES), help="What --plot draws."),
    click.option("--report", metavar="FILE", help="Write a page of .html that works offline."),
)


@click.command()
@click.argument("data")
@click.option(
    "--form",
    default="euclidean",
    metavar="FORM",
    help="euclidean (the default), standardized, minkowski, a diagonal such as 1,1,0, or a matrix file.",
)
@click.option(
    "--c",
    "speed",
    metavar="SPEED",
    help="The speed of light for minkowski, in the data's units. The default is 1.",
)
@sample_options
@group_option
@center_option
@click.option("--ddof", type=click.IntRange(0), help="Divide by N − DDOF. The default is 1.")
@click.option(
    "--keep", metavar="K", help="Axes to keep: 2; or 2,1 for space and time; or a fraction, 0.9 or 90%."
)
@click.option("--exact", is_flag=True, help="Compute exactly, and verify the result.")
@click.option("--digits", type=click.IntRange(1, 1000), help="Compute and print this many digits.")
@click.option("--explain", is_flag=True, help="Print the worked solution. This implies --exact.")
@click.option(
    "--format", "style", type=click.Choice(["text", "markdown", "latex"]), help="How --explain writes."
)
@click.option("--all", "in_full", is_flag=True, help="Do not cut a wide table down to a screenful.")
@json_option
@output_options
@file_options
def fit(
    keep: str | None,
    exact: bool,
    digits: int | None,
    explain: bool,
    style: str | None,
    in_full: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Principal components of DATA: a file, - for standard input, or penguins, wind, katrina or elnino."""
    from pcatheory.cli.analysis import analyze, remark_on_units
    from pcatheory.cli.exports import Outputs
    from pcatheory.cli.inputs import read_keep
    from pcatheory.cli.problem import read_problem
    from pcatheory.cli.reports import fit as report

    context = click.get_current_context()
    outputs = Outputs(**{field.name: options.pop(field.name) for field in fields(Outputs)})
    _check_flags(outputs, explain, style, as_json, options["data"])
    outputs.check([options[name] for name in ("data", "form", "weights")], not options["covariance"], digits)
    kept = None if keep is None else read_keep(keep)
    problem, other = read_problem(outputs.apply, exact=exact or explain or digits is not None, **options)

    explanation = _explain(problem, style, as_json) if explain else None
    analysis = analyze(problem, kept, exact, digits, explanation)
    if context.get_parameter_source("form") is click.core.ParameterSource.DEFAULT:
        with suppress(PCAError):  # an exact variance may be past the range of floats
            remark_on_units(analysis)
    if not analysis.has_failed:
        outputs.write(analysis, other, command_line(context))

    if as_json:
        click.echo(to_json(report.record(analysis, style), digits))
    elif not outputs.takes_stdout:
        click.echo(report.text(analysis, style, in_full))
    if analysis.has_failed:
        remark("The result failed its own verification, and nothing was saved.")
        sys.exit(WRONG)


def _check_flags(outputs: "Outputs", explain: bool, style: str | None, as_json: bool, data: str) -> None:
    if style and not explain:
        raise PCAError("--format says how --explain writes. Add --explain.")
    if outputs.takes_stdout and (as_json or explain):
        raise PCAError("--json and --explain print to standard output too. Give the table a file.")
    if data == outputs.apply == "-":
        raise PCAError("standard input can hold only one of DATA and --apply.")


def _explain(problem: "Problem", style: str | None, as_json: bool) -> Any:
    """Without an eigenbasis, the explanation of that is all there is to print."""
    from pcatheory.cli.reports.fit import table_record, worked_solution
    from pcatheory.explanation import explain

    explanation = explain(problem.data, problem.form, **problem.averaging)
    if explanation.frame is None:
        worked = worked_solution(explanation, style)
        click.echo(to_json(table_record(problem) | {"explanation": worked}) if as_json else worked)
        raise PCAError("these data have no eigenbasis for this form, as the explanation shows.")
    return explanation
