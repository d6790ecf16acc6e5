"""Topics with another inner product than the dot product."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import sympy

from pcatheory.course.sheets import instances
from pcatheory.course.sheets.problem import Part, Problem
from pcatheory.course.sheets.questions import Plane, column, line
from pcatheory.course.sheets.seeds import Draws
from pcatheory.explanation.document import Block, combination, formula, prose


def inner_product(draws: Draws) -> Problem:
    plane = Plane.of(instances.first_fit(instances.inner_product, draws))
    s, g, (a, b) = plane.covariance, plane.form, plane.first
    operator = Part(
        "operator",
        prose("Lower an index of $S$ with $G$: find the matrix of the covariance operator $C$."),
        s * g,
        "C v is the mean of z⟨z, v⟩ over the data z. Write that with S and G. It need not be symmetric.",
        [
            (g * s, "This is GS, which acts on covectors. Mind the order of the factors."),
            (s * g.inv(), "G lowers an index. Its inverse would raise one."),
            (s.multiply_elementwise(g), "This multiplies entry by entry. Use the matrix product."),
        ],
    )
    square = (column(-b, a), "This is at a right angle to the first axis for the dot product, but not for G.")
    parts = [
        operator,
        plane.ask_eigenvalues(prose("Find the eigenvalues of $C$, the larger first.")),
        plane.ask_axis(1),
        plane.ask_axis(2, None, [square]),
        plane.ask_projection(prose("Project $x$ on the first axis, orthogonally for $G$.")),
    ]
    statement: list[Block] = [
        prose("Data of mean 0 have the covariance $S$, and $x$ is a point. Use $⟨u, v⟩ = uᵀ G v$."),
        formula("S = {};  G = {};  x = {}", s, g, plane.point),
    ]
    return Problem(
        "Another inner product",
        plane.given,
        statement,
        parts,
        lambda: chain(plane.work(), plane.work_projection()),
    )


def standardization(draws: Draws) -> Problem:
    plane = Plane.of(instances.first_fit(instances.standardization, draws))
    (a, b), (_, c) = plane.covariance.tolist()
    rho = b / sympy.sqrt(a * c)
    correlation = Part(
        "correlation",
        prose("Find the correlation $ρ$ of the two coordinates."),
        rho,
        "Divide their covariance by both standard deviations.",
        [
            (b / (a * c), "This divides by the variances, and not by their square roots."),
            (-rho, "A correlation has the sign of the covariance."),
        ],
    )
    units = "This is the axis in standard units. Turn it back into the units of the data."
    parts = [
        correlation,
        plane.ask_eigenvalues(),
        plane.ask_axis(
            1, prose("Find the first axis, in the units of the data."), [(column(1, sympy.sign(b)), units)]
        ),
        plane.ask_projection(prose("Project $x$ on the first axis, orthogonally for $G$.")),
    ]

    def solution() -> Iterator[Block]:
        roots = sympy.sqrt(a), sympy.sqrt(c)
        yield prose(
            "The standard deviations are ${}$ and ${}$. Dividing ${}$ by both gives $ρ = {}$.", *roots, b, rho
        )
        yield formula("G = {}", plane.form)
        yield from plane.work()
        yield prose("So the eigenvalues are those of the correlation matrix, $1 + |ρ|$ and $1 − |ρ|$.")
        yield from plane.work_projection()

    statement: list[Block] = [
        prose(
            "Data of mean 0 have the covariance $S$, and $x$ is a point. Use the standardized form $G$, "
            "which is diagonal and holds 1 over each variance."
        ),
        formula("S = {};  x = {}", plane.covariance, plane.point),
    ]
    return Problem("Standardization", {"S": plane.covariance, "x": plane.point}, statement, parts, solution)


def polynomial_kernel(draws: Draws) -> Problem:
    planted, (start, end) = instances.first_fit(instances.polynomial_kernel, draws)
    plane, length = Plane.of(planted), end - start
    (a, b), (_, c) = plane.covariance.tolist()
    form_mistakes = [
        (sympy.eye(2), "The basis 1, t is not orthonormal. Integrate their products."),
        (plane.covariance, "These are the kernel's coefficients, which make S."),
    ]
    if length > 1:
        form_mistakes.append((plane.form / length, "This is the average, and not the integral."))
    gram = Part(
        "form",
        prose("Find the matrix $G$ of the inner product in the basis $1$, $t$."),
        plane.form,
        "Its entries are the integrals of 1, t and t² over the interval.",
        form_mistakes,
    )
    axis_mistakes = []
    if abs(plane.first[0]) != abs(plane.first[1]):
        axis_mistakes.append((plane.first[::-1], "The coefficients of 1 and of t are exchanged."))
    question = prose("Find the eigenfunction of the larger one, at any scale.")
    function = plane.ask_axis(1, question, axis_mistakes)
    parts = [
        gram,
        plane.ask_eigenvalues(
            prose("Find the covariance operator's two positive eigenvalues, the larger first.")
        ),
        replace(function, name="eigenfunction", is_polynomial=True),
        replace(
            plane.ask_projection(
                prose("Project $x(t) = {}$ orthogonally on that function.", line(plane.point))
            ),
            is_polynomial=True,
        ),
    ]

    def solution() -> Iterator[Block]:
        yield prose(
            "The operator sends every function to a polynomial $a + b t$, which we write as the column of "
            "$a$ and $b$. The kernel's coefficients make $S$. The integrals of $1$, $t$ and $t²$ make $G$."
        )
        yield formula("S = {};  G = {};  x = {}", plane.covariance, plane.form, plane.point)
        yield from plane.work()
        yield from plane.work_projection()
        functions = map(line, (plane.first, plane.projected(plane.first)))
        yield prose("As functions, the first axis is ${}$, and the projection is ${}$.", *functions)

    statement: list[Block] = [
        prose(
            "A random function on the interval from ${}$ to ${}$ has mean 0 and the covariance kernel $k$. "
            "The inner product of two functions is the integral of their product over that interval.",
            start,
            end,
        ),
        formula("k(s, t) = {}", combination([(a, ""), (b, "(s + t)"), (c, "s t")])),
    ]
    given = {"S": plane.covariance, "interval": column(start, end), "x": plane.point}
    return Problem("A polynomial kernel", given, statement, parts, solution)
