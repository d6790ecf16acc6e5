"""The verdicts on a derivation, for a program, a terminal or a notebook."""

from collections import Counter
from dataclasses import dataclass, field
from textwrap import indent
from typing import Literal, get_args

from pcatheory._support.errors import PCAError
from pcatheory._support.text import counted, escape, printable
from pcatheory.derivations.display.pages import latex_document, latex_section

Verdict = Literal["proved", "checked", "undecided", "refuted"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


@dataclass(frozen=True)
class Step:
    """One equality or inequality of a derivation, with its verdict.

    Attributes
    ----------
    line
        The number of its line in the text, counting from 1.
    statement
        The step as it was written, with both of its sides.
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


@dataclass(frozen=True, repr=False)
class Report:
    """The verdicts on a derivation, as `check` returns them.

    A report is true in an `if` or an `assert` when every step is proved or checked. It prints each step with
    its evidence, and a notebook shows it as a table, in which each proof can be opened.

    Attributes
    ----------
    steps
        The steps, in the order of the text.

    Examples
    --------
    >>> from pcatheory import derivations
    >>> report = derivations.check("1 + 1 = 2 = 3")
    >>> [step.verdict for step in report.steps], report.verdict, bool(report)
    (['proved', 'refuted'], 'refuted', False)
    """

    steps: tuple[Step, ...]

    @property
    def verdict(self) -> Verdict:
        """The worst verdict of any step. From best to worst: proved, checked, undecided, refuted."""
        return max((step.verdict for step in self.steps), key=VERDICTS.index)

    def proofs(self, format: Literal["text", "latex"] = "text") -> str:
        """The proofs of the steps that are proved, written out for a student to follow.

        Parameters
        ----------
        format
            `"text"`, or `"latex"` for a whole document. The document also gives each step's verdict and
            evidence, whether it is proved or not.

        Returns
        -------
        str
            Each proof under its step's line number. The text is empty if no step is proved.

        Raises
        ------
        PCAError
            If the format is neither of the two.

        Examples
        --------
        >>> from pcatheory import derivations
        >>> print(derivations.check('''
        ... let Q: orthonormal(n, k)
        ... tr(Q Q^T) = k
        ... ''').proofs())
        Proof of line 3
          (1) QᵀQ = I...
        """
        if format == "latex":
            sections = [
                latex_section(f"Line {step.line}: {step.verdict}", step.statement, step.detail, step.proof)
                for step in self.steps
            ]
            return latex_document(sections)
        if format != "text":
            raise PCAError(f"the format must be 'text' or 'latex', and is {format!r}.")
        return "\n\n".join(
            f"Proof of line {step.line}\n{indent(step.proof, '  ')}" for step in self.steps if step.proof
        )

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
            if step.proof:
                proof = "\n".join(map(escape, step.proof.split("\n")))
                detail += f"<details><summary>proof</summary><pre>{proof}</pre></details>"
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
