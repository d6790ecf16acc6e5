"""`pcatheory tour`."""

import click

from pcatheory.cli.options import json_option
from pcatheory.cli.output import to_json


@click.command()
@json_option
def tour(as_json: bool) -> None:
    """Real data under many forms, in both layers, in two screens."""
    from pcatheory.cli.reports import tour as report

    stops = report.stops()
    if as_json:
        click.echo(to_json({"stops": [stop._asdict() for stop in stops]}))
        return
    click.echo("A covariance S has no axes of its own. PCA needs a form G too, and diagonalizes C = SG.")
    for number, stop in enumerate(stops, 1):
        click.secho(f"\n{number}. {stop.title}", bold=True)
        click.echo(stop.body())
    click.echo(
        "\nNext: pcatheory fit penguins --form standardized, or pcatheory fit --help for your own file."
    )
