"""`pcatheory explore`."""

import webbrowser
from dataclasses import replace
from os.path import isfile
from pathlib import Path
from typing import Any

import click
import numpy as np

from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.cli import inputs
from pcatheory.cli.output import remark
from pcatheory.cli.output_files import check_outputs, save
from pcatheory.reading.tables import select

# Two lengths in one unit, so that the Euclidean form is a fair place to start.
USUAL_DATA, USUAL_COLUMNS = "penguins", "flipper_length_mm,bill_length_mm"


@click.command()
@click.argument("data", default=USUAL_DATA)
@click.option("--columns", metavar="A,B", help="The two columns to show, by name or by position from 1.")
@click.option("--output", "-o", default="explore.html", metavar="FILE", help="The default is explore.html.")
@click.option("--open", "show", is_flag=True, help="Open the page in a browser.")
@inputs.file_options
def explore(data: str, columns: str | None, output: str, show: bool, **options: Any) -> None:
    """Write a page on which you drag the form, and the axes follow.

    DATA is as for `fit`, and penguins by default. The page is one file, and works offline.
    """
    check_outputs({"--output": output}, [data])
    if Path(output).suffix.lower() not in (".html", ".htm"):
        raise PCAError(f"--output: the name must end in .html or .htm, and {output!r} does not.")
    if columns is None and data == USUAL_DATA and not isfile(data):
        columns = USUAL_COLUMNS
    table = _plane(inputs.load_data(data, inputs.split_columns(columns), exact=False, **options), columns)
    from pcatheory.display.explorer import explorer_page  # only now, since matplotlib is slow to load

    page = explorer_page(table, data)
    save({output: lambda stream: stream.write(page)})
    remark(f"Wrote {output}." + " Open it in a browser." * (not show))
    if show and not webbrowser.open(Path(output).resolve().as_uri()):
        remark("No browser could be started. Open the file yourself.")


def _plane(table: Table, columns: str | None) -> Table:
    """Two real columns, or the two parts of a complex one."""
    is_complex, width = np.iscomplexobj(table.values), table.values.shape[1]
    wanted = 1 if is_complex else 2
    if width < wanted or (columns and width > wanted):
        raise PCAError(f"the page shows two real columns or one complex column, and there are {width}.")
    if width > wanted:
        table = select(table, table.columns[:wanted] or range(1, wanted + 1))
        remark(
            f"Showing the first {'column' if is_complex else 'two columns'}. Choose others with --columns."
        )
    if not is_complex:
        return table
    names = tuple(f"{part} {table.columns[0] if table.columns else 'z'}" for part in ("Re", "Im"))
    return replace(table, values=np.hstack([table.values.real, table.values.imag]), columns=names)
