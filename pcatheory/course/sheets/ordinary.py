"""Topics that need only the dot product."""

from collections.abc import Iterator

import sympy

from pcatheory.course.sheets import instances
from pcatheory.course.sheets.problem import Part, Problem, exactly
from pcatheory.course.sheets.questions import BOTH_DIRECTIONS, TWO_VARIABLES, Plane, define_directions
from pcatheory.course.sheets.seeds import Draws
from pcatheory.explanation.document import Block, formula, prose


def covariance(draws: Draws) -> Problem:
    mean, deviations = instances.first_fit(instances.covariance, draws)
    table, m, sums = map(exactly, (mean + deviations, mean, deviations.T @ deviations))
    uncentered = "The data were not centered. Subtract the mean from each observation before you multiply."
    parts = [
        Part(
            "mean",
            prose(
                "Find the sample mean vector $m$, which lists the means of the first and second variables."
            ),
            m,
            "Average each column of X. As a check, the deviations from a column's mean add up to 0.",
            [
                (m * 4, "This is the sum of the observations. Divide it by N."),
                (m * 4 / 3, "The sample mean divides by N. Only the sample covariance divides by N − 1."),
            ],
        ),
        Part(
            "covariance",
            prose("Find the $2 × 2$ sample covariance matrix $S$. Use the divisor $N − 1$."),
            sums / 3,
            "Subtract from each column of X its mean. The entry in row j and column k of S is the dot "
            "product of the centered columns j and k, divided by N − 1.",
            [
                (sums / 4, "This divides by N, and the problem asks for N − 1."),
                (sums, "These are the sums of squares and products. Divide them by N − 1."),
                (table.T * table / 3, uncentered),
                (table.T * table / 4, uncentered),
            ],
        ),
    ]

    def solution() -> Iterator[Block]:
        yield prose("Add up each column of $X$, and divide by $N = 4$.")
        yield formula("m = {} {} = {}", sympy.Rational(1, 4), 4 * m, m)
        yield prose("Subtract from each column its mean, to get the centered data matrix $Y$.")
        yield formula("Y = {}", exactly(deviations))
        yield prose("The matrix $Yᵀ Y$ holds the sums of squares and products. Divide it by $N − 1 = 3$.")
        yield formula("S = {} Yᵀ Y = {} {} = {}", sympy.Rational(1, 3), sympy.Rational(1, 3), sums, sums / 3)

    statement: list[Block] = [
        prose(
            "The data matrix $X$ holds $N = 4$ observations of two variables. Each row is an observation, "
            "and each column is a variable."
        ),
        formula("X = {}", table),
    ]
    return Problem("Sample mean and sample covariance", {"X": table}, statement, parts, solution)


def euclidean(draws: Draws) -> Problem:
    plane = Plane.of(instances.first_fit(instances.euclidean, draws))
    v, w, x = plane.first, plane.second, plane.point
    score = Part(
        "score",
        prose(
            "Find the score of $x$ on the first principal component. This is the dot product $eᵀ x$, where "
            "$e$ is a unit vector in the first principal component direction. Either sign is accepted."
        ),
        abs(v.dot(x)) / v.norm(),
        "Divide an eigenvector for the larger eigenvalue by its length, and take the dot product with x.",
        [
            (v.dot(x), "The eigenvector was not scaled to unit length."),
            (v.dot(x) / v.dot(v), "This divides by the eigenvector's squared length. Divide by its length."),
            (w.dot(x) / w.norm(), "This is the score on the second principal component."),
        ],
        "sign",
    )

    def solution() -> Iterator[Block]:
        yield from plane.work()
        yield prose(f"{BOTH_DIRECTIONS} Dividing $v₁$ by its length gives a unit vector $e$, so the score is")
        yield formula("eᵀ x = v₁ᵀ x / {} = {} / {} = {}", v.norm(), v.dot(x), v.norm(), v.dot(x) / v.norm())
        yield prose("The unit vector $−e$ would do as well, and gives the opposite sign.")

    statement: list[Block] = [
        prose(TWO_VARIABLES),
        formula("S = {};  x = {}", plane.covariance, x),
        define_directions("S"),
    ]
    parts = [plane.ask_eigenvalues(), plane.ask_axis(1), plane.ask_axis(2), score]
    return Problem("Principal components of two variables", plane.given, statement, parts, solution)


