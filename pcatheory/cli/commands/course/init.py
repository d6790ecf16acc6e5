"""`pcatheory course init`."""

from pathlib import Path

import click

from pcatheory._support.errors import PCAError
from pcatheory.cli.exits import ctrl_c_spares_workers
from pcatheory.cli.options import choice_options, course_option, json_option, timeout_option
from pcatheory.cli.output import echo, remark, to_json
from pcatheory.cli.output_files import save_new
from pcatheory.cli.reports.written import written_record, written_text
from pcatheory.reading.quotes import quote


@click.command()
@click.argument("directory", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.argument("more", nargs=-1, metavar="")
@course_option
@choice_options
@click.option("--notebooks", is_flag=True, help="Also write a notebook for each chapter.")
@timeout_option
@json_option
def init(
    directory: Path,
    more: tuple[str, ...],
    source: Path | None,
    chapters: tuple[str, ...],
    exercises: tuple[str, ...],
    notebooks: bool,
    timeout: float,
    as_json: bool,
) -> None:
    """Lay out a course in DIR, for students. A file that is already there is never overwritten."""
    from pcatheory.course.assignment import assigned, open_course
    from pcatheory.course.authoring import handout, notebook
    from pcatheory.course.folder import RECORD

    if more and not (chapters or exercises):
        raise PCAError(f"{quote(more[0])} is one word too many. Put a name with spaces in quotation marks.")
    course = open_course(source)
    # PowerShell turns the list 1,2 into two words.
    chosen = (
        course.chosen([*chapters, *more], exercises) if chapters else course.chosen((), [*exercises, *more])
    )
    handout.check_destination(course, directory)
    with ctrl_c_spares_workers():
        rubrics = assigned(course, chosen, timeout).rubrics
    files = handout.handout(course, rubrics, directory)
    if notebooks:
        files |= notebook.notebooks(course, rubrics, directory)
    written = save_new(files)
    if source:
        for text in handout.remarks(course, rubrics):
            remark(text)
        for path in (path for path in files if path not in written and path.name != RECORD):
            if path.is_file() and path.read_bytes() != files[path]:
                remark(f"{path} was kept, and differs from the course's. To renew it, delete it first.")
    if as_json:
        click.echo(to_json(written_record(files, written)))
        return
    echo(written_text(files, written))
    if source:
        echo(f"Give students the folder {directory}. In it, they run: pcatheory course check")
    else:
        echo(f"Read {directory / 'README.md'}. Then, in that folder, run: pcatheory course check")
