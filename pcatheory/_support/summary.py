"""A result as a reader sees it: a title, a table, and remarks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pcatheory._support.text import escape, printable, table_html, table_text

MOST_LISTED = 20


@dataclass(frozen=True)
class Summary:
    title: str
    rows: list[list[str]]
    remarks: list[str]

    def text(self) -> str:
        table = [table_text(self.rows)] if self.rows else []
        return "\n".join([self.title, *table, *map(printable, self.remarks)])

    def html(self) -> str:
        title, *remarks = (f"<p>{escape(line)}</p>" for line in [self.title, *self.remarks])
        return f"<div>{title}{table_html(self.rows) if self.rows else ''}{''.join(remarks)}</div>"


class Summarized:
    """A result that prints as its summary, in a terminal and in a notebook."""

    def _summary(self) -> Summary:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self._summary().text()

    def _repr_html_(self) -> str:
        return self._summary().html()


def listing(names: Sequence[str], cells: Iterable[Iterable[str]], most: int = MOST_LISTED) -> list[list[str]]:
    """A row for each of the first names, and one of dots if there are more. No other cells are read."""
    rows = [[name, *row] for name, row in zip(names[:most], cells, strict=False)]
    return [*rows, ["…"] * len(rows[0])] if len(names) > most else rows
