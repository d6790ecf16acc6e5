"""The steps from the data to the operator C."""

from collections.abc import Iterator
from typing import Any

import sympy

from pcatheory._support.containers import Array
from pcatheory.core.linear import adjoint, identity
from pcatheory.core.samples import Samples
from pcatheory.exact.internal import product
from pcatheory.explanation.document import Block, Coefficient, combination, formula, prose
from pcatheory.explanation.values import is_rounded, matrix, rounded, value
from pcatheory.explanation.work import Work

MOST_ROWS_SHOWN = 10
LONGEST_BY_HAND = 12  # characters


def data(work: Work) -> Iterator[Block]:
    count, samples = work.dimension, work.samples
    space = f"{count} coordinate{'s' * (count > 1)}" + (": {}." if work.columns else ".")
    names = [", ".join(work.columns)] * bool(work.columns)
    if samples is None:
        yield prose("The covariance $S$ is given, on a space with " + space, *names)
        yield formula("S = {}", matrix(work.covariance.matrix))
        if any(work.covariance.mean):
            yield prose("The axes will pass through the given mean, $m = {}$.", matrix(work.covariance.mean))
        return
    rows = len(samples.table.values)
    noun = f"sample{'s' * (rows > 1)} $xᵢ${' of positive weight' * (samples.weights is not None)}"
    yield prose(f"We have $N = {{}}$ {noun}, in a space with " + space, rows, *names)
    if rows <= MOST_ROWS_SHOWN:
        yield prose("They are the rows of")
        yield formula("X = {}", matrix(work.rows))
        if samples.weights is not None:
            yield prose("Their weights are $w = {}$.", matrix(_weights(samples)))


def mean(work: Work, samples: Samples) -> Iterator[Block]:
    if not samples.center:
        yield prose("The samples are not to be centered, so $m = 0$, and $S$ holds their moments about 0.")
        return
    total = _weights(samples).sum() if samples.weights is not None else len(work.rows)
    words, sums = ("Add the samples, and divide by their number.", "(1/N) Σᵢ xᵢ")
    if samples.weights is not None:
        words, sums = ("Add the weighted samples, and divide by the total weight $W$.", "(1/W) Σᵢ wᵢ xᵢ")
    yield prose(words)
    yield from _average(f"m = {sums}", total, work.covariance.mean)


def covariance(work: Work, samples: Samples) -> Iterator[Block]:
    star, divisor = work.star, samples.divisor(work.arithmetic) * samples.unit
    if samples.center:
        yield prose("Subtract the mean from each sample: $yᵢ = xᵢ − m$.")
        if len(work.rows) <= MOST_ROWS_SHOWN:
            yield formula("Y = {}", matrix(work.rows - work.covariance.mean))
    y, ddof = "yᵢ" if samples.center else "xᵢ", value(samples.ddof)
    is_weighted = samples.weights is not None
    terms = [(sympy.S.One, "W"), (-ddof, "Σᵢ wᵢ² / W")] if is_weighted else [(sympy.S.One, "N"), (-ddof, "")]
    yield prose(
        f"Add the {'weighted ' * is_weighted}products ${y} {y}{star}$, with each sample as a column, "
        "and divide by $d = {} = {}$." + " $W$ is the total weight." * (is_weighted and not samples.center),
        combination(terms),
        value(divisor),
    )
    yield from _average(f"S = (1/d) Σᵢ {'wᵢ ' * is_weighted}{y} {y}{star}", divisor, work.covariance.matrix)


def _weights(samples: Samples) -> Any:
    return samples.weights * samples.unit


def _average(rule: str, divisor: Any, result: Array) -> Iterator[Block]:
    """With the sum before its division, where one could do that by hand."""
    scale, sums = 1 / value(divisor), matrix(result * divisor)
    if scale == 1 or _is_long(sums) or _is_long([scale]):
        return _stated(rule, result)
    return iter([formula(rule + " = {} {} = {}", Coefficient(scale), sums, matrix(result))])


def _stated(rule: str, result: Array) -> Iterator[Block]:
    shown = matrix(result)
    yield formula(rule + " = {}", shown)
    if _is_long(shown) and not is_rounded(shown) and not shown.free_symbols:
        yield formula(rule[0] + " = {}", rounded(result.ravel()).reshape(*shown.shape))


def _is_long(entries: Any) -> bool:
    return any(is_rounded(entry) or len(str(entry)) > LONGEST_BY_HAND for entry in entries)


def form(work: Work) -> Iterator[Block]:
    meaning = {
        "euclidean": " Here it is the Euclidean one, which counts one unit of each coordinate as equal.",
        "standardized": " Here it is the standardized one, whose diagonal holds 1 over each variance.",
        "minkowski": " Here it is Minkowski's, with the last coordinate as time.",
    }
    yield prose(
        "A covariance has no eigenvalues of its own: those of its matrix change with the units. PCA needs a "
        f"second form, $⟨u, v⟩ = u{work.star} G v$, and its answer depends on that choice."
        + meaning.get(work.form_name, "")
    )
    yield formula("G = {}", matrix(work.form.matrix))
    space, time, kernel = work.form.signature
    if not time and not kernel:
        yield prose("It is positive definite, so it is an inner product, and every axis will be space-like.")
    else:
        yield prose(
            "Its signature is ({}, {}, {}). By Sylvester's law, every orthogonal basis has {} space-like "
            f"vector{'s' * (space != 1)}, with $⟨v, v⟩ > 0$; {{}} time-like, with $⟨v, v⟩ < 0$; and {{}} in "
            "the kernel, with $G v = 0$.",
            *[space, time, kernel] * 2,
        )


def lowering(work: Work) -> Iterator[Block]:
    lowered = work.operator.matrix
    yield prose("Lowering one index of $S$ with $G$ gives an operator, which does have eigenvalues.")
    yield from _stated("C = S G", lowered)
    if not (work.form.matrix - identity(work.dimension, work.arithmetic)).any():
        yield prose(
            "Since $G = I$, it has the entries of $S$. That is why this step is so often left unsaid."
        )
    elif (lowered - adjoint(lowered, work.arithmetic)).any():
        kind = "Hermitian" if work.is_complex else "symmetric"
        yield prose(
            f"This matrix is not {kind}. But $G C$ is, so $C$ is self-adjoint: $⟨u, C v⟩ = ⟨C u, v⟩$."
        )
        yield formula("G C = {}", matrix(product(work.form.matrix, lowered)))
