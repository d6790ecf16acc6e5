"""`pcatheory explore`."""

from os.path import isfile
from pathlib import Path
from typing import Any

import click

from pcatheory._support.errors import PCAError
from pcatheory.cli.options import column_options, file_options
from pcatheory.cli.output import remark
from pcatheory.cli.output_files import check_outputs, save_bytes

# Two lengths in one unit, so that the Euclidean form is a fair place to start.
USUAL_DATA, USUAL_COLUMNS = "penguins", "flipper_length_mm,bill_length_mm"


@click.command()
@click.argument("data", default=USUAL_DATA)
@click.option("--columns", metavar="A,B", help="The two columns to show, by name or by position from 1.")
@column_options
@click.option("--output", "-o", default="explore.html", metavar="FILE", help="The default is explore.html.")
@click.option("--open", "show", is_flag=True, help="Open the page in a browser.")
@file_options
def explore(data: str, columns: str | None, output: str, show: bool, **options: Any) -> None:
    """Write a page on which you drag the form, and the axes follow.

    DATA is as for `fit`, and penguins by default. The page is one file, and works offline.
    """
    import webbrowser

    from pcatheory.cli.data import load_data
    from pcatheory.cli.inputs import plane_of

    check_outputs({"--output": output}, [data])
    if Path(output).suffix.lower() not in (".html", ".htm"):
        raise PCAError(f"--output: the name must end in .html or .htm, and {output!r} does not.")
    if columns is None and options["exclude"] is None and data == USUAL_DATA and not isfile(data):
        columns = USUAL_COLUMNS
    # The page has no --covariance, so a table that looks like one gets only a remark.
    plane = plane_of(load_data(data, columns=columns, as_samples=True, **options).table, columns)
    from pcatheory.display.explorer import explorer_page  # only now, since matplotlib is slow to load

    save_bytes({output: explorer_page(plane, data)})
    if not show:
        remark(f"Wrote {output}. Open it in a browser.")
        return
    remark(f"Wrote {output}.")
    if not webbrowser.open(Path(output).resolve().as_uri()):
        remark("No browser could be started. Open the file yourself.")
