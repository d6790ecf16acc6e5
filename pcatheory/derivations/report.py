"""The verdicts on a derivation, for a program, a terminal or a notebook."""

from collections import Counter
from dataclasses import dataclass

from pcatheory._support.text import counted, escape, printable

VERDICTS = ("proved", "checked", "undecided", "refuted")


@dataclass(frozen=True)
class Step:
    """One relation of a chain: its line, its text, its verdict, and the evidence in one or more lines."""

    line: int
    statement: str
    verdict: str
    detail: str


@dataclass(frozen=True, repr=False)
class Report:
    """The steps in order. It is truthy when each is proved or checked."""

    steps: tuple[Step, ...]

    @property
    def verdict(self) -> str:
        """The worst of the steps' verdicts."""
        return max((step.verdict for step in self.steps), key=VERDICTS.index)

    def __bool__(self) -> bool:
        return self.verdict in ("proved", "checked")

    def __repr__(self) -> str:
        width, lines = len(str(self.steps[-1].line)), []
        for step in self.steps:
            lines.append(f"line {step.line:<{width}}  {step.verdict:<9}  {step.statement}")
            lines += [" " * (width + 20) + line for line in step.detail.split("\n")]
        return "\n".join([*map(printable, lines), self._summary()])

    def _repr_html_(self) -> str:
        rows = [("th", "line", "verdict", "step", "evidence")]
        for step in self.steps:
            detail = "<br>".join(map(escape, step.detail.split("\n")))
            rows.append(
                ("td", str(step.line), step.verdict, f"<code>{escape(step.statement)}</code>", detail)
            )
        body = "".join(
            "<tr>" + "".join(f'<{tag} style="text-align: left">{cell}</{tag}>' for cell in cells) + "</tr>"
            for tag, *cells in rows
        )
        return f"<table>{body}</table><p>{self._summary()}</p>"

    def _summary(self) -> str:
        counts = Counter(step.verdict for step in self.steps)
        parts = [f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict]]
        return f"{counted(len(self.steps), 'step')}: {', '.join(parts)}"
