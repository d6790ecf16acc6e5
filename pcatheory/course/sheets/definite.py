"""Topics with another inner product than the dot product."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from pcatheory.course.sheets import instances
from pcatheory.course.sheets.problem import Part, Problem
from pcatheory.course.sheets.questions import (
    ANY_MULTIPLE,
    BOTH_DIRECTIONS,
    TWO_VARIABLES,
    Plane,
    column,
    define_directions,
    line,
    work_eigenvectors,
)
from pcatheory.course.sheets.seeds import Draws
from pcatheory.explanation.document import Block, combination, formula, prose


def inner_product(draws: Draws) -> Problem:
    plane = Plane.of(instances.first_fit(instances.inner_product, draws))
    s, g, (a, b) = plane.covariance, plane.form, plane.first
    operator = Part(
        "operator",
        prose("Find the $2 × 2$ matrix of $C$ in the standard basis."),
        s * g,
        "Write z⟨z, v⟩ as a product of matrices, and use S = E[zzᵀ]. The matrix of C need not be symmetric.",
        [
            (g * s, "This is GS, the transpose of the matrix of C. Check the order of the factors."),
            (s * g.inv(), "This uses the inverse of G, but the inner product ⟨z, v⟩ = zᵀGv uses G itself."),
            (s.multiply_elementwise(g), "This multiplies S and G entry by entry. Use the matrix product."),
        ],
    )
    perpendicular = (
        "This is an eigenvector of GS, not of SG. It is orthogonal to the first direction for the dot "
        "product, but not for the inner product of the problem."
    )
    parts = [
        operator,
        plane.ask_eigenvalues(),
        plane.ask_axis(1),
        plane.ask_axis(2, None, [(column(-b, a), perpendicular)]),
        plane.ask_projection(
            prose(
                "Find the vector that is the orthogonal projection of $x$ onto the first principal component "
                "direction. Use the inner product above, in which $u$ and $v$ are orthogonal if $⟨u, v⟩ = 0$."
            )
        ),
    ]

    def solution() -> Iterator[Block]:
        yield prose("Since $z$ has mean 0, $S = E[z zᵀ]$. So $C v = E[z zᵀ G v] = S G v$ for every $v$, and")
        yield from plane.work()
        yield prose(f"{BOTH_DIRECTIONS} As a check, they are orthogonal: $v₁ᵀ G v₂ = 0$.")
        yield from plane.work_projection()

    statement: list[Block] = [
        prose(
            "A random vector $z$ has mean 0 and covariance matrix $S$, and $x$ is one observation of it. "
            "Lengths and angles are measured with the inner product $⟨u, v⟩ = uᵀ G v$ in place of the dot "
            "product."
        ),
        formula("S = {};  G = {};  x = {}", s, g, plane.point),
        prose(
            "The covariance operator $C$ is the linear map defined by $C v = E[z ⟨z, v⟩]$, where $E$ denotes "
            "the expected value."
        ),
        define_directions("C"),
    ]
    return Problem("Principal components for another inner product", plane.given, statement, parts, solution)


def standardization(draws: Draws) -> Problem:
    plane = Plane.of(instances.first_fit(instances.standardization, draws))
    (a, b), (_, c) = plane.covariance.tolist()
    rho, scales, standard = b / sympy.sqrt(a * c), (sympy.sqrt(a), sympy.sqrt(c)), column(1, sympy.sign(b))
    correlation = Part(
        "correlation",
        prose("Find the correlation coefficient $ρ$ of the two variables."),
        rho,
        "Divide the covariance of the two variables by the product of their standard deviations.",
        [
            (b / (a * c), "This divides by the variances. Divide by their square roots."),
            (-rho, "The sign is wrong. A correlation has the same sign as the covariance."),
        ],
    )
    axis_mistakes = [
        (standard, "This is the direction in standardized units. Convert it back to the original units."),
        (
            plane.form * plane.first,
            "This divides an eigenvector of R by the standard deviations, which gives an eigenvector of GS. "
            "To return to the original units, multiply by them.",
        ),
    ]
    parts = [
        correlation,
        plane.ask_eigenvalues(
            prose("Find the eigenvalues of $R$, which are also those of $C$. List the larger one first.")
        ),
        plane.ask_axis(
            1,
            prose(
                "Find a vector in the first principal component direction, converted back to the original "
                f"units. This is an eigenvector of $C$ for the larger eigenvalue. {ANY_MULTIPLE}"
            ),
            axis_mistakes,
        ),
        plane.ask_projection(
            prose(
                "Find the reconstruction of $x$ from the first principal component, in the original units. "
                "This is the orthogonal projection of $x$ onto the direction in (c), for the inner product "
                "$⟨u, v⟩$."
            )
        ),
    ]

    def solution() -> Iterator[Block]:
        matrix, scaling = sympy.ImmutableMatrix([[1, rho], [rho, 1]]), sympy.diag(*scales)
        y = scaling.inv() * plane.point
        projected = standard * standard.dot(y) / 2
        yield prose(
            "The standard deviations are ${}$ and ${}$. Dividing the covariance ${}$ by their product gives",
            *scales,
            b,
        )
        yield formula("ρ = {};  R = {}", rho, matrix)
        yield from work_eigenvectors("R", matrix, plane.eigenvalues, (standard, column(1, -standard[1])))
        yield prose(
            "In standardized units, the first direction is that of $v₁$. Standardize $x$ to get $y$, and "
            "find the projection $q$ of $y$ onto $v₁$ with the dot product."
        )
        yield formula("y = {};  q = (v₁ᵀ y / v₁ᵀ v₁) v₁ = {}", y, projected)
        yield prose(
            "To return to the original units, multiply each entry by its standard deviation. That turns "
            "$v₁$ into the direction $w$, and $q$ into the reconstruction $p$."
        )
        yield formula("w = {};  p = {}", scaling * standard, scaling * projected)
        yield prose("Working in the original units gives the same: $C w = λ₁ w$ and $⟨w, x − p⟩ = 0$, with")
        yield formula("G = {};  C = S G = {}", plane.form, plane.covariance * plane.form)

    statement: list[Block] = [
        prose(TWO_VARIABLES),
        formula("S = {};  x = {}", plane.covariance, plane.point),
        prose(
            "Each variable is standardized, that is, divided by its standard deviation. The principal "
            "components are then found from the correlation matrix $R$."
        ),
        prose(
            "Equivalently, one can keep the original units and use the inner product $⟨u, v⟩ = uᵀ G v$, "
            "where $G$ is the diagonal matrix of the reciprocals of the two variances. The principal "
            "component directions, or principal axes, are then given by the eigenvectors of $C = S G$."
        ),
    ]
    given = {"S": plane.covariance, "x": plane.point}
    return Problem("Principal components of standardized variables", given, statement, parts, solution)


def polynomial_kernel(draws: Draws) -> Problem:
    planted, (start, end) = instances.first_fit(instances.polynomial_kernel, draws)
    plane, length = Plane.of(planted), end - start
    (a, b), (_, c) = plane.covariance.tolist()
    form_mistakes = [
        (sympy.eye(2), "The functions 1 and t are not orthonormal. Integrate their products."),
        (plane.covariance, "This is the covariance matrix S. The entries of G are integrals."),
    ]
    if length > 1:
        averages = "These are averages over the interval. Do not divide the integrals by its length."
        form_mistakes.append((plane.form / length, averages))
    gram = Part(
        "form",
        prose(
            "Let $f₁(t) = 1$ and $f₂(t) = t$. Find the $2 × 2$ matrix $G$ of the inner product in this "
            "basis, whose entries are $Gᵢⱼ = ⟨fᵢ, fⱼ⟩$."
        ),
        plane.form,
        "The entries of G are the integrals of 1, t and t² over the interval.",
        form_mistakes,
    )
    axis_mistakes = []
    if abs(plane.first[0]) != abs(plane.first[1]):
        axis_mistakes.append((plane.first[::-1], "The constant term and the coefficient of t are exchanged."))
    question = prose(
        f"Find an eigenfunction for the larger eigenvalue, as a polynomial in $t$. {ANY_MULTIPLE}"
    )
    function = plane.ask_axis(1, question, axis_mistakes)
    projection = plane.ask_projection(
        prose(
            "Find the orthogonal projection of the function $x(t) = {}$ onto that eigenfunction, for the "
            "inner product above. Give it as a polynomial in $t$.",
            line(plane.point),
        )
    )
    parts = [
        gram,
        plane.ask_eigenvalues(prose("Find the two positive eigenvalues of $C$. List the larger one first.")),
        replace(function, name="eigenfunction", is_polynomial=True),
        replace(projection, is_polynomial=True),
    ]

    def solution() -> Iterator[Block]:
        yield prose(
            "Write a polynomial of degree at most 1 as a column vector, with its constant term first. "
            "Then $⟨u, v⟩ = uᵀ G v$, where the entries of $G$ are the integrals of $1$, $t$ and $t²$."
        )
        yield formula("G = {};  x = {}", plane.form, plane.point)
        yield prose(
            "For every $f$, the function $C f$ is such a polynomial, and its column is $S$ times the column "
            "of $⟨f₁, f⟩$ and $⟨f₂, f⟩$. So an eigenfunction for a positive eigenvalue is such a polynomial "
            "too. If $f$ has the column $v$, those two inner products make up $G v$. On these polynomials, "
            "therefore,"
        )
        yield from plane.work()
        yield from plane.work_projection()
        functions = map(line, (plane.first, plane.projected(plane.first)))
        yield prose(
            "As polynomials, the eigenfunction $v₁$ is ${}$, and the projection $p$ is ${}$.", *functions
        )

    s, t = sympy.symbols("s t")
    f, g, k = sympy.symbols("f g k", cls=sympy.Function)
    statement: list[Block] = [
        prose(
            "The random function $z(t) = a + b t$ is defined on the interval $[{}, {}]$. The vector $(a, b)$ "
            "has mean 0 and covariance matrix $S$. The covariance of $z(s)$ and $z(t)$ is then $k(s, t)$, "
            "which is called the covariance function, or kernel.",
            start,
            end,
        ),
        formula(
            "S = {};  k(s, t) = {}", plane.covariance, combination([(a, ""), (b, "(s + t)"), (c, "s t")])
        ),
        prose("The inner product of two functions, and the covariance operator $C$, are defined by"),
        formula(
            "⟨f, g⟩ = {};  (C f)(s) = {}",
            sympy.Integral(f(t) * g(t), (t, start, end)),
            sympy.Integral(k(s, t) * f(t), (t, start, end)),
        ),
        prose("An eigenfunction of $C$ for the eigenvalue $λ$ is a nonzero function $f$ with $C f = λ f$."),
    ]
    given = {"S": plane.covariance, "interval": column(start, end), "x": plane.point}
    return Problem("Principal components of a random function", given, statement, parts, solution)
