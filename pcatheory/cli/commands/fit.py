"""`pcatheory fit`."""

import sys
import warnings
from contextlib import suppress
from dataclasses import fields
from typing import Any

import click
import numpy as np

from pcatheory import numeric
from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory._support.text import printable
from pcatheory.cli import inputs
from pcatheory.cli.exports import Outputs, output_options
from pcatheory.cli.output import WRONG, command_line, json_option, reading_bar, remark, to_json
from pcatheory.cli.records import fit_record, table_record
from pcatheory.core.frame import deviations
from pcatheory.display.analysis import SPARE_DIGITS, Analysis, Problem
from pcatheory.reading.quotes import quote

LOPSIDED = 20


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
@inputs.sample_options
@inputs.center_option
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
@json_option
@output_options
@inputs.file_options
def fit(
    keep: str | None,
    exact: bool,
    digits: int | None,
    explain: bool,
    style: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Principal components of DATA: a file, - for standard input, or penguins, wind, katrina or elnino."""
    outputs = Outputs(**{field.name: options.pop(field.name) for field in fields(Outputs)})
    _check_flags(outputs, explain, style, as_json, options["data"])
    outputs.check([options[name] for name in ("data", "form", "weights")], not options["covariance"], digits)
    kept = None if keep is None else inputs.read_keep(keep)
    problem, other = _read(outputs.apply, exact=exact or explain or digits is not None, **options)
    explanation = _explain(problem, style, as_json) if explain else None
    analysis = _analyze(problem, kept, exact, digits, explanation)
    if click.get_current_context().get_parameter_source("form") is click.core.ParameterSource.DEFAULT:
        with suppress(PCAError):  # an exact variance may be past the range of floats
            _remark_on_units(analysis)
    if not analysis.has_failed:
        outputs.write(analysis, other, command_line(click.get_current_context()))
    worked = explanation and _written(explanation, style)
    if as_json:
        click.echo(to_json(fit_record(analysis) | ({"explanation": worked} if explain else {}), digits))
    elif style in ("markdown", "latex"):
        click.echo(worked)
    elif not outputs.takes_stdout:
        click.echo(f"{worked}\n\n" * explain + _text(analysis))
    if analysis.has_failed:
        remark("The result failed its own verification, and nothing was saved.")
        sys.exit(WRONG)


def _check_flags(outputs: Outputs, explain: bool, style: str | None, as_json: bool, data: str) -> None:
    if style and not explain:
        raise PCAError("--format says how --explain writes. Add --explain.")
    if outputs.takes_stdout and (as_json or explain):
        raise PCAError("--json and --explain print to standard output too. Give the table a file.")
    if data == outputs.apply == "-":
        raise PCAError("standard input can hold only one of DATA and --apply.")


def _read(
    apply: str | None,
    *,
    data: str,
    form: str,
    speed: str | None,
    columns: str | None,
    weights: str | None,
    ddof: int | None,
    no_center: bool,
    covariance: bool,
    **options: Any,
) -> tuple[Problem, Table | None]:
    """The problem, and the table of --apply."""
    own = options if apply is None else inputs.shared_options(data, options)
    if covariance and apply is not None:
        own = own | {"drop_missing": False}
    if covariance and (columns or weights or ddof is not None or no_center or own["drop_missing"]):
        raise PCAError(
            "--columns, --weights, --ddof, --no-center and --drop-missing need samples, not --covariance."
        )
    table, row_weights = inputs.load_weighted(data, columns, weights, **own)
    given, form_text = inputs.load_form(form, speed, table, options)
    averaging = {"weights": row_weights, "ddof": 1 if ddof is None else ddof, "center": not no_center}
    if covariance and apply is not None:
        remark("--apply: a covariance has no mean, so the rows are measured from 0.")
    other = None if apply is None else inputs.load_other(apply, table, columns, options)
    return Problem(data, table, covariance, given, form_text, averaging), other


def _explain(problem: Problem, style: str | None, as_json: bool) -> Any:
    """Without an eigenbasis, the explanation of that is all there is to print."""
    from pcatheory.explanation import explain  # only now, since sympy is slow to load

    explanation = explain(problem.data, problem.form, **problem.averaging)
    if explanation.frame is None:
        worked = _written(explanation, style)
        click.echo(to_json(table_record(problem) | {"explanation": worked}) if as_json else worked)
        raise PCAError("these data have no eigenbasis for this form, as the explanation shows.")
    return explanation


def _written(explanation: Any, style: str | None) -> str:
    return str(getattr(explanation, style or "text")()).rstrip()


def _analyze(
    problem: Problem, kept: dict[str, Any] | None, exactly: bool, digits: int | None, explanation: Any
) -> Analysis:
    """Warnings are passed on, and also noted, so that a report cannot be handed in without them."""
    with warnings.catch_warnings(record=True) as caught, reading_bar():
        frame = (
            explanation.frame if explanation else _solve(problem, exactly, digits and digits + SPARE_DIGITS)
        )
        frame = frame if kept is None else frame.keep(**kept)
    for warning in caught:
        warnings.warn(warning.message, stacklevel=1)
    certificate = frame.verify() if exactly or explanation else None
    return Analysis(problem, frame, digits, tuple(str(w.message) for w in caught), certificate, explanation)


def _solve(problem: Problem, exactly: bool, digits: int | None) -> Any:
    if not exactly:
        return numeric.pca(problem.data, problem.form, **problem.averaging, digits=digits)
    from pcatheory import exact  # only now, since sympy is slow to load

    return exact.pca(problem.data, problem.form, **problem.averaging)


def _remark_on_units(analysis: Analysis) -> None:
    """Nobody chose the form, and one column's unit may have decided the answer."""
    spreads = abs(deviations(analysis.rounded))
    others = np.delete(spreads, spreads.argmax())
    if others.any() and LOPSIDED**2 * ((others / spreads.max()) ** 2).sum() < 1:
        name = analysis.rounded._names[spreads.argmax()]
        remark(
            f"{quote(name)} spreads over {LOPSIDED} times as far as the other columns together, so the first "
            "axis is nearly that column. If its unit is to blame, try --form standardized."
        )


def _text(analysis: Analysis) -> str:
    heading = [f"Data: {analysis.problem.data_text}", f"Form: {analysis.problem.form_text}"]
    return "\n".join(filter(None, [*map(printable, heading), analysis.summary().text(), analysis.verdict]))
