"""Cutting LaTeX, Markdown and notebooks into words, formulas and comments."""

import json

import pytest

from pcatheory import PCAError
from pcatheory.reading.documents.latex import latex_pieces
from pcatheory.reading.documents.markdown import markdown_pieces, notebook_pieces
from pcatheory.reading.documents.pieces import Comment, Formula, Gap
from pcatheory.reading.documents.tokens import text_of


def formulas(pieces, *, is_display=True):
    found = (
        each for each in pieces if isinstance(each, Formula) and each.is_display == is_display and each.tokens
    )
    return [text_of(each.tokens).replace(" ", "") for each in found]


def line_of_the_sign(pieces):
    [line] = (
        token.line
        for each in pieces
        if isinstance(each, Formula)
        for token in each.tokens
        if token.text == "="
    )
    return line


@pytest.mark.parametrize(
    ("definitions", "use", "expected"),
    [
        (r"\newcommand{\T}{^\top}", r"A\T", r"A^\top"),
        (r"\newcommand*\ip[2]{\langle #1, #2\rangle}", r"\ip x{y + z}", r"\langlex,y+z\rangle"),
        (r"\newcommand{\p}[2][2]{#2^#1}", r"\p{x} + \p[3]{y}", "x^2+y^3"),
        (r"\def\f#1#2{#2 #1}", r"\f AB", "BA"),
        (r"\def\f(#1,#2){#2 #1}", r"\f(A,B + C)", "B+CA"),
        (r"\def\a{A}\def\b{\a\a}\def\a{B}", r"\b", "BB"),
        (r"\def\a{A}\providecommand{\a}{B}\providecommand{\R}{C}", r"\a\R", "AC"),
        (r"\DeclareMathOperator*{\tr}{tr}", r"\tr A", r"\operatorname{tr}A"),
        (r"\DeclarePairedDelimiter\n{(}{)}", r"\n*{x} \n[\big]{y}", r"\left(x\right)\left(y\right)"),
        (r"\let\old\vec \renewcommand{\vec}[1]{\old{#1}}", r"\vec x", r"\vec{x}"),
        (r"\NewDocumentCommand{\f}{m m}{#1 + #2}", r"\f{x}{y}", "x+y"),
        (r"\iffalse \def\a{A} \else \def\a{B} \fi", r"\a", "B"),
    ],
)
def test_macros_are_written_out(definitions, use, expected):
    assert formulas(latex_pieces(f"{definitions} $${use}$$")) == [expected]


def test_a_macro_may_open_a_display_and_its_tokens_have_the_line_of_its_use():
    text = (
        ""
        "\\def\\be{\\[}\\def\\ee{\\]}\\def\\is{=}\n\\newenvironment{e}{\\be}{\\ee}"
        "\n\\begin{e} a\n\\is b \\end{e}"
    )
    assert line_of_the_sign(latex_pieces(text)) == 4


@pytest.mark.parametrize(
    "text", [r"\def\a{\a}\a", r"\def\a{\a\a}$\a$", r"\def\a#1{\a{#1#1}}\a x", r"\def\a{\b}\def\b{x\a}\a"]
)
def test_a_macro_that_expands_without_end_is_refused(text):
    with pytest.raises(PCAError, match=r"line 1: the macro .* without end"):
        latex_pieces(text)


def test_only_the_body_of_a_document_has_formulas():
    text = r"""\title{$$a$$} \begin{document} % $$b$$
        \begin{verbatim} $$c$$ \end{verbatim} \verb|$| 5\$ \url{x%y} $$d$$ $e$$f$ \footnote{$$g$$}
        \begin{comment} $$h$$ \end{comment} \end{document} $$i$$"""
    assert (formulas(latex_pieces(text)), formulas(latex_pieces(text), is_display=False)) == (
        ["d"],
        ["e", "f"],
    )


