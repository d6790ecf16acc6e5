"""The verdicts on a derivation, for a program, a terminal or a notebook."""

from dataclasses import dataclass
from textwrap import indent
from typing import Literal

from pcatheory._support.errors import PCAError
from pcatheory._support.text import escape, printable
from pcatheory.derivations import listing
from pcatheory.derivations.display.pages import latex_document, latex_section
from pcatheory.derivations.records import VERDICTS, Declaration, Skipped, Step, Verdict, place_of


@dataclass(frozen=True, repr=False)
class Report:
    """The verdicts on a derivation, as `check` returns them.

    A report is true in an `if` or an `assert` when every step is proved or checked. It prints each step with
    its evidence, and a notebook shows it as a table, in which each proof can be opened.

    Attributes
    ----------
    steps
        The steps, in the order of the text.
    declarations
        What was understood of a document: its names, definitions and hypotheses.
    skipped
        The formulas of a document that could not be read.

    Examples
    --------
    >>> from pcatheory import derivations
    >>> report = derivations.check("1 + 1 = 2 = 3")
    >>> [step.verdict for step in report.steps], report.verdict, bool(report)
    (['proved', 'refuted'], 'refuted', False)
    """

    steps: tuple[Step, ...]
    declarations: tuple[Declaration, ...] = ()
    skipped: tuple[Skipped, ...] = ()

    @property
    def verdict(self) -> Verdict:
        """The worst verdict of any step. From best to worst: proved, checked, undecided, refuted.

        A formula that was skipped counts as undecided.
        """
        verdicts = [step.verdict for step in self.steps]
        return max([*verdicts, "undecided" if self.skipped or not verdicts else "proved"], key=VERDICTS.index)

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
                latex_section(f"{_title(step)}: {step.verdict}", step.statement, step.detail, step.proof)
                for step in self.steps
            ]
            return latex_document(sections)
        if format != "text":
            raise PCAError(f"the format must be 'text' or 'latex', and is {format!r}.")
        return "\n\n".join(
            f"Proof of {printable(place_of(step))}\n{indent(step.proof, '  ')}"
            for step in self.steps
            if step.proof
        )

    def __bool__(self) -> bool:
        return self.verdict in ("proved", "checked")

    def __repr__(self) -> str:
        if self._is_of_documents():
            lines = listing.document_lines(self.declarations, self.steps, self.skipped)
        else:
            lines = listing.derivation_lines(self.steps)
        return "\n".join(map(printable, [*lines, self._summary()]))

    def _repr_html_(self) -> str:
        rows = [("th", "line", "verdict", "step", "evidence")]
        for step in self.steps:
            detail = "<br>".join(map(escape, step.detail.split("\n")))
            if step.proof:
                proof = "\n".join(map(escape, step.proof.split("\n")))
                detail += f"<details><summary>proof</summary><pre>{proof}</pre></details>"
            rows.append(
                (
                    "td",
                    escape(place_of(step).removeprefix("line ")),
                    step.verdict,
                    f"<code>{escape(step.statement)}</code>",
                    detail,
                )
            )
        body = "".join(
            "<tr>" + "".join(f'<{tag} style="text-align: left">{cell}</{tag}>' for cell in cells) + "</tr>"
            for tag, *cells in rows
        )
        understood = "\n".join(map(escape, listing.document_lines(self.declarations, (), self.skipped)))
        understood = f"<pre>{understood}</pre>" if understood else ""
        return f"{understood}<table>{body}</table><p>{escape(self._summary())}</p>"

    def _summary(self) -> str:
        return listing.summary(self.steps, self.skipped, is_sentence=self._is_of_documents())

    def _is_of_documents(self) -> bool:
        is_placed = any(step.file or step.latex for step in self.steps)
        return is_placed or bool(self.declarations or self.skipped) or not self.steps


def _title(step: Step) -> str:
    return place_of(step) if step.file else place_of(step).capitalize()
