"""A text, and errors that point into it."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from pcatheory._support.errors import PCAError
from pcatheory._support.text import printable
from pcatheory.reading.formulas.syntax import Node, Span

MOST_CHARACTERS = 50_000
_SHOWN_EACH_SIDE = 60

# What people write that the notation lacks, and what to write in its place.
_ADVICE = {
    r"(∑|\bΣ|\bsum)( +[^-+−=]|\(|\^|_\(|_\w=)|\bSum(?![^\W_])": (
        "A sum has its index below it, and its upper limit after that, as in sum_i x_i or sum_{i=1}^n x_i."
    ),
    r"\be *\^": "The exponential is written exp(t).",
    r"[E𝔼] *\[[^]]*[^|]\|[^]|]*\]": "There is no conditional expectation.",
    r"\bmean(?![^\W_])": "A mean is 1/N sum_i x_i, or E[x] for a random x.",
    r"[-+−<>=≤≥] *(\.\.\.|[…⋯])": (
        "Dots stand only between commas. Write x_1 + ... + x_N as sum_i x_i, and an order as "
        "a_i >= a_j for i <= j."
    ),
    r"∏|\b(prod|Π)_": "There is no product over an index. That of all the a_i is det(diag(a_1, ..., a_n)).",
    r"∈|\b(if|when|where|and|in)\b|\bfor\b.*:": (
        "Indices are limited after `for`, as in `for i != j` or `for i = 1..k, j < i`."
    ),
    r"^ *assume [^([⟨]*,": "Each `assume` has one relation.",
    r"\b(exp|ln|log|sin|cos|tan) *([-+−∑Σ√]|sum|ln|log)": "Put the function's argument in round brackets.",
    r"(?<![^\W\d])(arg[ _]?)?(min|max)(?![^\W_])": (
        "An argmin or argmax is written with matrices, as the condition that it meets. To minimize "
        "norm(A x - b)^2 over x, write `assume grad(norm(A x - b)^2, x) = 0`. Or compare with any rival y: "
        "norm(A x - b) <= norm(A y - b)."
    ),
    r"[⟨⟩]": "An inner product is ⟨u, v⟩ or <u, v>, and under a form ⟨u, v⟩_G.",
    r"(?<!\|)\|(?!\|)|\babs\b": "Write an absolute value as norm(a), and a determinant as det(A).",
    r";|\[[^],]*\d +\d": "Write a matrix row by row, with commas: [[1, 2], [3, 4]].",
    r"\\(?!top)|\$|&": "This is not LaTeX: write λ or lambda, a/b, and plain brackets.",
    r"@|\.T\b": "This is not NumPy: a product is A B, and a transpose A^T.",
    r"\^ *[*t]": "A transpose is A^T, and a conjugate transpose A^H.",
    r"[‖∥|](\^2|²)?_?\{?∞": "The only norms are the Euclidean one, and ‖x‖_G under a form G.",
    r"[⇒⇔⟹⟺→∴]|=>": "To draw a conclusion, `assume` the premise and put the conclusion on the next line.",
    r"[∇∂]": "A gradient is written grad(f, x).",
    r"%|//": "A comment starts with #.",
    r"^ *let +\w+['’′]": "A prime is a transpose, so it cannot be part of a name.",
    r"^ *(Let|LET|Assume|ASSUME) ": "`let` and `assume` are written in lower case.",
}

# What has one meaning here, and may have had another for its writer.
_DOUBTS = {
    r"(\^|\*\*) *[-−–]?[13]/2(?![.\d])": "an exponent is one integer: A^1/2 is A/2, and the root is A^(1/2)",
    r"[^\s*][*∗] ": "* is a product. A conjugate transpose is written A^H",
    r"(\)|\w[‖∥]|\w\|\|)\d": "a number after a bracket is a factor. A square is written ^2",
    r"[^-+−–=<>≤≥*/\s] +\(\d+\)$": "a number in brackets is a factor. Put an equation's number after #",
}


class NotationError(PCAError):
    """Something wrong at a place in the text. With `advise`, the line is searched for a likely cause."""

    def __init__(self, message: str, span: Span, *, advise: bool = False) -> None:
        super().__init__(message)
        self.span, self.advise = span, advise


def check_text(text: object, most: int) -> None:
    if not isinstance(text, str):
        raise PCAError(f"expected text, not {type(text).__name__}. For a file, pass its contents.")
    if len(text) > most:
        raise PCAError(f"the text is longer than the limit of {most:,} characters.")


class Source:
    """The text with one kind of line end. Spans count in `text`."""

    def __init__(self, text: str) -> None:
        check_text(text, MOST_CHARACTERS)
        self.text = "\n".join(text.removesuffix("\x1a").splitlines()) + "\n"

    def line(self, span: Span) -> int:
        return self.text.count("\n", 0, span[0]) + 1

    def column(self, span: Span) -> int:
        return len(self.text[self.text.rfind("\n", 0, span[0]) + 1 : span[0]].expandtabs())

    def quote(self, node: Node) -> str:
        return printable(" ".join(re.sub("#.*", "", self.text[slice(*node.span)]).split()))

    def doubts(self, node: Node) -> list[str]:
        return [note for sign, note in _DOUBTS.items() if re.search(sign, self.quote(node))]

    @contextmanager
    def pointing(self) -> Iterator[None]:
        """Gives each `NotationError` its line and a caret."""
        try:
            yield
        except NotationError as error:
            raise PCAError(self._describe(error)) from None

    def _describe(self, error: NotationError) -> str:
        start, end = error.span
        first, last = self.text.rfind("\n", 0, start) + 1, self.text.index("\n", start)
        first, last = max(first, start - _SHOWN_EACH_SIDE), min(last, start + _SHOWN_EACH_SIDE)
        line, before, inside = (
            printable(re.sub(r"\s", " ", self.text[a:b]))
            for a, b in ((first, last), (first, start), (start, min(end, last)))
        )
        code = line.partition("#")[0]
        message = f"line {self.line(error.span)}: {error}"
        advice = [text for sign, text in _ADVICE.items() if re.search(sign, code)]
        if error.advise and advice:
            message += f" {advice[0]}"
        return f"{message}\n    {line}\n    {' ' * _width(before)}{'^' * max(_width(inside), 1)}"


def _width(text: str) -> int:
    """In a terminal's columns."""
    letters = (letter for letter in text if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)
