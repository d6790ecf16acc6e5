"""The questions that several topics ask of a problem in the plane, with their usual mistakes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import sympy

from pcatheory.core.tensors import Covariance
from pcatheory.course.sheets.instances import Planted
from pcatheory.course.sheets.problem import Part, exactly
from pcatheory.explanation import sections
from pcatheory.explanation.document import Block, Coefficient, Formula, Prose, combination, formula, prose
from pcatheory.explanation.work import Work

Mistakes = Sequence[tuple[Any, str]]

SPECTRAL_STEPS = ("Lower an index", "The characteristic polynomial", "The eigenspaces")


def steps(titles: Sequence[str], data: Any, form: Any = "euclidean") -> Iterator[Block]:
    """Those steps of the worked solution that `explain` writes."""
    written = dict(sections(Work.of(data, form)))
    for title in titles:
        yield from written[title]


def column(*entries: Any) -> Any:
    return sympy.ImmutableMatrix(entries)


def line(coefficients: Any) -> Formula:
    """The polynomial a + bt."""
    return combination([*zip(coefficients, ("", "t"), strict=True)])


@dataclass(frozen=True)
class Plane:
    """A planted problem in sympy's numbers: S, G, the eigenvalues, the two axes and a point x."""

    covariance: Any
    form: Any
    eigenvalues: Any
    first: Any
    second: Any
    point: Any

    @classmethod
    def of(cls, planted: Planted) -> "Plane":
        covariance, form, eigenvalues, (first, second), point = planted
        return cls(*map(exactly, (covariance, form, eigenvalues, first, second, point)))

    @property
    def given(self) -> dict[str, Any]:
        return {"S": self.covariance, "G": self.form, "x": self.point}

    def product(self, u: Any, v: Any) -> Any:
        return (u.H * self.form * v)[0].expand()

    def projected(self, axis: Any) -> Any:
        return axis * self.product(axis, self.point) / self.product(axis, axis)

    def ask_eigenvalues(self, question: Prose | None = None, mistakes: Mistakes = ()) -> Part:
        first, second = self.eigenvalues
        usual = [
            (column(second, first), "These are in the wrong order."),
            (-self.eigenvalues, "Check the sign of the middle term in λ² − (tr C) λ + det C."),
            (column(-second, -first), "Check the sign of the middle term in λ² − (tr C) λ + det C."),
        ]
        if self.form != sympy.eye(2):
            middle, determinant = self.covariance.trace() / 2, self.covariance.det()
            gap = sympy.sqrt(middle**2 - determinant)
            cause = "These are the roots for the matrix S alone. The operator is C = SG."
            usual.append((column(middle + gap, middle - gap), cause))
        return Part(
            "eigenvalues",
            question or prose("Find the eigenvalues of $C = S G$, the larger first."),
            self.eigenvalues,
            "The eigenvalues must add up to tr C, and multiply to det C.",
            [*mistakes, *usual],
        )

    def ask_axis(self, number: int, question: Prose | None = None, mistakes: Mistakes = ()) -> Part:
        own, other = (self.first, self.second) if number == 1 else (self.second, self.first)
        usual = [(other, "This belongs to the other eigenvalue.")]
        if self.form != sympy.eye(2) and any(self.form * own):
            usual.append((self.form * own, "This is an eigenvector of GS. The operator is SG."))
        name = "first axis" if number == 1 else "second axis"
        advice = "Multiply back: C v must be λ v."
        return Part(name, question or prose(f"Find the {name}."), own, advice, [*usual, *mistakes], "scale")

    def ask_projection(self, question: Prose) -> Part:
        v, x = self.first, self.point
        return Part(
            "projection",
            question,
            self.projected(v),
            "The projection is a multiple of the first axis, and what it leaves of x is orthogonal to that.",
            [
                (x - self.projected(v), "This is what the projection leaves over."),
                (v * v.dot(x) / v.dot(v), "This projects with the dot product. Use the form of the problem."),
            ],
        )

    def work(self) -> Iterator[Block]:
        return steps(SPECTRAL_STEPS, Covariance(self.covariance), self.form)

    def work_product(self, v: Any, name: str = "v") -> Block:
        """With an axis in lowest terms."""
        template = f"{name} = {{}};  ⟨{name}, x⟩ = {{}};  ⟨{name}, {name}⟩ = {{}}"
        return formula(template, v, self.product(v, self.point), self.product(v, v))

    def work_projection(self) -> Iterator[Block]:
        v = self.first
        yield prose("To project $x$, take any multiple $v$ of the first axis, and measure with $G$.")
        yield self.work_product(v)
        along = Coefficient(self.product(v, self.point) / self.product(v, v))
        yield formula("P x = (⟨v, x⟩ / ⟨v, v⟩) v = {} {} = {}", along, v, self.projected(v))
