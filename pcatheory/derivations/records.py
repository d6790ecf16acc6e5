"""What a report is made of: its steps, what was understood of a document, and what was not."""

from dataclasses import dataclass, field
from typing import Literal, get_args

Verdict = Literal["proved", "checked", "undecided", "refuted"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


@dataclass(frozen=True)
class Step:
    """One equality or inequality of a derivation, with its verdict.

    Attributes
    ----------
    line
        The number of the line that has its relation sign, counting from 1.
    statement
        The step with both of its sides, in the checker's notation.
    verdict
        `"proved"` if it holds in every dimension, and `"refuted"` if there is an exact counterexample.
        `"checked"` means that it held on the exact instances that were tried, which is no proof.
        `"undecided"` means that there was too little evidence to say.
    detail
        The evidence in one or more lines, such as the counterexample. It is for people to read, and its
        wording may change.
    proof
        If the step is proved, its proof as numbered lines of text, and otherwise None. Its wording may change
        too, and two steps that differ only in it are equal.
    needs
        If the step is refuted, the weakest of the usual hypotheses under which it is proved, such as
        `["W is square"]`. It needs all of them. The list is empty if none would do.
    edit
        If the step is refuted and one small edit makes it provable, the step with that edit. Otherwise None.
    file
        The file that it stands in, if the command line has read a document or several files. Otherwise None.
    cell
        In a notebook, the number of its cell, counting all cells from 1. Then `line` counts inside the cell.
    latex
        In a document, the step as its author wrote it, with the macros written out. Otherwise None.

    Examples
    --------
    >>> from pcatheory import derivations
    >>> [step] = derivations.check('''let A: matrix(m, n)
    ... (A^T)^T = A''').steps
    >>> step.line, step.verdict, step.detail
    (2, 'proved', 'by matrix algebra, in every dimension')
    >>> print(step.proof)
    (A^T)^T = A   Both sides multiply out to A.
    """

    line: int
    statement: str
    verdict: Verdict
    detail: str
    proof: str | None = field(default=None, compare=False, repr=False)
    needs: list[str] = field(default_factory=list, compare=False, repr=False)
    edit: str | None = field(default=None, compare=False, repr=False)
    file: str | None = field(default=None, repr=False)
    cell: int | None = field(default=None, repr=False)
    latex: str | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Declaration:
    """A name, a definition or a hypothesis, as it was understood from a document.

    Attributes
    ----------
    line
        The line that says it. For a name that no sentence describes, it is that of a formula with the name.
    statement
        The same in the checker's notation, such as `"let W: orthonormal(d, k)"` or `"assume k < d"`.
    name
        The name that it declares or defines. It is None for a hypothesis.
    shape
        That name's shape, such as `"d×k"` or `"scalar"`. It is None for a hypothesis or a function.
    inferred
        Whether the shape was inferred from the formulas, since the text does not state it.
    file
        As for a `Step`.
    cell
        As for a `Step`.

    Examples
    --------
    >>> from pcatheory import derivations
    >>> report = derivations.check("For a unit vector $u$, $$u^T u = 1.$$", format="latex")
    >>> [(each.statement, each.shape, each.inferred) for each in report.declarations]
    [('let u: unit(n)', 'n×1', True)]
    """

    line: int
    statement: str
    name: str | None = None
    shape: str | None = None
    inferred: bool = False
    file: str | None = None
    cell: int | None = None


@dataclass(frozen=True)
class Skipped:
    r"""A formula of a document that could not be read or judged, and so was not checked.

    Attributes
    ----------
    line
        The line of its relation sign.
    reason
        What could not be read. It is for people, and its wording may change.
    file
        As for a `Step`.
    cell
        As for a `Step`.

    Examples
    --------
    >>> from pcatheory import derivations
    >>> [skipped] = derivations.check(r"$$\int f = 1$$", format="latex").skipped
    >>> print(skipped.line, skipped.reason)
    1 \int
    """

    line: int
    reason: str
    file: str | None = None
    cell: int | None = None


def place_of(record: Step | Declaration | Skipped) -> str:
    """Such as "notes.tex:41", which an editor can jump to, or "line 41" if there is no file."""
    if record.file:
        return f"{record.file}:{f'cell {record.cell}:' if record.cell else ''}{record.line}"
    return f"line {record.line}{f' of cell {record.cell}' if record.cell else ''}"
