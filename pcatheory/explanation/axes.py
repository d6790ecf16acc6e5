"""The steps from the eigenspaces to the frame, and the check."""

from collections.abc import Iterator
from typing import Any

import sympy

from pcatheory._support.containers import Array
from pcatheory.core.linear import is_diagonal
from pcatheory.core.tensors import Signature
from pcatheory.exact.internal import ExactFrame, is_deferred, product
from pcatheory.explanation import values
from pcatheory.explanation.document import Block, Prose, Rows, combination, formula, prose
from pcatheory.explanation.spectrum import basis_of, names, provisos
from pcatheory.explanation.values import matrix, numbered, value, with_decimals
from pcatheory.explanation.work import Eigenvalue, Work


def orthogonality(work: Work) -> Iterator[Block]:
    ties = [found for found in work.eigenvalues if len(found.places) > 1]
    if ties:
        rest = "Within one eigenspace we must choose them so."
    else:
        rest = "No eigenvalue repeats, so we are done."
    yield prose(
        "Eigenvectors $u$ and $v$ with different eigenvalues $λ$ and $μ$ are orthogonal already. For $C$ is "
        f"self-adjoint, so $λ⟨u, v⟩ = ⟨C u, v⟩ = ⟨u, C v⟩ = μ⟨u, v⟩$, which forces $⟨u, v⟩ = 0$. {rest}"
    )
    for found in ties:
        yield from _within(work, found)


def _within(work: Work, found: Eigenvalue) -> Iterator[Block]:
    """The algorithm's own orthogonalization, run on coordinates, tells how it combined the basis."""
    form, arithmetic, basis = work.form, work.arithmetic, basis_of(work, found)
    gram = form.gram(basis, basis)
    yield prose(f"The products $⟨uᵢ, uⱼ⟩$ of ${names('u', found.places)}$ are")
    yield formula("{}", matrix(gram))
    if is_diagonal(gram, arithmetic):
        yield prose("They are orthogonal as they stand. Scaled and ordered as in the result, they are")
    else:
        words = (
            "Take one vector $w$ at a time, and subtract from each remaining $u$ its part along it, "
            "$(⟨w, u⟩ / ⟨w, w⟩) w$. This is the Gram–Schmidt process."
        )
        if form.is_indefinite:
            words += (
                " It cannot divide by $⟨w, w⟩ = 0$. So pass over a light-like vector, and if all that remain "
                "are light-like, first add a multiple of one to another that is not orthogonal to it."
            )
        yield prose(words)
        for place, mixture in zip(found.places, arithmetic.orthogonal_basis(gram).T, strict=True):
            terms = [*zip(matrix(mixture), (numbered("u", k) for k in found.places), strict=True)]
            terms.sort(key=lambda term: term[0] != 1)
            yield formula(numbered("w", place) + " = {} = {}", combination(terms), matrix(basis @ mixture))
        yield prose("Scaled and ordered as in the result, they are")
    yield values.columns("v", found.places, work.directions[:, found.places])


def kinds(work: Work, frame: ExactFrame) -> Iterator[Block]:
    words = (
        "The sign of $⟨v, v⟩$ gives each axis its kind. Divide $v$ by the square root of $|⟨v, v⟩|$ to get a "
        "unit axis $e$."
    )
    if frame.signature.time:
        words += " A positive eigenvalue always has a space-like axis, and a negative one a time-like axis."
    yield prose(words)
    norms, units = work.form.norms(work.directions), frame._own_axes
    for place, kind in enumerate(frame.kinds):
        v, e = numbered("v", place), numbered("e", place)
        if kind == "kernel":
            yield prose(f"$G {v} = 0$, so it is in the kernel. It has no length to divide by: ${e} = {v}$.")
        elif is_deferred(frame._solution.eigenvalues[place]):
            sign = "1" if kind == "space" else "−1"
            yield prose(f"$⟨{v}, {v}⟩ = {sign}$ as we scaled it, so it is {kind}-like, and ${e} = {v}$.")
        else:
            yield prose(f"$⟨{v}, {v}⟩ = {{}}$, so it is {kind}-like.", value(norms[place]))
            yield _unit(e, v, norms[place] * int(frame._solution.signs[place]), units[:, place])


def _unit(e: str, v: str, size: Any, unit: Array) -> Block:
    scale = 1 / sympy.sqrt(value(size))
    multiple = combination([(scale, v)])
    if scale == 1 or scale.free_symbols:
        return formula(f"{e} = {{}}", multiple)
    return formula(
        f"{e} = {{}} = {{}}", multiple, matrix(unit) if scale.is_Rational else values.rounded(unit)
    )


def order(work: Work, frame: ExactFrame) -> Iterator[Block]:
    solution = frame._solution
    yield prose(_rule_of_order(frame.signature))
    variances = solution.variances(frame._kept)
    headings = ["Axis", "Kind", "Eigenvalue", "Variance", "Share"]
    rows = [
        [
            prose(f"${numbered('e', k)}$"),
            prose(kind),
            *map(_cell, (solution.eigenvalues[k], variances[k], solution.shares[k])),
        ]
        for k, kind in enumerate(frame.kinds)
    ]
    yield Rows([[*map(prose, headings)], *rows])
    for remark in frame._remarks_on_choices(frame._kept):
        yield prose("{}", remark)
    if frame.signature.space and (velocity := solution.velocity) is not None:
        yield prose("The time axis's space entries over its time entry give the rest frame's velocity.")
        yield formula("β = {}", with_decimals(velocity if len(velocity) > 1 else velocity[0]))
    yield from provisos(frame.conditions)


def _rule_of_order(signature: Signature) -> str:
    if signature.time or signature.kernel:
        words = "Space axes come first, by decreasing eigenvalue"
    else:
        words = "The axes go by decreasing eigenvalue"
    if signature.time:
        words += ", then time axes likewise"
    if signature.kernel:
        words += ", and the kernel last"
    variance, total = ("|λ|", "the total of its kind") if signature.time else ("λ", "the total")
    words += f". The score along a unit axis has variance ${variance}$, and its share is its part of {total}."
    if signature.kernel:
        words += " A kernel axis has eigenvalue 0 and no share, yet its score may vary."
    return words


def _cell(scalar: Any) -> Prose:
    shown = value(scalar)
    return prose("$≈ {}$" if values.is_rounded(shown) else "${}$", shown)


def check(work: Work, frame: ExactFrame) -> Iterator[Block]:
    directions = work.directions
    if not any(is_deferred(found.value) for found in work.eigenvalues):
        yield prose("Multiply back. Each $v$ must be an eigenvector,")
        images = product(work.operator.matrix, directions)
        for place, image in enumerate(images.T):
            v = numbered("v", place)
            yield formula(f"C {v} = {numbered('λ', place)} {v} = {{}}", matrix(image))
        yield prose("and with them as the columns of $B$, the form must be diagonal.")
        yield formula(f"B{work.star} G B = {{}}", matrix(work.form.gram(directions, directions)))
    certificate = frame.verify()
    yield prose(
        "Each claim below was checked from the definition, in exact arithmetic, also where decimals are "
        "printed. That is a certificate for this one problem, and not a proof of a theorem."
    )
    outcomes = [
        [prose("{}", claim), prose("holds" if holds else "FAILS")]
        for claim, holds in certificate.checks.items()
    ]
    yield Rows([[prose("Claim"), prose("Outcome")], *outcomes])
