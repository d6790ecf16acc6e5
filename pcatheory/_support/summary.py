"""A result as a reader sees it: a title, a table, and remarks."""

from dataclasses import dataclass

from pcatheory._support.text import escape, printable, table_html, table_text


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
