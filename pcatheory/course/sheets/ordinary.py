"""Topics that need only the dot product."""

from collections.abc import Iterator

import sympy

from pcatheory.course.sheets import instances
from pcatheory.course.sheets.problem import Part, Problem, exactly
from pcatheory.course.sheets.questions import Plane, steps
from pcatheory.course.sheets.seeds import Draws
from pcatheory.explanation.document import Block, formula, prose


def covariance(draws: Draws) -> Problem:
    mean, deviations = instances.first_fit(instances.covariance, draws)
    table, sums = exactly(mean + deviations), exactly(deviations.T @ deviations)
    uncentered = "The samples were not centered. Subtract the mean before you multiply."
    parts = [
        Part(
            "mean",
            prose("Find their mean $m$."),
            exactly(mean),
            "Average each column. The samples less their mean must add up to 0.",
            [
                (exactly(mean) * 4, "This is the sum of the samples."),
                (exactly(mean) * 4 / 3, "The mean divides by N. Only the covariance divides by N − 1."),
            ],
        ),
        Part(
            "covariance",
            prose("Find their covariance matrix $S$, with the divisor $N − 1$."),
            sums / 3,
            "Each entry sums the products of two centered columns, so S is symmetric.",
            [
                (sums / 4, "This divides by N, and the problem asks for N − 1."),
                (sums, "These are the sums of products, not yet divided."),
                (table.T * table / 3, uncentered),
                (table.T * table / 4, uncentered),
            ],
        ),
    ]
    statement: list[Block] = [prose("Each row of $X$ is one of $N = 4$ samples."), formula("X = {}", table)]
    return Problem(
        "The covariance of a table",
        {"X": table},
        statement,
        parts,
        lambda: steps(["The mean", "The covariance"], table),
    )


def euclidean(draws: Draws) -> Problem:
    plane = Plane.of(instances.first_fit(instances.euclidean, draws))
    v, w, x = plane.first, plane.second, plane.point
    size = abs(v.dot(x)) / v.norm()
    score = Part(
        "score",
        prose(
            "Find the score of $x$: its coordinate along a unit vector on the first axis, with either sign."
        ),
        size,
        "The score is the dot product of x with a unit vector on the first axis.",
        [
            (v.dot(x), "The axis was not scaled to unit length."),
            (v.dot(x) / v.dot(v), "This divides by the axis's squared length."),
            (w.dot(x) / w.norm(), "This is the score along the second axis."),
        ],
        "sign",
    )

    def solution() -> Iterator[Block]:
        yield from plane.work()
        yield prose("For the score, take any multiple $v$ of the first axis, and divide by its length.")
        yield plane.work_product(v)
        yield prose("So the score is ${}$, or its negative if the axis points the other way.", size)

    statement: list[Block] = [
        prose("Data of mean 0 have the covariance $S$, and $x$ is a point. Use the dot product: $G = I$."),
        formula("S = {};  x = {}", plane.covariance, x),
    ]
    parts = [plane.ask_eigenvalues(), plane.ask_axis(1), plane.ask_axis(2), score]
    return Problem("Principal axes in the plane", plane.given, statement, parts, solution)


