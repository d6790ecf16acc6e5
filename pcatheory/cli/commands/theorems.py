"""`pcatheory theorems`. All the evidence is computed as it runs."""

from typing import TYPE_CHECKING, Any

import click

from pcatheory._support.progress import progress_bar
from pcatheory.cli.output import WRONG, remark, to_json

if TYPE_CHECKING:
    from pcatheory.theorems import Evidence, Theorem

Gathered = dict["Theorem", tuple["Evidence", ...]]


@click.command()
@click.argument("name", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print the statements and their evidence as JSON.")
def theorems(name: str | None, as_json: bool) -> None:
    """Check the catalog of theorems, or show one with its proof.

    Without NAME, list every statement, true and false, with the kinds of evidence computed for it.
    Exits 1 if any evidence disagrees with the catalog.
    """
    gathered = _gather(name)
    if as_json:
        click.echo(to_json([_record(theorem, evidence) for theorem, evidence in gathered.items()]))
    else:
        click.echo(_listing(gathered) if name is None else _page(gathered))
    if wrong := [theorem.name for theorem, evidence in gathered.items() if _disagrees(evidence)]:
        remark(f"The evidence disagrees with the catalog on {', '.join(wrong)}. That is a bug in pcatheory.")
        raise SystemExit(WRONG)
    if name is None and not as_json:
        remark(
            "\nAll the computed evidence agrees. For a statement and its proof, run pcatheory theorems NAME."
        )


def _gather(name: str | None) -> Gathered:
    from pcatheory.theorems import get, names

    chosen, gathered = [*map(get, names() if name is None else [name])], {}
    with progress_bar("Computing the evidence") as show:
        for done, theorem in enumerate(chosen):
            show(done, len(chosen))
            gathered[theorem] = theorem.evidence()
    return gathered


def _disagrees(evidence: tuple["Evidence", ...]) -> bool:
    return any(piece.agrees is False for piece in evidence)


def _record(theorem: "Theorem", evidence: tuple["Evidence", ...]) -> dict[str, Any]:
    keys = ("name", "holds", "statement", "hypotheses", "proof", "replacement")
    return {**{key: getattr(theorem, key) for key in keys}, "evidence": [*map(vars, evidence)]}


def _listing(gathered: Gathered) -> str:
    from pcatheory.theorems.results import coverage

    rows = [("statement", "is", "evidence, and the dimensions n that it covers")]
    for theorem, evidence in gathered.items():
        summary = "DISAGREES: " * _disagrees(evidence) + coverage(evidence)
        instead = f"; see {theorem.replacement}" * (not theorem.holds)
        rows.append((theorem.name, str(theorem.holds).lower(), summary + instead))
    width = max(len(name) for name, _, _ in rows)
    return "\n".join(f"{name:{width}}  {truth:5}  {summary}" for name, truth, summary in rows)


def _page(gathered: Gathered) -> str:
    from pcatheory.theorems.catalog import notation
    from pcatheory.theorems.theorem import fill

    [(theorem, evidence)] = gathered.items()
    notes = map(fill, f"Notation. {notation()}".split("\n\n"))
    return "\n\n".join([repr(theorem), "Evidence, computed just now:", *map(repr, evidence), *notes])
