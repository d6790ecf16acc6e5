"""What `fit` writes besides its table: scores, reconstructions, pictures and the report."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pcatheory._support.errors import PCAError
from pcatheory._support.table import Table
from pcatheory.cli.output import remark
from pcatheory.cli.output_files import Writer, check_outputs, save
from pcatheory.cli.tables import ComputedTable
from pcatheory.display.analysis import Analysis
from pcatheory.display.plots.selection import has_complex

SUFFIXES = {
    "--scores": (".csv", ".npy", ".txt", ""),
    "--reconstruction": (".csv", ".npy", ".txt", ""),
    "--plot": (".png", ".svg", ".pdf"),
    "--report": (".html", ".htm"),
}


@dataclass(frozen=True)
class Outputs:
    """The values of the flags that name these files."""

    scores: str | None
    reconstruction: str | None
    apply: str | None
    plot: str | None
    picture: tuple[str, ...]
    report: str | None

    @property
    def paths(self) -> dict[str, str]:
        given = zip(SUFFIXES, (self.scores, self.reconstruction, self.plot, self.report), strict=True)
        return {flag: path for flag, path in given if path is not None}

    @property
    def takes_stdout(self) -> bool:
        return "-" in self.paths.values()

    def check(self, inputs: Iterable[str | None], has_samples: bool, digits: int | None) -> None:
        """Everything that can be known before the data are read."""
        if self.scores == self.reconstruction == "-":
            raise PCAError("only one of --scores and --reconstruction can go to standard output.")
        check_outputs({flag: path for flag, path in self.paths.items() if path != "-"}, [*inputs, self.apply])
        for flag, path in self.paths.items():
            if _suffix(path) not in SUFFIXES[flag]:
                endings = " or ".join(filter(None, SUFFIXES[flag]))
                raise PCAError(f"{flag}: the name must end in {endings}, and {path!r} does not.")
            if digits and _suffix(path) == ".npy":
                raise PCAError(f"{flag}: a .npy file holds float64, which would lose --digits. Write a .csv.")
        if self.apply is not None and not self.paths:
            raise PCAError("--apply needs somewhere to write: add --scores FILE, or --scores - to see them.")
        if self.picture and not self.plot:
            raise PCAError("--picture chooses what --plot draws. Add --plot FILE.")
        if (self.scores or self.reconstruction) and not (has_samples or self.apply):
            raise PCAError("a covariance has no rows to score or reconstruct. Give some with --apply.")

    def write(self, analysis: Analysis, other: Table | None, command: str) -> None:
        writers = self._writers(analysis, other, command)
        to_stdout = writers.pop("-", None)
        save(writers)
        for path in writers:
            remark(f"Wrote {path}.")
        if to_stdout:
            to_stdout(sys.stdout.buffer)

    def _writers(self, analysis: Analysis, other: Table | None, command: str) -> dict[str, Writer]:
        """Tables are computed as they are written, so they come last, when nothing else can fail."""
        rows = other or analysis.problem.samples
        writers: dict[str, Writer] = {}
        if self.plot:
            from pcatheory.display import figures  # only now, since matplotlib is slow to load

            names = self.picture or figures.fitting_pictures(analysis.frame, rows)
            groups = () if other else analysis.problem.groups
            plot = figures.render(names, analysis.frame, rows, _suffix(self.plot)[1:], groups)
            writers[self.plot] = lambda stream: stream.write(plot)
        if self.report:
            from pcatheory.display.report import report_page

            page = report_page(analysis, command, (str(self.apply), other) if other else None)
            writers[self.report] = lambda stream: stream.write(page)
        for path, is_scores in ((self.scores, True), (self.reconstruction, False)):
            if path and rows:
                table = _table(analysis, rows, is_scores)
                writers[path] = table.write_npy if _suffix(path) == ".npy" else table.write_csv
        return writers


def _suffix(path: str) -> str:
    return Path(path).suffix.lower()


def _table(analysis: Analysis, rows: Table, is_scores: bool) -> ComputedTable:
    frame = analysis.rounded
    count = len(frame._kept)
    width = rows.values.shape[1]
    if is_scores and not count:
        raise PCAError("--scores: no axis was kept, so there are no scores.")
    if not is_scores and count == width:
        remark("All the axes are kept, so the reconstruction is the data themselves. Keep fewer with --keep.")
    compute = analysis.scores if is_scores else analysis.project
    names = analysis.problem.table.columns or [f"x{k + 1}" for k in range(width)]
    columns = [f"axis_{k + 1}" for k in range(count)] if is_scores else names
    is_complex = any(map(has_complex, (rows.values, frame.mean, frame.coaxes)))
    return ComputedTable(rows, compute, columns, complex if is_complex else float, analysis.digits)
