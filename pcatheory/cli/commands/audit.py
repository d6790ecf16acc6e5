"""`pcatheory audit`: check someone's PCA against exact answers."""

import cmath
import os
import re
import sys
from contextlib import closing
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import click

from pcatheory._support.errors import PCAError
from pcatheory.cli.exits import WRONG, ctrl_c_spares_workers
from pcatheory.cli.options import json_option
from pcatheory.cli.output import in_flags, remark, to_json
from pcatheory.cli.output_files import WriteError, check_unlocked, save_bytes

# The diagnosis gives its advice in Python.
_FLAGS = {
    "ddof=": "--ddof ",
    "standardize=True": "--standardize",
    'standardize="population"': "--standardize population",
    "`forms`": "--forms",
}


@click.command()
@click.argument("target", metavar="MODULE:NAME")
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
    type=click.Choice(["correlation", "population"]),
    is_flag=False,
    flag_value="correlation",
    help="It standardizes the columns; with `population`, by deviations that divide by N.",
)
@click.option(
    "--timeout",
    type=float,
    default=10,
    metavar="SECONDS",
    help="When a table counts as a hang. The default is 10.",
)
@click.option(
    "--export", type=click.Path(dir_okay=False, path_type=Path), help="Write the cases as a test file."
)
@json_option
def audit(target: str, timeout: float, export: Path | None, as_json: bool, **given: Any) -> None:
    """Check a PCA against exact answers, and say why it is wrong. Exit 1 on findings.

    MODULE:NAME, or FILE.py:NAME, is a function f(rows) that returns eigenvalues and axes in columns, or an
    estimator in scikit-learn's style. That code is run, in a process of its own.
    """
    from pcatheory.testing import exported_tests
    from pcatheory.testing.auditor import Auditor
    from pcatheory.testing.isolation import Isolated, Target
    from pcatheory.testing.options import Options

    if not 0 < timeout <= 86_400:
        raise PCAError(f"--timeout must be above 0 and at most 86400 seconds, not {timeout:g}.")
    given["standardize"] = {None: False, "correlation": True}.get(given["standardize"], given["standardize"])
    given["shapes"] = _read_shapes(given["shapes"])
    options = Options(**given)
    found = Target.of(target)
    if export:
        _require_free(export, found.file, exported_tests.MARK)
    try:
        with ctrl_c_spares_workers(), closing(Isolated(found, options, timeout)) as isolated:
            auditor = Auditor(isolated.examine, options, isolated.subject, found.binding(), timeout)
            report = auditor.report()
    except PCAError as error:
        raise PCAError(in_flags(error, _FLAGS)) from None
    findings = [
        replace(finding, cause=finding.cause and in_flags(finding.cause, _FLAGS))
        for finding in report.findings
    ]
    report = replace(report, findings=tuple(findings))
    click.echo(to_json({"passed": report.passed} | _plain(report)) if as_json else repr(report))
    if export:
        cases = auditor.cases()
        _write(export, exported_tests.exported_file(found.binding(export.resolve().parent), cases, timeout))
        remark(f"Wrote {len(cases)} cases to {export}.")
    if not report.passed:
        sys.exit(WRONG)


def _read_shapes(text: str | None) -> list[tuple[int, ...]] | None:
    if text is None:
        return None
    pairs = [re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", part) for part in text.split(",")]
    if not all(pairs):
        raise PCAError(f"--shapes: {text!r} is not a list of rows by columns, such as 10x3,4x6.")
    return [tuple(map(int, pair.groups())) for pair in pairs if pair]


def _require_free(path: Path, source: Path | None, mark: str) -> None:
    """Only an earlier export is replaced, and never the code under audit."""
    try:
        if not path.resolve().parent.is_dir():
            raise PCAError(f"--export: there is no folder {str(path.parent)!r}.")
        if not os.path.lexists(path):
            return
        is_source = source is not None and source.exists() and path.samefile(source)
        if path.is_file() and not is_source:
            with path.open("rb") as file:
                if file.read(len(mark)) in (b"", mark.encode()):
                    return
    except OSError as error:
        raise PCAError(f"--export: {str(path)!r} cannot be used: {error.strerror}.") from None
    raise PCAError(f"--export: {str(path)!r} exists and is not an earlier export. Choose another name.")


def _write(path: Path, text: str) -> None:
    try:
        check_unlocked(str(path))
        save_bytes({path: text.encode()})
    except WriteError as error:
        raise PCAError(f"--export: {str(path)!r} cannot be written: {error.reason}.") from None


def _plain(value: Any) -> Any:
    """JSON has no NaN and no infinity, so they become null."""
    if hasattr(value, "__dataclass_fields__"):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):  # an array or a number of numpy's
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [*map(_plain, value)]
    return None if isinstance(value, float | complex) and not cmath.isfinite(value) else value
