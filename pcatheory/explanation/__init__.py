"""The worked solution of an exact PCA, as a teacher would write it out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pcatheory.exact.internal import ExactFrame
from pcatheory.explanation import axes, inputs, mathml, plain, spectrum, tex
from pcatheory.explanation.document import Block, Section
from pcatheory.explanation.work import Work


@dataclass(frozen=True, eq=False, repr=False)
class Explanation:
    """The steps, in four formats. `frame` is their result, or None where there is no eigenbasis."""

    frame: ExactFrame | None
    _sections: tuple[Section, ...]

    def text(self) -> str:
        return plain.text(self._sections)

    def markdown(self) -> str:
        """With formulas in LaTeX, between dollars."""
        return tex.markdown(self._sections)

    def latex(self, *, standalone: bool = True) -> str:
        """A whole document, or else its body, which needs the packages amsmath and graphicx."""
        return tex.latex(self._sections, standalone=standalone)

    def html(self) -> str:
        """A fragment of a page, with formulas in MathML."""
        return mathml.html(self._sections)

    __repr__ = text
    _repr_html_ = html
    _repr_markdown_ = markdown


def explain(
    data: Any,
    form: Any = "euclidean",
    *,
    weights: Any = None,
    ddof: Any = 1,
    center: bool = True,
    assume: Any = (),
) -> Explanation:
    """Every step of `exact.pca` on these arguments. Where there is no eigenbasis, the steps show why.

    >>> from pcatheory import Covariance
    >>> "det(λI - C) = (λ - 6) (λ - 1)" in explain(Covariance([[5, 2], [2, 2]])).text()
    True
    """
    work = Work.of(data, form, weights, ddof, center, assume)
    return Explanation(work.frame, sections(work))


def sections(work: Work) -> tuple[Section, ...]:
    """One for each step. Problem sheets pick some of them by title."""
    return tuple(Section(title, [*blocks]) for title, blocks in _steps(work))


def _steps(work: Work) -> Iterator[tuple[str, Iterator[Block]]]:
    yield "The data", inputs.data(work)
    if work.samples is not None:
        yield "The mean", inputs.mean(work, work.samples)
        yield "The covariance", inputs.covariance(work, work.samples)
    yield "The form", inputs.form(work)
    yield "Lower an index", inputs.lowering(work)
    yield "The characteristic polynomial", spectrum.characteristic(work)
    if work.form.is_indefinite and work.operator.rank < work.dimension:
        yield "Is there an eigenbasis?", spectrum.existence(work)
    if work.frame is None:
        yield "Why there is none", spectrum.failure(work)
        return
    yield "The eigenspaces", spectrum.eigenspaces(work)
    yield "Orthogonalize", axes.orthogonality(work)
    yield "Kinds and unit axes", axes.kinds(work, work.frame)
    yield "The order, and the result", axes.order(work, work.frame)
    yield "The check", axes.check(work, work.frame)
