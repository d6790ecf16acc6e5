"""`pcatheory theorems`. All the evidence is computed as it runs."""

import sys

import click

from pcatheory.cli.exits import WRONG
from pcatheory.cli.output import remark, to_json


@click.command()
@click.argument("name", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print the statements and their evidence as JSON.")
def theorems(name: str | None, as_json: bool) -> None:
    """Check the catalog of theorems, or show one with its proof.

    Without NAME, list every statement, true and false, with the kinds of evidence computed for it.
    Exits 1 if any evidence disagrees with the catalog.
    """
    from pcatheory._support.progress import progress_bar
    from pcatheory.cli.reports import theorems as report
    from pcatheory.theorems import get, names

    chosen = [get(each) for each in names()] if name is None else [get(name)]
    gathered = {}
    with progress_bar("Computing the evidence") as show:
        for done, theorem in enumerate(chosen):
            show(done, len(chosen))
            gathered[theorem] = theorem.evidence()

    if as_json:
        click.echo(to_json([report.record(theorem, evidence) for theorem, evidence in gathered.items()]))
    elif name is None:
        click.echo(report.listing(gathered))
    else:
        [(theorem, evidence)] = gathered.items()
        click.echo(report.page(theorem, evidence))
    if wrong := [theorem.name for theorem, evidence in gathered.items() if report.disagrees(evidence)]:
        remark(f"The evidence disagrees with the catalog on {', '.join(wrong)}. That is a bug in pcatheory.")
        sys.exit(WRONG)
    if name is None and not as_json:
        remark(
            "\nAll the computed evidence agrees. For a statement and its proof, run pcatheory theorems NAME."
        )