@pytest.mark.parametrize("pieces", [latex_pieces, markdown_pieces])
def test_a_display_that_is_not_closed_costs_only_its_paragraph(pieces):
    found = pieces("\\[ a = b \\]\n\n$$ c = d\n\nwords \\[ e = f \\]\n\n$$ g = h $$")
    assert formulas(found) == ["a=b", "e=f", "g=h"]
    assert [(each.line, "not closed" in each.reason) for each in found if isinstance(each, Gap)] == [
        (3, True)
    ]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "notes" / "parts").mkdir(parents=True)
    (tmp_path / "outside.tex").write_text("$$secret$$", encoding="utf-8")
    (tmp_path / "notes" / "mine.sty").write_text(r"\def\a{A}", encoding="utf-8")
    (tmp_path / "notes" / "parts" / "one.tex").write_text("\n$$\\a = B$$", encoding="utf-8")
    (tmp_path / "notes" / "loop.tex").write_text(r"\input{loop}", encoding="utf-8")
    return tmp_path / "notes"


@pytest.mark.parametrize("command", [r"\input{parts/one}", r"\include{parts/one.tex}", "\\input parts/one\n"])
def test_a_file_below_the_folder_is_read_in_place(folder, command):
    pieces = latex_pieces(r"\usepackage{amsmath, mine}" + command, str(folder / "main.tex"))
    line = line_of_the_sign(pieces)
    assert (formulas(pieces), line.number, line.part.file) == (["A=B"], 2, str(folder / "parts" / "one.tex"))


@pytest.mark.parametrize("name", ["../outside", "{absolute}", "missing", "parts", "|ls"])
def test_any_other_file_is_a_gap(folder, name):
    name = name.format(absolute=(folder.parent / "outside").as_posix())
    pieces = latex_pieces(rf"\input{{{name}}}", str(folder / "main.tex"))
    assert [type(each) for each in pieces] == [Gap]


def test_a_file_that_includes_itself_is_refused(folder):
    with pytest.raises(PCAError, match="include itself"):
        latex_pieces(r"\input{loop}", str(folder / "main.tex"))


@pytest.mark.parametrize(
    "display",
    [
        "$$\na\n= b\n$$",
        "words\n$$ a\n= b $$ {#eq-one}",
        "words $$\na\n=\nb\n$$ words",
        "\\[\na\n= b\n\\]",
        "```math\na\n= b\n```",
        "> $$\n> a\n> = b\n> $$",
        "1. words\n   $$ a\n   = b $$",
        "!!! note\n    $$ a\n    = b $$",
    ],
)
def test_markdown_has_many_kinds_of_display(display):
    pieces = markdown_pieces(f"# Title\n\n{display}\n")
    assert (formulas(pieces), line_of_the_sign(pieces)) == (["a=b"], 5)


def test_code_and_prices_are_no_formulas():
    text = (
        "It costs $5 and $6, or \\$7. `$a$`\n\n```{r}\nx$y <- z$w\n$$b$$\n```\n\n    c = "
        "$d$\n\n\\[1\\] $e$ <!-- $f$ -->"
    )
    pieces = markdown_pieces(text)
    assert (formulas(pieces), formulas(pieces, is_display=False)) == ([], ["e"])


@pytest.mark.parametrize("place", ["$%s$", "$$\n%s\n$$", "%s", "---\nheader-includes:\n  - %s\n---"])
def test_markdown_may_define_macros(place):
    assert formulas(markdown_pieces(place % r"\newcommand{\a}{A}" + "\n\n$$\\a$$"))[-1] == "A"


def test_a_comment_has_its_line():
    pieces = markdown_pieces("words\n<!-- let a: scalar\n  assume a > 0 -->")
    found = [(each.line, each.text.strip()) for each in pieces if isinstance(each, Comment)]
    assert found == [(2, "let a: scalar"), (3, "assume a > 0")]


def test_a_notebook_has_cells_which_share_macros_and_code_that_is_left_alone():
    sources = [
        ("markdown", ["$\\def\\a{A}$"]),
        ("code", ["'$$x = y$$'"]),
        ("markdown", ["words\n", "$$\\a = B$$"]),
    ]
    cells = [{"cell_type": kind, "metadata": {}, "source": source} for kind, source in sources]
    pieces = notebook_pieces(json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells}))
    assert (formulas(pieces), str(line_of_the_sign(pieces))) == (["A=B"], "2 of cell 3")
