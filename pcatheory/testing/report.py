"""What an audit found."""

import textwrap
from dataclasses import dataclass
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.text import counted, printable

Answer = dict[str, Array]


@dataclass(frozen=True, eq=False, repr=False)
class Finding:
    """One broken law, on the smallest input found: `rows`, stacked `repeats` times, and `form` if any.

    `found` is what the implementation gave and `expected` the exact answer. `cause` is None if no known
    variant matches. `test` is the source of a pytest test that needs only numpy.
    """

    law: str
    message: str
    rows: Array
    repeats: int
    form: Array | None
    found: Answer
    expected: Answer
    cause: str | None
    is_convention: bool
    test: str

    def __repr__(self) -> str:
        verdict = "A different convention, not a bug" if self.is_convention else "Likely cause"
        lines = [
            _paragraph(f"[{self.law}] {self.message}"),
            _paragraph(f"{verdict}: {self.cause}" if self.cause else "No known cause matches."),
            "",
            _shown("rows" if self.repeats == 1 else f"rows, stacked {self.repeats:,} times", self.rows),
        ]
        if self.form is not None:
            lines.append(_shown("form", self.form))
        for name in self.expected | self.found:
            for side, answer in (("found", self.found), ("expected", self.expected)):
                if name in answer:
                    lines.append(_shown(f"{name} {side}", answer[name]))
        return "\n".join([*lines, "", "A test to paste:", "", self.test])


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """The findings on this many `tables`, and `notes` on what is no fault. It is truthy if it `passed`.

    Passing is evidence from samples, and not a proof.
    """

    findings: tuple[Finding, ...]
    tables: int
    notes: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        return not self.findings

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        verdict = "Passed: no finding"
        if self.findings:
            verdict = f"Failed: {counted(len(self.findings), 'finding')}"
        notes = [_paragraph(f"Note: {note}") for note in self.notes]
        head = "\n".join([f"{verdict} on {counted(self.tables, 'table')}.", *notes])
        return "\n\n".join([head, *map(repr, self.findings)])


def _paragraph(text: str) -> str:
    return textwrap.fill(printable(text), 110, subsequent_indent="  ")


def _shown(label: str, array: Array) -> str:
    prefix, digits = f"  {label}: ", 6 if label.startswith("axes") else 12
    formatter: Any = {"all": lambda x: f"{x + 0:.{digits}g}"}
    return prefix + np.array2string(
        array, 110, separator=", ", prefix=prefix, threshold=120, formatter=formatter
    )
