"""Sheets and their solutions as Markdown, HTML, LaTeX or a record for JSON."""

import re
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_lowercase
from typing import Any

import sympy
from jinja2 import Environment, PackageLoader

from pcatheory.course.sheets.answers import HOW_TO_TYPE
from pcatheory.course.sheets.edition import EDITION, Sheet
from pcatheory.course.sheets.problem import Part, Problem
from pcatheory.course.sheets.questions import line
from pcatheory.explanation import mathml, plain, tex
from pcatheory.explanation.document import Block, Formula, Prose, Section, formula, listed, prose

_PAGE = """{% extends "base.html" %}
{% block title %}{{ title }}{% endblock %}
{% block style %}
body { max-width: 46rem; }
article + article { break-before: page; }
h3 { margin-top: 1.8rem; }
p { margin: .5rem 0; }
@media print { html { font-size: 10.5pt; } }
{% endblock %}
{% block body %}{% for preface, body in articles %}
<article><h1>{{ title }}</h1>{{ preface | safe }}{{ body | safe }}</article>
{% endfor %}{% endblock %}"""

# With LaTeX's usual margins, a page holds only one problem.
_PREAMBLE = tex.PREAMBLE.replace(r"\begin{document}", "\\usepackage[margin=1in]{geometry}\n\\begin{document}")

# What pdfLaTeX cannot set without further packages.
_NOT_IN_TEX = re.compile("[^ !#-~À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿĆćČčĚěŁłŃńŇňŘřŚśŞşŠšŹ-ž]")

_ALSO_RIGHT = {"none": "", "sign": ", or its negative", "scale": ", or any nonzero multiple"}


def markdown(sheets: Iterable[Sheet], solved: bool) -> str:
    documents = (
        [
            f"# {_title(solved)}",
            *map(tex.markdown_block, _preface(sheet, sheet.seed, solved)),
            tex.markdown(_sections(sheet, solved)),
        ]
        for sheet in sheets
    )
    return "\n\n".join(map("\n\n".join, documents)) + "\n"


def html(sheets: Iterable[Sheet], solved: bool) -> str:
    articles = [
        (
            "".join(map(mathml.html_block, _preface(sheet, sheet.seed, solved))),
            mathml.html(_sections(sheet, solved)),
        )
        for sheet in sheets
    ]
    pages = Environment(loader=PackageLoader("pcatheory.display"), autoescape=True, trim_blocks=True)
    return pages.from_string(_PAGE).render(title=_title(solved), articles=articles) + "\n"


def latex(sheets: Iterable[Sheet], solved: bool) -> str:
    parts = [_PREAMBLE]
    for sheet in sheets:
        seed = _NOT_IN_TEX.sub(lambda letter: f"[U+{ord(letter[0]):04X}]", sheet.seed)
        who, *advice = map(tex.latex_block, _preface(sheet, seed, solved))
        body = tex.latex(_sections(sheet, solved), standalone=False)
        if not solved:  # a problem stays on one page, which a solution is too long to do
            body = body.replace(r"\subsection", r"\filbreak\subsection")
        parts += [
            rf"\clearpage\setcounter{{page}}{{1}}\section*{{{_title(solved)}}}",
            re.sub("(?<=[-`'!?])(?=[-`'])", "{}", who),  # or TeX would join these pairs into other signs
            *advice,
            body,
        ]
    return "\n\n".join([*parts, "\\end{document}\n"])


STYLES = {"markdown": markdown, "html": html, "latex": latex}


def record(sheet: Sheet, solved: bool) -> dict[str, Any]:
    problems = []
    for topic, problem in sheet.problems.items():
        parts = [
            {"name": part.name, "question": _markdown([part.question])}
            | ({"answer": typed(part)} if solved else {})
            for part in problem.parts
        ]
        given = {name: _as_typed(value) for name, value in problem.given.items()}
        found = {
            "topic": topic,
            "title": problem.title,
            "statement": _markdown(problem.statement),
            "given": given,
            "parts": parts,
        }
        problems.append(found | ({"solution": _markdown([*problem.solution()])} if solved else {}))
    return {"seed": sheet.seed, "edition": EDITION, "code": sheet.code, "problems": problems}


def typed(part: Part) -> str:
    """The answer as it might stand in an answer file."""
    return plain.line(_answer(part)) if part.is_polynomial else _as_typed(part.answer)


def _as_typed(value: Any) -> str:
    entries = value if not value.is_Matrix else tuple(value) if value.cols == 1 else value.tolist()
    return re.sub(r"\*?I", "i", sympy.sstr(entries))


def _markdown(blocks: Sequence[Block]) -> str:
    return "\n\n".join(map(tex.markdown_block, blocks))


def _title(solved: bool) -> str:
    return "Principal component analysis: " + ("solutions" if solved else "problems")


def _preface(sheet: Sheet, seed: str, solved: bool) -> Iterator[Prose]:
    yield prose("Seed: {} (edition {}, code {})", seed, EDITION, sheet.code)
    if not solved:
        yield prose(
            "Work the problems by hand. Type your results in the answer file that has the code above. It has "
            "one line for each part, such as 1a for part (a) of problem 1. " + HOW_TO_TYPE
        )
    yield prose("In formulas, vectors are columns, and $uᵀ$ is the transpose of $u$.")


def _sections(sheet: Sheet, solved: bool) -> list[Section]:
    return [Section(problem.title, [*_blocks(problem, solved)]) for problem in sheet.problems.values()]


def _blocks(problem: Problem, solved: bool) -> Iterator[Block]:
    parts = dict(zip(ascii_lowercase, problem.parts, strict=False))
    yield from problem.statement
    yield from (Prose((f"({k}) ", *part.question.pieces)) for k, part in parts.items())
    if solved:
        yield prose("Solution.")
        yield from problem.solution()
        yield prose("Answers.")
        for k, part in parts.items():
            remark = ", for example" if part.holds else _ALSO_RIGHT[part.freedom]
            yield prose(f"({k}) ${{}}${remark}", _answer(part))


def _answer(part: Part) -> Formula:
    if part.is_polynomial:
        return line(part.answer)
    if len(part.shape) == 1:
        return formula("({})", listed([formula("{}", entry) for entry in part.answer]))
    return formula("{}", part.answer)
