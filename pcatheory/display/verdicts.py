"""The page of `pcatheory check --report`: each formula typeset, with its verdict beside it."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

from pcatheory._support.text import printable
from pcatheory.derivations import Report, Step
from pcatheory.derivations.listing import remark_on, summary
from pcatheory.derivations.records import place_of
from pcatheory.display.pages import fill, short_name

# From the checker's notation to LaTeX, for a step that was not written in it.
_IN_LATEX = {
    r"[\\#$%&]": "",
    r"\^\(([^()]*)\)|\^(-?\w+)": r"^{\1\2}",
    r"_(\w+)": r"_{\1}",
    r"(?<![\w{])(?!sum)([A-Za-z]{2,})": r"\\operatorname{\1}",
    r"\bsum(?=_)": r"\\sum",
    "<=": r"\\le ",
    ">=": r"\\ge ",
}


def verdicts_page(report: Report, files: Sequence[str]) -> bytes:
    return fill(
        "verdicts.html",
        title=", ".join(printable(short_name(each)) for each in files),
        report=report,
        summary=summary(report.steps, report.skipped, is_sentence=True),
        place=place_of,
        remark=lambda declaration: remark_on(declaration).strip(" #"),
        typeset=_mathml,
    )


def _mathml(step: Step) -> str:
    """It is empty if the formula cannot be typeset. The statement stands below it in any case."""
    latex = step.latex or step.statement
    for pattern, replacement in () if step.latex else _IN_LATEX.items():
        latex = re.sub(pattern, replacement, latex)
    try:
        math = convert_to_element(latex, display="block")
    except Exception:  # its errors have no common class
        return ""
    return tostring(_with_characters(math), encoding="unicode")


def _with_characters(math: Element) -> Element:
    """The converter leaves &#x3B1; in its text, and then unescapes all of it. That would let a < through."""
    for element in math.iter():
        element.text = re.sub(r"&#x([0-9A-F]{1,5});", lambda code: chr(int(code[1], 16)), element.text or "")
    return math
