"""`pcatheory audit`: check someone's PCA against exact answers."""

import cmath
import os
import re
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import click

from pcatheory._support.errors import PCAError
from pcatheory.cli.exits import WRONG, ctrl_c_spares_workers
from pcatheory.cli.options import json_option
from pcatheory.cli.output import in_flags, remark, to_json
from pcatheory.cli.output_files import WriteError, check_outputs, check_unlocked, save_bytes

# The diagnosis gives its advice in Python.
_FLAGS = {
    "ddof=": "--ddof ",
    "standardize=True": "--standardize",
    'standardize="population"': "--standardize population",
    'standardize="sample"': "--standardize sample",
    "accuracy=True": "--accuracy",
    'samples="rows"': "--samples rows",
    "`forms`": "--forms",
    "`count`": "--count",
    "`returns`": "--returns",
    "`tables`": "--table",
    "`dtype`": "--dtype",
}
_LAYOUT = click.Choice(["rows", "columns"])
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("target", metavar="[FILE.py:NAME]", required=False)
@click.option("--command", metavar='"PROGRAM …"', help="Audit a program that reads CSV and prints JSON.")
@click.option(
    "--forms", type=click.Choice(["definite", "indefinite", "any"]), help="Call it as f(rows, form)."
)
@click.option(
    "--ddof", type=click.IntRange(0, 1), default=1, help="It divides by N less this. The default is 1."
)
@click.option(
    "--accuracy", is_flag=True, help="Add tables that strain floats, and ask for an SVD's accuracy."
)
@click.option("--rtol", type=float, help="The error allowed, over the largest eigenvalue.")
@click.option(
    "--dtype",
    type=click.Choice(["float64", "float32", "complex128", "complex64"]),
    default="float64",
    help="The type of the rows and the form.",
)
@click.option("--shapes", metavar="10x3,4x6", help="Use only tables of these rows by columns.")
@click.option("--seed", type=click.IntRange(0), default=0, help="Another seed gives other tables.")
@click.option(
    "--standardize",
    type=click.Choice(["correlation", "population", "sample"]),
    is_flag=False,
    flag_value="correlation",
    help="It standardizes the columns; by deviations that divide by N for `population`, N − 1 for `sample`.",
)
@click.option(
    "--timeout",
    type=float,
    default=10,
    metavar="SECONDS",
    help="When a table counts as a hang. The default is 10.",
)
@click.option("--known", multiple=True, metavar="NAME", help="Accept this finding. It can be repeated.")
@click.option(
    "--table", "tables", multiple=True, metavar="DATA", help="Try this table too. It can be repeated."
)
@click.option("--samples", type=_LAYOUT, help="How it takes the samples. The default is to find out.")
@click.option("--axes", type=_LAYOUT, help="How it gives the axes. The default is to find out.")
@click.option("--count", metavar="NAME", help="Its parameter for the number of axes, or `none`.")
@click.option("--returns", metavar="ROLES", help="What it returns, as in axes,_,scores or axes=W,scores=T.")
@click.option("--export", type=_FILE, help="Write the cases as a test file for pytest.")
@click.option("--export-json", type=_FILE, help="Write the tables and answers as JSON. No PCA need be named.")
@json_option
def audit(
    target: str | None,
    command: str | None,
    timeout: float,
    known: tuple[str, ...],
    tables: tuple[str, ...],
    export: Path | None,
    export_json: Path | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Check a PCA against exact answers, and say why it is wrong. Exit 1 on findings.

    FILE.py:NAME, or MODULE:NAME, is a function, a class or an estimator. The audit finds out how to call it
    and how to read its answer. That code is run, in a process of its own.
    """
    from pcatheory._support.progress import progress_bar
    from pcatheory.cli.inputs import load_table
    from pcatheory.testing.auditor import Auditor
    from pcatheory.testing.calling.command import Program
    from pcatheory.testing.calling.isolation import Isolated, Location
    from pcatheory.testing.exports import portable, python
    from pcatheory.testing.findings.known import accepting, read_known
    from pcatheory.testing.problems.own import own_problems

    if not 0 < timeout <= 86_400:
        raise PCAError(f"--timeout must be above 0 and at most 86400 seconds, not {timeout:g}.")
    is_named = target is not None or command is not None
    if (target is not None and command is not None) or not (is_named or (export_json and not export)):
        raise PCAError("name one PCA: either as FILE.py:NAME, or with --command.")
    with _advice_in_flags():
        options, overrides = _read_options(given, command is not None)
        own = own_problems([load_table(source) for source in tables], options)
        accepted, location = read_known(known), Location.of(target) if target is not None else None
    check_outputs(
        {flag: str(path) for flag, path in (("--export", export), ("--export-json", export_json)) if path},
        tables,
    )
    code = location.file if location else None
    _require_free("--export", export, code, python.MARK)
    _require_free("--export-json", export_json, code, portable.MARK)
    if export_json:
        record = portable.cases_record(options, own)
        _write("--export-json", export_json, to_json(_plain(record)) + "\n", len(record["cases"]))
    if not is_named:
        return
    with _advice_in_flags(), ctrl_c_spares_workers(), progress_bar("Auditing") as show:
        runner = Isolated(location, timeout) if location else Program(command or "", timeout)
        with closing(runner):
            source: Any = location or runner
            named = python.Target(
                location.name if location else str(command), source.binding(), timeout, not location
            )
            auditor = Auditor(runner, options, overrides, own, named)
            report = _with_flags(accepting(auditor.report(show), accepted))
    summary = {"passed": report.passed, "verdict": report.verdict}
    click.echo(to_json(summary | _plain(report)) if as_json else repr(report))
    if export:
        named = replace(named, binding=source.binding(export.resolve().parent))
        is_settled = not any(finding.is_convention for finding in report.findings)
        _write("--export", export, *auditor.test_file(named, allows_conventions=is_settled))
        if auditor.reading.is_assumed:
            remark("No answer could be read, so the tests guess where it is. Export again once it gives one.")
    if not report.passed:
        sys.exit(WRONG)


@contextmanager
def _advice_in_flags() -> Iterator[None]:
    try:
        yield
    except PCAError as error:
        raise PCAError(in_flags(error, _FLAGS)) from None


def _with_flags(report: Any) -> Any:
    def reworded(findings: Any) -> tuple[Any, ...]:
        return tuple(replace(each, cause=each.cause and in_flags(each.cause, _FLAGS)) for each in findings)

    notes = tuple(in_flags(note, _FLAGS) for note in report.notes)
    return replace(report, findings=reworded(report.findings), known=reworded(report.known), notes=notes)


def _read_options(given: dict[str, Any], is_program: bool) -> tuple[Any, Any]:
    from pcatheory.testing.options import Options, Overrides

    samples, axes, count, returns = (given.pop(name) for name in ("samples", "axes", "count", "returns"))
    given["standardize"] = {None: False, "correlation": True}.get(given["standardize"], given["standardize"])
    given["shapes"] = _read_shapes(given["shapes"])
    options = Options(**given)
    if is_program and (options.forms or options.is_complex or count or returns):
        raise PCAError(
            "--command sends one real table, so it takes no --forms, --count, --returns or complex --dtype."
        )
    samples = samples or ("rows" if is_program else None)
    return options, Overrides(samples, axes, False if count == "none" else count, _read_returns(returns))


def _read_returns(text: str | None) -> Any:
    words = [word.strip() for word in (text or "").split(",")]
    if all("=" in word for word in words):
        return {role.strip(): place.strip() for role, _, place in (word.partition("=") for word in words)}
    return [None if word == "_" else word for word in words] if len(words) > 1 else text


def _read_shapes(text: str | None) -> list[tuple[int, ...]] | None:
    if text is None:
        return None
    pairs = [re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", part) for part in text.split(",")]
    if not all(pairs):
        raise PCAError(f"--shapes: {text!r} is not a list of rows by columns, such as 10x3,4x6.")
    return [tuple(map(int, pair.groups())) for pair in pairs if pair]


def _require_free(flag: str, path: Path | None, source: Path | None, mark: str) -> None:
    """Only an earlier export is replaced, and never the code under audit."""
    try:
        if not path or not os.path.lexists(path):
            return
        is_source = source is not None and source.exists() and path.samefile(source)
        if path.is_file() and not is_source:
            with path.open("rb") as file:
                start = file.read(len(mark) + 20)
            if not start or mark.encode() in start:
                return
    except OSError as error:
        raise PCAError(f"{flag}: {str(path)!r} cannot be used: {error.strerror}.") from None
    raise PCAError(f"{flag}: {str(path)!r} exists and is not an earlier export. Choose another name.")


def _write(flag: str, path: Path, text: str, cases: int) -> None:
    try:
        check_unlocked(str(path))
        save_bytes({path: text.encode()})
    except WriteError as error:
        raise PCAError(f"{flag}: {str(path)!r} cannot be written: {error.reason}.") from None
    remark(f"Wrote {cases} cases to {path}.")


def _plain(value: Any) -> Any:
    """JSON has no NaN and no infinity, so they become null."""
    if hasattr(value, "__dataclass_fields__"):
        names = [field.name for field in fields(value)] + ["name"] * hasattr(value, "name")
        return {name: _plain(getattr(value, name)) for name in names}
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):  # an array or a number of numpy's
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [*map(_plain, value)]
    return None if isinstance(value, float | complex) and not cmath.isfinite(value) else value
