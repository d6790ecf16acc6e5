"""Topics whose form is not an inner product."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np
import sympy

from pcatheory._support.containers import Array
from pcatheory.course.sheets import instances
from pcatheory.course.sheets.problem import Part, Problem, exactly, floats
from pcatheory.course.sheets.questions import Plane, column
from pcatheory.course.sheets.seeds import Draws
from pcatheory.explanation.document import Block, combination, formula, prose


def boost(draws: Draws) -> Problem:
    plane = Plane.of(instances.first_fit(instances.boost, draws))
    (space, time), (x, t), u = plane.eigenvalues, plane.point, plane.second
    beta = u[0] / u[1]
    gamma = 1 / sympy.sqrt(1 - beta**2)
    eigenvalues = plane.ask_eigenvalues(
        prose("Find the eigenvalues of $C = S G$, that of the space axis first."),
        [
            (column(space, -time), "These are the variances. A time axis has a negative eigenvalue."),
            (column(-time, -space), "The signs are reversed. Check tr C, and that space is positive."),
        ],
    )
    velocity = Part(
        "velocity",
        prose("Find the velocity $β$ of the rest frame: the time axis's space entry over its time entry."),
        beta,
        "The time axis is the eigenvector of the negative eigenvalue, and is slower than light.",
        [
            (1 / beta, "This is faster than light. It is the space axis, or the ratio is upside down."),
            (-beta, "The sign is wrong, as it is for an eigenvector of GS. The operator is SG."),
        ],
    )
    clock = Part(
        "time",
        prose(
            "Find the event's time in that frame: its coordinate along the unit time axis, toward the future."
        ),
        gamma * (t - beta * x),
        "For the unit time axis e, which has ⟨e, e⟩ = −1, the coordinate of x is ⟨e, x⟩ / ⟨e, e⟩.",
        [
            (-gamma * (t - beta * x), "The sign is wrong. The coordinate divides by ⟨e, e⟩, which is −1."),
            (t - beta * x, "The time axis was not scaled to ⟨e, e⟩ = −1: the factor γ is missing."),
            (gamma * (t + beta * x), "This boosts the wrong way, or uses the dot product."),
            (gamma * (x - beta * t), "This is the event's place in that frame."),
        ],
    )

    def solution() -> Iterator[Block]:
        future = u * sympy.sign(u[1])
        yield from plane.work()
        yield prose(
            "The time axis belongs to the negative eigenvalue. Take a multiple $u$ toward the future."
        )
        yield plane.work_product(future, "u")
        yield prose("Its space entry over its time entry is $β = {}$.", beta)
        yield prose("Divide $u$ by ${}$ to get the unit axis $e$.", sympy.sqrt(-plane.product(u, u)))
        yield prose("The event's time is then $⟨e, x⟩ / ⟨e, e⟩ = −⟨e, x⟩ = {}$.", clock.answer)

    statement: list[Block] = [
        prose(
            "Events have one coordinate of space and then one of time, and light has speed 1. Their mean is "
            "0 and their covariance is $S$, and $x$ is an event. Use Minkowski's form $G$."
        ),
        formula("S = {};  G = {};  x = {}", plane.covariance, plane.form, plane.point),
    ]
    return Problem("A boost", plane.given, statement, [eigenvalues, velocity, clock], solution)


def signature(draws: Draws) -> Problem:
    pivots, steps = map(exactly, instances.first_fit(instances.signature, draws))
    form, basis, signs = steps.T * sympy.diag(*pivots) * steps, steps.inv(), [*map(sympy.sign, pivots)]
    space, time, kernel = map(signs.count, (1, -1, 0))
    witness = basis[:, signs.index(-1)]

    def is_time_like(v: Array) -> bool:
        return bool(np.vdot(v, floats(form) @ v).real < -1e-12 * np.vdot(v, v).real)

    mistakes = [
        (column(3, 0, 0), "The signs on the diagonal give the signature only in an orthogonal basis.")
    ]
    if space != time:
        mistakes.append((column(time, space, kernel), "Space comes first, and it is positive."))
    parts = [
        Part(
            "signature",
            prose(
                "Find its signature: how many vectors of an orthogonal basis are space-like, "
                "time-like and in the kernel."
            ),
            column(space, time, kernel),
            "Complete the squares in ⟨v, v⟩, and count the positive, negative and missing ones.",
            mistakes,
        ),
        Part(
            "time-like vector",
            prose("Find any time-like vector: one with $⟨v, v⟩ < 0$."),
            witness,
            "For this vector ⟨v, v⟩ is not negative. Complete the squares, and make the positive ones 0.",
            holds=is_time_like,
        ),
    ]

    def solution() -> Iterator[Block]:
        yield prose("Write $v = (x, y, z)$, and complete the square in $x$, then in $y$.")
        names = ["a", "b", "c"]
        lines = [combination([*zip(steps[k, :], "xyz", strict=True)]) for k in range(3)]
        yield formula("⟨v, v⟩ = {}", combination([(d, f"{n}²") for d, n in zip(pivots, names, strict=True)]))
        yield formula("a = {};  b = {};  c = {}", *lines)
        yield prose(
            "The coordinates $a$, $b$, $c$ are those of an orthogonal basis. By Sylvester's law, the "
            "signs before their squares give the signature, ({}, {}, {}).",
            space,
            time,
            kernel,
        )
        name = names[signs.index(-1)]
        yield prose(
            f"For a time-like vector, set ${name} = 1$ and the other two to 0, and solve from $z$ back."
        )
        yield formula("v = {};  ⟨v, v⟩ = {}", witness, witness.dot(form * witness))

    statement: list[Block] = [prose("A form is given by $⟨u, v⟩ = uᵀ G v$."), formula("G = {}", form)]
    return Problem("The signature of a form", {"G": form}, statement, parts, solution)


def degenerate(draws: Draws) -> Problem:
    plane = Plane.of(instances.first_fit(instances.degenerate, draws))
    row = plane.form[:, 0]
    kernel = plane.ask_axis(
        2,
        prose("Find a vector that spans the kernel of $G$."),
        [(row, "This spans the range of G. The kernel is what G sends to 0.")],
    )
    parts = [
        replace(kernel, name="kernel", advice="Multiply back: G v must be 0."),
        plane.ask_eigenvalues(),
        plane.ask_axis(1),
        plane.ask_projection(prose("Project $x$ on the first axis, along the kernel.")),
    ]
    remark = prose(
        "The axis of eigenvalue 0 spans the kernel: $G v₂ = 0$. So it is orthogonal to everything."
    )
    statement: list[Block] = [
        prose("Data of mean 0 have the covariance $S$, and $x$ is a point. The form $G$ is degenerate."),
        formula("S = {};  G = {};  x = {}", plane.covariance, plane.form, plane.point),
    ]
    return Problem(
        "A degenerate form",
        plane.given,
        statement,
        parts,
        lambda: chain(plane.work(), [remark], plane.work_projection()),
    )
