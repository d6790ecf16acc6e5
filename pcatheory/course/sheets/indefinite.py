"""Topics whose form is not an inner product."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import sympy

from pcatheory._support.containers import Array
from pcatheory.course.sheets import instances
from pcatheory.course.sheets.problem import Part, Problem, exactly, floats
from pcatheory.course.sheets.questions import ANY_MULTIPLE, TWO_VARIABLES, Plane, column, define_directions
from pcatheory.course.sheets.seeds import Draws
from pcatheory.explanation.document import Block, combination, formula, prose


def boost(draws: Draws) -> Problem:
    plane = Plane.of(instances.first_fit(instances.boost, draws))
    (space, time), (x, t), u = plane.eigenvalues, plane.point, plane.second
    beta = u[0] / u[1]
    gamma = 1 / sympy.sqrt(1 - beta**2)
    eigenvalues = plane.ask_eigenvalues(
        prose(
            "Find the eigenvalues of $C$, with their signs. List that of the space-like eigenvector first."
        ),
        [
            (
                column(space, -time),
                "These are the variances along the two axes. The eigenvalue of the time axis is negative.",
            ),
            (
                column(-time, -space),
                "The signs are reversed. The eigenvalues have the same sum as the diagonal entries of C.",
            ),
        ],
    )
    velocity = Part(
        "velocity",
        prose(
            "Find the observer's velocity $β$, with its sign. It is the position entry of a time-like "
            "eigenvector divided by its time entry."
        ),
        beta,
        "The time-like eigenvector belongs to the negative eigenvalue. The velocity lies between −1 and 1.",
        [
            (
                1 / beta,
                "This is faster than light. It uses the space-like eigenvector, or divides time by position.",
            ),
            (-beta, "The sign is wrong, as it would be for an eigenvector of GS. The matrix C is SG."),
        ],
    )
    clock = Part(
        "time",
        prose(
            "Let $e$ be the time-like eigenvector with $⟨e, e⟩ = −1$ whose time entry is positive. Write $x$ "
            "as the sum of $τ e$ and a space-like eigenvector. Find the number $τ$, which is the time of the "
            "event $x$ for the observer."
        ),
        gamma * (t - beta * x),
        "A space-like eigenvector v has ⟨e, v⟩ = 0, so τ = ⟨e, x⟩ / ⟨e, e⟩.",
        [
            (-gamma * (t - beta * x), "The sign is wrong. To get τ, divide ⟨e, x⟩ by ⟨e, e⟩, which is −1."),
            (
                t - beta * x,
                "The factor γ is missing: (β, 1) must be multiplied by γ = 1/√(1 − β²) to have ⟨e, e⟩ = −1.",
            ),
            (gamma * (t + beta * x), "This uses the velocity −β, or the dot product in place of ⟨e, x⟩."),
            (gamma * (x - beta * t), "This is the position of the event for the observer, not its time."),
        ],
    )

    def solution() -> Iterator[Block]:
        future = u * sympy.sign(u[1])
        yield prose("Multiplying the two matrices gives")
        yield from plane.work()
        yield prose(
            "Since $⟨v₁, v₁⟩ = {}$ and $⟨v₂, v₂⟩ = {}$, the eigenvector $v₁$ is space-like and $v₂$ is "
            "time-like. The position entry of $v₂$ divided by its time entry is $β = {}$.",
            plane.product(plane.first, plane.first),
            plane.product(u, u),
            beta,
        )
        yield prose("Scale $v₂$ so that $⟨e, e⟩ = −1$ and the time entry is positive:")
        yield formula("e = (1 / {}) {}", sympy.sqrt(-plane.product(u, u)), future)
        yield prose("Because $⟨e, v₁⟩ = 0$, we have $⟨e, x⟩ = τ ⟨e, e⟩ = −τ$. Therefore")
        yield formula("τ = −⟨e, x⟩ = −eᵀ G x = {}", clock.answer)

    statement: list[Block] = [
        prose(
            "An event is a vector with two entries: a position, and then a time, in units in which the speed "
            "of light is 1. A random event has mean 0 and covariance matrix $S$, and $x$ is one event."
        ),
        formula("S = {};  G = {};  x = {}", plane.covariance, plane.form, plane.point),
        prose(
            "The dot product is replaced by the Minkowski form, $⟨u, v⟩ = uᵀ G v$. A vector $v$ is called "
            "space-like if $⟨v, v⟩ > 0$, and time-like if $⟨v, v⟩ < 0$."
        ),
        prose(
            "The matrix $C = S G$ has a space-like eigenvector and a time-like one. They give the space axis "
            "and the time axis of a moving observer, for whom the position and the time of the random event "
            "are uncorrelated. The change to this observer's coordinates is called a Lorentz boost."
        ),
    ]
    parts = [eigenvalues, velocity, clock]
    return Problem("Principal axes in spacetime", plane.given, statement, parts, solution)


def signature(draws: Draws) -> Problem:
    pivots, steps = map(exactly, instances.first_fit(instances.signature, draws))
    form, basis, signs = steps.T * sympy.diag(*pivots) * steps, steps.inv(), [*map(sympy.sign, pivots)]
    space, time, kernel = map(signs.count, (1, -1, 0))
    witness = basis[:, signs.index(-1)]

    def is_time_like(v: Array) -> bool:
        return bool(np.vdot(v, floats(form) @ v).real < -1e-12 * np.vdot(v, v).real)

    mistakes = [(column(3, 0, 0), "The signs on the diagonal of G do not by themselves give the signature.")]
    if space != time:
        mistakes.append((column(time, space, kernel), "The number of positive values, p, comes first."))
    parts = [
        Part(
            "signature",
            prose("Find the signature. Give the three numbers in the order $(p, q, d)$."),
            column(space, time, kernel),
            "Complete the squares in ⟨v, v⟩. Then p and q count the squares with positive and with negative "
            "coefficients, and p + q + d = 3.",
            mistakes,
        ),
        Part(
            "time-like vector",
            prose("A vector $v$ is called time-like if $⟨v, v⟩ < 0$. Find any one time-like vector."),
            witness,
            "For this vector, ⟨v, v⟩ is not negative. Complete the squares, and choose v so that a square "
            "with a negative coefficient is 1 and the others are 0.",
            holds=is_time_like,
        ),
    ]

    def solution() -> Iterator[Block]:
        squares = [(form[i, i], f"{name}²") for i, name in enumerate("xyz")]
        products = [(2 * form[i, j], f"{m} {n}") for (i, m), (j, n) in combinations(enumerate("xyz"), 2)]
        yield prose("Write $v = (x, y, z)$. Then")
        yield formula("⟨v, v⟩ = {}", combination([*squares, *products]))
        yield prose("Completing the square in $x$, and then in $y$, gives")
        yield formula("⟨v, v⟩ = {}", combination([(d, f"{n}²") for d, n in zip(pivots, "abc", strict=True)]))
        yield prose("in the new coordinates")
        lines = [combination([*zip(steps[k, :], "xyz", strict=True)]) for k in range(3)]
        yield formula("a = {};  b = {};  c = {}", *lines)
        yield prose(
            "There are no cross terms, so these are the coordinates in an orthogonal basis. For its three "
            "vectors, $⟨v, v⟩$ takes the values ${}$, ${}$ and ${}$, which are the coefficients of $a²$, "
            "$b²$ and $c²$. So the signature is $({}, {}, {})$.",
            *pivots,
            space,
            time,
            kernel,
        )
        yield prose(
            f"For a time-like vector, set ${'abc'[signs.index(-1)]} = 1$ and the other two new coordinates "
            "to 0. Solving for $z$, then $y$, then $x$ gives"
        )
        yield formula("v = {};  ⟨v, v⟩ = {}", witness, witness.dot(form * witness))

    statement: list[Block] = [
        prose(
            "The matrix $G$ defines a symmetric bilinear form, $⟨u, v⟩ = uᵀ G v$, on vectors with three real "
            "entries. It is like an inner product, except that $⟨v, v⟩$ need not be positive for $v ≠ 0$."
        ),
        formula("G = {}", form),
        prose(
            "A basis is orthogonal if $⟨u, v⟩ = 0$ for any two different vectors in it. Let $p$, $q$ and $d$ "
            "be the numbers of vectors $v$ in such a basis for which $⟨v, v⟩$ is positive, negative and "
            "zero, respectively. By Sylvester's law of inertia, they are the same for every orthogonal "
            "basis. The triple $(p, q, d)$ is called the signature of the form."
        ),
    ]
    return Problem("The signature of a symmetric bilinear form", {"G": form}, statement, parts, solution)


def degenerate(draws: Draws) -> Problem:
    plane = Plane.of(instances.first_fit(instances.degenerate, draws))
    kernel = Part(
        "kernel",
        prose(f"Find a vector that spans the kernel of $G$. {ANY_MULTIPLE}"),
        plane.second,
        "Multiply back to check: a vector v in the kernel has Gv = 0.",
        [
            (plane.form[:, 0], "This spans the column space of G. The kernel holds the solutions of Gv = 0."),
            (plane.first, "This is an eigenvector of C, but it does not solve Gv = 0."),
        ],
        "scale",
    )
    projection = plane.ask_projection(
        prose(
            "Write $x$ as the sum of a vector $p$ in the first principal component direction and a vector in "
            "the kernel of $G$. Find $p$, which is called the projection of $x$ along the kernel."
        )
    )
    parts = [kernel, plane.ask_eigenvalues(), plane.ask_axis(1), projection]

    def solution() -> Iterator[Block]:
        yield prose(
            "The rows of $G$ are proportional, so $G v = 0$ is a single equation. Its solutions are the "
            "multiples of $({}, {})$. Next,",
            *plane.second,
        )
        yield from plane.work()
        yield prose(
            "The first principal component direction is that of $v₁$, and $v₂$ spans the kernel. Since "
            "$x − p$ lies in the kernel, $⟨u, x − p⟩ = uᵀ G (x − p) = 0$ for every $u$."
        )
        yield from plane.work_projection()

    statement: list[Block] = [
        prose(f"{TWO_VARIABLES} The dot product is replaced by the bilinear form $⟨u, v⟩ = uᵀ G v$."),
        formula("S = {};  G = {};  x = {}", plane.covariance, plane.form, plane.point),
        prose(
            "The kernel, or null space, of $G$ is the set of vectors $v$ with $G v = 0$. Here it contains "
            "nonzero vectors, and a form with this property is called degenerate."
        ),
        define_directions("C = S G"),
    ]
    return Problem("Principal components for a degenerate form", plane.given, statement, parts, solution)