def projection(draws: Draws) -> Problem:
    planted, center, order = instances.first_fit(instances.projection, draws)
    matrix, values, x, m = map(exactly, (planted.covariance, planted.eigenvalues, planted.point, center))
    axes, total = [*map(exactly, planted.axes)], sum(values)
    v, shown = axes[0], dict(zip("uvw", order, strict=True))
    along = [axis * axis.dot(x - m) / axis.dot(axis) for axis in axes]
    smaller = "This uses the wrong eigenvector. L is parallel to the one with the largest eigenvalue."
    parts = [
        Part(
            "projection",
            prose(
                "Find the three coordinates of the orthogonal projection of $x$ onto $L$. This point is the "
                "reconstruction of $x$ from the first principal component."
            ),
            m + along[0],
            "The line L passes through the mean, parallel to the eigenvector with the largest eigenvalue.",
            [
                (along[0], "The mean was subtracted before projecting, but not added back afterward."),
                (
                    v * v.dot(x) / v.dot(v),
                    "This projects onto a line through the origin, but L passes through the mean.",
                ),
                (
                    m + v * v.dot(x) / v.dot(v),
                    "The mean was added after projecting, but not subtracted first.",
                ),
                (
                    m + v * v.dot(x - m),
                    "The eigenvector is not of unit length. Divide by its squared length when you project.",
                ),
                *[(m + other, smaller) for other in along[1:]],
            ],
        ),
        Part(
            "loss",
            prose(
                "Find the expected squared reconstruction error, or loss. This is the expected squared "
                "distance from the random vector $z$ to $L$."
            ),
            total - values[0],
            "The expected squared error is the sum of the variances of the discarded principal components.",
            [
                (values[0], "This is the variance that the first component explains, not what it leaves."),
                (values[2], "This is the error if two components are kept. Here only one is kept."),
                (total, "This is the total variance, part of which the first component explains."),
                (
                    (x - m - along[0]).norm() ** 2,
                    "This is the squared error of the one observation x, not the expected squared error.",
                ),
            ],
        ),
        Part(
            "share",
            prose(
                "Find the proportion of the total variance that is explained by the first principal "
                "component. Give a number between 0 and 1."
            ),
            values[0] / total,
            "Divide the variance of the first component by the sum of the variances of the three variables.",
            [
                (1 - values[0] / total, "This is the proportion that is left unexplained."),
                (100 * values[0] / total, "A proportion lies between 0 and 1. For a percentage, type %."),
                (
                    values[0] ** 2 / values.dot(values),
                    "The eigenvalues of S are already variances, so do not square them.",
                ),
            ],
        ),
    ]

    def solution() -> Iterator[Block]:
        yield prose("Multiply each eigenvector by $S$ to find its eigenvalue.")
        for name, k in shown.items():
            yield formula(f"S {name} = {{}} = {{}} {name}", matrix * axes[k], values[k])
        best = "uvw"[order.index(0)]
        yield prose(
            f"The line $L$ passes through the mean $m$ and is parallel to ${best}$, which has the largest "
            f"eigenvalue. To find the projection $p$, project $x − m$ onto ${best}$ and add the mean back."
        )
        yield formula(
            f"x − m = {{}};  {best}ᵀ (x − m) = {{}};  {best}ᵀ {best} = {{}}", x - m, v.dot(x - m), v.dot(v)
        )
        yield formula(f"p = m + ({{}} / {{}}) {best} = {{}}", v.dot(x - m), v.dot(v), m + along[0])
        yield prose(
            "The eigenvalues are the variances of the principal components. The expected squared error is "
            "the sum of the two that are discarded, ${} + {} = {}$.",
            *values[1:],
            total - values[0],
        )
        yield prose(
            "The total variance is the sum of all three, ${}$, so the proportion explained is ${}$.",
            total,
            values[0] / total,
        )

    vectors = {name: axes[k] for name, k in shown.items()}
    statement: list[Block] = [
        prose(
            "A random vector $z$ has covariance matrix $S$ and mean $m$, and $x$ is one observation of it."
        ),
        formula("S = {};  m = {};  x = {}", matrix, m, x),
        prose("The following are eigenvectors of $S$. They are in no particular order, and not normalized."),
        formula("u = {};  v = {};  w = {}", *vectors.values()),
        prose(
            "Let $L$ be the best-fitting line: of all lines, the one that minimizes the expected squared "
            "Euclidean distance from $z$ to the line."
        ),
    ]
    given = {"S": matrix, "m": m, "x": x, **vectors}
    return Problem("Reconstruction from one principal component", given, statement, parts, solution)


def complex_data(draws: Draws) -> Problem:
    plane = Plane.of(instances.first_fit(instances.complex_data, draws))
    v, w, x = plane.first, plane.second, plane.point
    length = plane.product(v, v)
    square, other, unconjugated = (abs(plane.product(u, x)) ** 2 for u in (v, w, v.conjugate()))
    conjugated = "This is an eigenvector of the complex conjugate of S, not of S. Check the sign of i."
    score = Part(
        "squared score",
        prose(
            "The score of $x$ on the first principal component is the complex number $⟨e, x⟩$, where $e$ is "
            "a vector in the first principal component direction with $⟨e, e⟩ = 1$. Find its squared "
            "modulus, $|⟨e, x⟩|²$."
        ),
        square / length,
        "Take an eigenvector v for the larger eigenvalue, and divide |⟨v, x⟩|² by ⟨v, v⟩. Each inner "
        "product conjugates its first vector, and the result is a real number.",
        [
            (
                unconjugated / length,
                "A conjugate is missing: ⟨e, x⟩ uses the conjugates of the entries of e.",
            ),
            (square, "The eigenvector was not scaled to unit length."),
            (
                sympy.sqrt(square / length),
                "This is the modulus of the score. The problem asks for its square.",
            ),
            (other / length, "This uses the second principal component, not the first."),
        ],
    )

    def solution() -> Iterator[Block]:
        yield from plane.work()
        yield prose(f"{BOTH_DIRECTIONS} Each inner product conjugates the entries of its first vector, so")
        yield plane.work_product()
        yield prose("Dividing $v₁$ by its length, the square root of $⟨v₁, v₁⟩$, gives $e$. Therefore")
        yield formula("|⟨e, x⟩|² = |⟨v₁, x⟩|² / ⟨v₁, v₁⟩ = {}", square / length)

    statement: list[Block] = [
        prose(
            "For complex vectors, the inner product is $⟨u, v⟩ = uᴴ v$, where $uᴴ$ is the conjugate "
            "transpose of $u$. A complex random vector $z$ has mean 0 and covariance matrix $S$, which is "
            "the expected value of $z zᴴ$. The vector $x$ is one observation of $z$."
        ),
        formula("S = {};  x = {}", plane.covariance, x),
        define_directions("S"),
        prose("A direction consists of all the complex multiples of its eigenvector."),
    ]
    axes = [plane.ask_axis(k, None, [(u.conjugate(), conjugated)]) for k, u in ((1, v), (2, w))]
    parts = [plane.ask_eigenvalues(), *axes, score]
    return Problem("Principal components of complex data", plane.given, statement, parts, solution)
