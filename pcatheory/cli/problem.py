"""From the flags of `fit` to the problem that they state."""

from typing import Any

from pcatheory._support.table import Table
from pcatheory.cli.data import load_data, refuse_with_covariance
from pcatheory.cli.inputs import load_form
from pcatheory.cli.other import load_other
from pcatheory.cli.output import remark
from pcatheory.cli.sources import FILE_FLAGS, shared_options
from pcatheory.display.problem import Problem


def read_problem(
    apply: str | None,
    *,
    data: str,
    form: str,
    speed: str | None,
    ddof: int | None,
    no_center: bool,
    **flags: Any,
) -> tuple[Problem, Table | None]:
    """The problem, and the table of --apply."""
    covariance = flags["covariance"]
    own = flags if apply is None else shared_options(data, flags)
    if covariance:
        refuse_with_covariance({"ddof": ddof, "no_center": no_center})
    if covariance and apply is not None:
        own = own | {"drop_missing": False}
    found = load_data(data, **own)
    given, form_text = load_form(form, speed, found.table, flags)
    averaging = {"weights": found.weights, "ddof": 1 if ddof is None else ddof, "center": not no_center}
    reading = found.reading
    problem = Problem(
        data, found.table, covariance, given, form_text, averaging, reading.groups, reading.dropped
    )
    if apply is None:
        return problem, None
    if covariance:
        remark("--apply: a covariance has no mean, so the rows are measured from 0.")
    options = {name: flags[name] for name in ("exact", *FILE_FLAGS)}
    return problem, load_other(apply, found, flags["columns"], flags["exclude"], flags["group"], options)
