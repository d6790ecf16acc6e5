"""The questions that several topics ask of a problem in the plane, with their usual mistakes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import sympy

from pcatheory.course.sheets.instances import Planted
from pcatheory.course.sheets.problem import Part, exactly
from pcatheory.explanation.document import Block, Coefficient, Formula, Prose, combination, formula, prose

Mistakes = Sequence[tuple[Any, str]]

TWO_VARIABLES = "Two variables have mean 0 and covariance matrix $S$, and $x$ is one observation of them."
ANY_MULTIPLE = "Any nonzero multiple is accepted."
BOTH_DIRECTIONS = "The first principal component direction is that of $v₁$, and the second is that of $v₂$."


def column(*entries: Any) -> Any:
    return sympy.ImmutableMatrix(entries)


def line(coefficients: Any) -> Formula:
    """The polynomial a + bt."""
    return combination([*zip(coefficients, ("", "t"), strict=True)])


def define_directions(matrix: str) -> Prose:
    return prose(
        f"The principal component directions, or principal axes, are given by the eigenvectors of "
        f"${matrix}$. The first belongs to the larger eigenvalue, and the second to the smaller."
    )


def work_eigenvectors(name: str, matrix: Any, eigenvalues: Any, vectors: Sequence[Any]) -> Iterator[Block]:
    """For a 2×2 matrix with two different eigenvalues. The eigenvectors are called v₁ and v₂."""
    terms = [(sympy.S.One, "λ²"), (-matrix.trace(), "λ"), (matrix.det().expand(), "")]
    yield prose(f"With $I$ for the identity matrix, the characteristic polynomial of ${name}$ is")
    yield formula(f"det({name} − λ I) = {{}}", combination(terms))
    yield prose(
        "Its roots are the eigenvalues, $λ₁ = {}$ and $λ₂ = {}$. "
        f"For each of them, an eigenvector is a nonzero solution of $({name} − λ I) v = 0$:",
        *eigenvalues,
    )
    for k, eigenvalue, vector in zip("₁₂", eigenvalues, vectors, strict=True):
        yield formula(f"{name} − λ{k} I = {{}};  v{k} = {{}}", matrix - eigenvalue * sympy.eye(2), vector)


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

    @property
    def is_ordinary(self) -> bool:
        return bool(self.form == sympy.eye(2))

    @property
    def operator_name(self) -> str:
        """Where G = I, the sheet speaks of S alone, as a textbook does."""
        return "S" if self.is_ordinary else "C"

    def product(self, u: Any, v: Any) -> Any:
        return (u.H * self.form * v)[0].expand()

    def projected(self, axis: Any) -> Any:
        return axis * self.product(axis, self.point) / self.product(axis, axis)

    def ask_eigenvalues(self, question: Prose | None = None, mistakes: Mistakes = ()) -> Part:
        first, second = self.eigenvalues
        signs = "The signs are reversed. Check the sign of the middle term of the characteristic polynomial."
        usual = [
            (column(second, first), "These are the eigenvalues, but in the wrong order."),
            (-self.eigenvalues, signs),
            (column(-second, -first), signs),
        ]
        if not self.is_ordinary:
            middle, determinant = self.covariance.trace() / 2, self.covariance.det()
            gap = sympy.sqrt(middle**2 - determinant)
            cause = "These are the eigenvalues of S. The problem asks for those of C, whose matrix is SG."
            usual.append((column(middle + gap, middle - gap), cause))
        return Part(
            "eigenvalues",
            question or prose(f"Find the eigenvalues of ${self.operator_name}$. List the larger one first."),
            self.eigenvalues,
            "The eigenvalues of a matrix C add up to tr C, the sum of its diagonal entries, and their "
            f"product is its determinant. Check yours with C = {'S' if self.is_ordinary else 'SG'}.",
            [*mistakes, *usual],
        )

    def ask_axis(self, number: int, question: Prose | None = None, mistakes: Mistakes = ()) -> Part:
        own, other = (self.first, self.second) if number == 1 else (self.second, self.first)
        usual = [(other, "This is an eigenvector for the other eigenvalue.")]
        if not self.is_ordinary:
            usual.append((self.form * own, "This is an eigenvector of GS, but the matrix of C is SG."))
        ordinal = "first" if number == 1 else "second"
        return Part(
            f"{ordinal} axis",
            question
            or prose(f"Find a vector in the {ordinal} principal component direction. {ANY_MULTIPLE}"),
            own,
            f"Multiply back to check: an eigenvector v for the eigenvalue λ has {self.operator_name}v = λv.",
            [*mistakes, *usual],
            "scale",
        )

    def ask_projection(self, question: Prose) -> Part:
        v, x = self.first, self.point
        return Part(
            "projection",
            question,
            self.projected(v),
            "If v is an eigenvector for the larger eigenvalue, the projection p is the multiple of v for "
            "which ⟨v, x − p⟩ = 0.",
            [
                (x - self.projected(v), "This is the residual: x minus its projection."),
                (
                    v * v.dot(x) / v.dot(v),
                    "This is the projection for the dot product uᵀv. The problem uses ⟨u, v⟩ = uᵀGv instead.",
                ),
            ],
        )

    def work(self) -> Iterator[Block]:
        operator = self.covariance * self.form
        if not self.is_ordinary:
            yield formula("C = S G = {}", operator)
        yield from work_eigenvectors(
            self.operator_name, operator, self.eigenvalues, (self.first, self.second)
        )

    def work_product(self) -> Block:
        v = self.first
        return formula("⟨v₁, x⟩ = {};  ⟨v₁, v₁⟩ = {}", self.product(v, self.point), self.product(v, v))

    def work_projection(self) -> Iterator[Block]:
        v = self.first
        yield prose(
            "The projection $p$ is the multiple of $v₁$ for which $⟨v₁, x − p⟩ = 0$. Using $G$, we find"
        )
        yield self.work_product()
        along = Coefficient(self.product(v, self.point) / self.product(v, v))
        yield formula("p = (⟨v₁, x⟩ / ⟨v₁, v₁⟩) v₁ = {} {} = {}", along, v, self.projected(v))
