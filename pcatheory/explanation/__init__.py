"""The worked solution of an exact PCA, as a teacher would write it out."""

from __future__ import annotations  # so that `help` shows the short names of the types

from collections.abc import Iterator
from dataclasses import dataclass

from pcatheory._support.arguments import ArrayLike, Assumptions, FormLike, Real
from pcatheory.core.inputs.covariance import Data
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
        """For a terminal. `print` shows this."""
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
    data: Data,
    form: FormLike = "euclidean",
    *,
    weights: ArrayLike | None = None,
    ddof: Real = 1,
    center: bool = True,
    assume: Assumptions = (),
) -> Explanation:
    """The worked solution of a PCA: every step that `exact.pca` takes on these arguments, written out.

    Where no axes exist, it raises no error. The steps then show why there are none.

    Parameters
    ----------
    data
        A table with one row for each sample, or a `Covariance`. It may have at most 8 coordinates.
    form
        G, which says how lengths and angles are measured: a `Form`, a matrix, or one of "euclidean",
        "standardized" and "minkowski".
    weights
        A relative weight for each sample, like `aweights` in `numpy.cov`.
    ddof
        Without weights, the covariance of N samples is divided by N − `ddof`.
    center
        Whether to subtract the mean from the samples.
    assume
        sympy inequalities among the symbols, such as `[a > b]`.

    Returns
    -------
    Explanation
        The solution, which shows itself in a terminal and in a notebook. It has these members.

        - `text()` gives plain text.
        - `markdown()` gives Markdown, with formulas in LaTeX between dollar signs.
        - `latex(standalone=True)` gives a whole LaTeX document. With `standalone=False` it gives only the
          body, which needs the packages amsmath and graphicx.
        - `html()` gives a fragment of a web page, with formulas in MathML.
        - `frame` is the result that `exact.pca` gives, or None where there are no axes.

    Raises
    ------
    PCAError
        If there are more than 8 coordinates, or if `exact.pca` would refuse the input.

    Examples
    --------
    >>> from pcatheory import Covariance, explain
    >>> solution = explain(Covariance([[5, 2], [2, 2]]))
    >>> "det(λI - C) = (λ - 6) (λ - 1)" in solution.text()
    True
    >>> solution.frame.eigenvalues
    (6, 1)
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