def projection(draws: Draws) -> Problem:
    planted, center, order = instances.first_fit(instances.projection, draws)
    matrix, values, x, m = map(exactly, (planted.covariance, planted.eigenvalues, planted.point, center))
    axes, total = [*map(exactly, planted.axes)], sum(values)
    v, shown = axes[0], dict(zip("uvw", order, strict=True))
    along = [axis * axis.dot(x - m) / axis.dot(axis) for axis in axes]
    parts = [
        Part(
            "projection",
            prose("Find the orthogonal projection of $x$ on the line that fits the distribution best."),
            m + along[0],
            "The best line passes through the mean, along the eigenvector of the largest eigenvalue.",
            [
                (along[0], "The mean was subtracted, and not added back."),
                (v * v.dot(x) / v.dot(v), "This line passes through 0. The best one holds the mean."),
                (m + v * v.dot(x) / v.dot(v), "The mean was added, but not subtracted first."),
                (
                    m + v * v.dot(x - m),
                    "The eigenvector is not of unit length: divide by its squared length.",
                ),
                *[(m + other, "This line follows a smaller eigenvalue.") for other in along[1:]],
            ],
        ),
        Part(
            "loss",
            prose("Find the loss: the expected squared distance of the distribution from that line."),
            total - values[0],
            "The loss is the variance along the axes that the line leaves out.",
            [
                (values[0], "This is the variance that the line keeps."),
                (values[2], "This is the loss of the best plane. A line leaves out two axes."),
                (total, "This is the total variance, of which the line keeps a part."),
                ((x - m - along[0]).norm() ** 2, "This is the squared distance of x, not the expected one."),
            ],
        ),
        Part(
            "share",
            prose("Find the share of the total variance that the line keeps."),
            values[0] / total,
            "Divide the variance along the line by the total variance, which is tr S.",
            [
                (1 - values[0] / total, "This is the share that is lost."),
                (100 * values[0] / total, "A share lies between 0 and 1. A percentage needs its sign, %."),
                (
                    values[0] ** 2 / values.dot(values),
                    "Eigenvalues are variances already: do not square them.",
                ),
            ],
        ),
    ]

    def solution() -> Iterator[Block]:
        yield prose("Multiply each eigenvector by $S$ to find its eigenvalue.")
        for name, k in shown.items():
            yield formula(f"S {name} = {{}} = {{}} {name}", matrix * axes[k], values[k])
        best = "uvw"[order.index(0)]
        yield prose(f"The best line passes through $m$, along ${best}$, whose eigenvalue is the largest.")
        yield formula(f"⟨{best}, x − m⟩ = {{}};  ⟨{best}, {best}⟩ = {{}}", v.dot(x - m), v.dot(v))
        yield formula(f"m + (⟨{best}, x − m⟩ / ⟨{best}, {best}⟩) {best} = {{}}", m + along[0])
        yield prose(
            "The loss is the sum of the other eigenvalues, ${} + {} = {}$.", *values[1:], total - values[0]
        )
        yield prose(
            "The total variance is $tr S = {}$, so the line keeps ${}$ of it.", total, values[0] / total
        )

    vectors = {name: axes[k] for name, k in shown.items()}
    statement: list[Block] = [
        prose(
            "A distribution has the covariance $S$ and the mean $m$, and $x$ is a point. Use the dot product."
        ),
        formula("S = {};  m = {};  x = {}", matrix, m, x),
        prose("These are eigenvectors of $S$, in no particular order."),
        formula("u = {};  v = {};  w = {}", *vectors.values()),
    ]
    given = {"S": matrix, "m": m, "x": x, **vectors}
    return Problem("Projection and loss", given, statement, parts, solution)


def complex_data(draws: Draws) -> Problem:
    plane = Plane.of(instances.first_fit(instances.complex_data, draws))
    v, w, x = plane.first, plane.second, plane.point
    length = plane.product(v, v)
    square, other, unconjugated = (abs(plane.product(u, x)) ** 2 for u in (v, w, v.conjugate()))
    conjugated = "This is the conjugate of the axis, an eigenvector of Sᵀ. Check the sign of i."
    score = Part(
        "squared score",
        prose("Find $|⟨e, x⟩|²$, where $e$ is the first axis, of unit length."),
        square / length,
        "Conjugate the axis in ⟨v, x⟩, and also in ⟨v, v⟩. The result is real.",
        [
            (unconjugated / length, "A conjugate is missing: ⟨e, x⟩ conjugates e."),
            (square, "The axis was not scaled to unit length."),
            (sympy.sqrt(square / length), "This is the size of the score, not yet squared."),
            (other / length, "This is along the second axis."),
        ],
    )

    def solution() -> Iterator[Block]:
        yield from plane.work()
        yield prose("For the score, take any multiple $v$ of the first axis. The product conjugates it.")
        yield plane.work_product(v)
        yield formula("|⟨e, x⟩|² = |⟨v, x⟩|² / ⟨v, v⟩ = {}", square / length)

    statement: list[Block] = [
        prose(
            "Complex data $z$ of mean 0 have the covariance $S$, the mean of $z zᴴ$, and $x$ is a point. "
            "The inner product is $⟨u, v⟩ = uᴴ v$, so $G = I$."
        ),
        formula("S = {};  x = {}", plane.covariance, x),
    ]
    axes = [plane.ask_axis(k, None, [(u.conjugate(), conjugated)]) for k, u in ((1, v), (2, w))]
    return Problem("Complex data", plane.given, statement, [plane.ask_eigenvalues(), *axes, score], solution)
