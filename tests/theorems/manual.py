"""Writes the catalog into docs/theorems.md, below its marker. Run `python -m tests.theorems.manual`."""

import re
import textwrap
from pathlib import Path

from pcatheory import theorems
from pcatheory.theorems.catalog import notation
from pcatheory.theorems.proof import scope
from pcatheory.theorems.results import coverage
from tests.theorems.computed import evidence

PAGE = Path(__file__).parents[2] / "docs" / "theorems.md"
MARKER = "<!-- The rest is generated from the catalog by `python -m tests.theorems.manual`. -->\n"
TERMS = (
    "The glossary explains these terms at more length: [signature](glossary.md#signature), "
    "[kernel](glossary.md#kernel), [operator](glossary.md#operator), [score](glossary.md#score), "
    "[tie](glossary.md#tie) and [quotient](glossary.md#quotient), which is written V/D. In ordinary PCA, "
    "G = I, so C has the entries of S, D holds only 0, and every axis is space-like. Elsewhere in this "
    "manual, a [frame](glossary.md#frame) is the whole result of a PCA. On this page it is only the split "
    "into space and time, like a frame of reference in physics."
)


def page(evidence=evidence):
    """`evidence` gives the evidence of a statement from its name."""
    introduction, _ = PAGE.read_text(encoding="utf-8").split(MARKER)
    every = [*map(theorems.get, theorems.names())]
    true, false = ([theorem for theorem in every if theorem.holds is holds] for holds in (True, False))
    blocks = [
        "## Index",
        _table("True | Evidence", [f"{_link(t.name)} | {coverage(evidence(t.name))}" for t in true]),
        _table("False | What is true", [f"{_link(t.name)} | {_link(t.replacement)}" for t in false]),
        "## Notation",
        *map(_paragraph, notation().split("\n\n")),
        _paragraph(TERMS),
        "## True statements",
        *(block for theorem in true for block in _entry(theorem, evidence)),
        "## Tempting, and false",
        *(block for theorem in false for block in _entry(theorem, evidence)),
    ]
    return introduction + MARKER + "\n" + "\n\n".join(blocks) + "\n"


def _entry(theorem, evidence):
    yield f"### {theorem.name}"
    sections = theorem._sections()
    if theorem.derivation:
        sections.append(("Derivation", scope(theorem.derivation)))
    for heading, text in [*sections, ("Evidence", f"{coverage(evidence(theorem.name))}.")]:
        yield _paragraph(f"**{heading}.** {text}" if heading else text)


def _table(header, rows):
    return "\n".join(f"| {row} |" for row in [header, "--- | ---", *rows])


def _link(name):
    return f"[{name}](#{name})"


def _paragraph(text):
    """A line that began with a sign would be read as a list, a quotation or a table."""
    glued = re.sub(r" (?=[-+>|]|\d+\. )", "\0", re.sub("`(.*?)`", lambda found: _link(found[1]), text))
    return textwrap.fill(glued, 118, break_on_hyphens=False, break_long_words=False).replace("\0", " ")


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
