"""`pcatheory theorems`. All the evidence is computed as it runs."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from pcatheory._support.errors import PCAError
from pcatheory.cli.exits import WRONG
from pcatheory.cli.output import remark, to_json


@click.command()
@click.argument("name", required=False)
@click.option("--proof", is_flag=True, help="Print only NAME's derivation, which `pcatheory check` accepts.")
@click.option("--json", "as_json", is_flag=True, help="Print the statements and their evidence as JSON.")
def theorems(name: str | None, proof: bool, as_json: bool) -> None:
    """Check the catalog of theorems, or show one with its proof.

    Without NAME, list every statement, true and false, with the kinds of evidence computed for it.
    Exits 1 if any evidence disagrees with the catalog.
    """
    from pcatheory._support.progress import progress_bar
    from pcatheory.cli.reports import theorems as report
    from pcatheory.theorems import get, names

    if proof and not as_json:  # the JSON always has the derivations
        click.echo(_derivation(name), nl=False)
        return
    chosen = [get(each) for each in names()] if name is None else [get(name)]
    gathered = {}
    with progress_bar("Computing the evidence") as show, _no_garbage_collection():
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
            "\nAll the computed evidence agrees. For a statement, its proof, and exactly what the program "
            "proved of it,\nrun pcatheory theorems NAME. Add --proof for the derivation that was checked."
        )


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Proofs make millions of small objects, and looking for cycles among them takes a tenth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # or else they would all be searched now, and again at exit
        if was_enabled:
            gc.enable()


def _derivation(name: str | None) -> str:
    from pcatheory.theorems import get, names

    advice = f"These have one: {', '.join(each for each in names() if get(each).derivation)}."
    if name is None:
        raise PCAError(f"--proof prints the derivation of one statement, so it needs a NAME. {advice}")
    theorem = get(name)
    if theorem.derivation:
        return theorem.derivation
    if theorem.holds:
        raise PCAError(
            f"{theorem.name} has no derivation. For its proof in prose, leave out --proof. {advice}"
        )
    raise PCAError(
        f"{theorem.name} is false, so it has no proof. For its counterexample, leave out --proof. "
        f"The true statement is {theorem.replacement}."
    )
