"""Which reader a text or a file goes to."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

from pcatheory._support.errors import PCAError
from pcatheory._support.progress import progress_bar
from pcatheory.derivations.kernel.certificates import Theorem
from pcatheory.derivations.notation.statements import read_steps
from pcatheory.derivations.records import Step
from pcatheory.derivations.report import Report
from pcatheory.derivations.verdicts import judge
from pcatheory.reading.documents.pieces import MOST_CHARACTERS, MOST_NOTEBOOK_CHARACTERS
from pcatheory.reading.formulas import parse_derivation, source
from pcatheory.reading.text import read_text

FORMATS = {"notation": source.MOST_CHARACTERS, "latex": MOST_CHARACTERS, "markdown": MOST_CHARACTERS}
FORMATS |= {"notebook": MOST_NOTEBOOK_CHARACTERS}
_BY_SUFFIX = {
    ".tex": "latex",
    ".md": "markdown",
    ".qmd": "markdown",
    ".rmd": "markdown",
    ".ipynb": "notebook",
}


def read_file(path: str) -> tuple[str, str]:
    """Its text and its format. Whatever its suffix, a file that parses in our notation is in that."""
    format = _BY_SUFFIX.get(PurePath(path).suffix.lower(), "notation")
    text = read_text(path, FORMATS[format])
    with suppress(PCAError):
        if format != "notation" and parse_derivation(text):
            return text, "notation"
    return text, format


def report_on(text: str, format: str, file: str = "") -> Report:
    r"""`file` is where a document came from, so that its \input can be found."""
    label = f"Checking {os.path.basename(file)}".strip()
    if format == "notation":
        return _of_notation(text, label)
    # These load three parsers, which the notation has no need of.
    from pcatheory.derivations.documents import checking
    from pcatheory.reading.documents import latex, markdown

    source.check_text(text, FORMATS[format])
    readers = {
        "latex": latex.latex_pieces,
        "markdown": markdown.markdown_pieces,
        "notebook": markdown.notebook_pieces,
    }
    return checking.report_on(readers[format](text, file), label)


def _of_notation(text: str, label: str) -> Report:
    posed, steps, lemmas = read_steps(text), list[Step](), list[Theorem]()
    with progress_bar(label) as show:
        for each in posed:
            steps.append(judge(each, lemmas))
            show(len(steps), len(posed))
    return Report(tuple(steps))


def together(reports: dict[str, Report]) -> Report:
    """One report on several files, in which each step says its file."""
    steps = (
        replace(step, file=step.file or file) for file, report in reports.items() for step in report.steps
    )
    declarations = (each for report in reports.values() for each in report.declarations)
    return Report(
        tuple(steps),
        tuple(declarations),
        tuple(each for report in reports.values() for each in report.skipped),
    )


def with_formulas(report: Report) -> Report:
    """A check of nothing must not look like one that passed."""
    if not report.steps and not report.skipped:
        taken = " Its displays, if it has any, are definitions or hypotheses." if report.declarations else ""
        raise PCAError(
            f"there is no step to check. A step is a displayed formula, such as $$(AB)^T = B^T A^T$$.{taken}"
        )
    return report
