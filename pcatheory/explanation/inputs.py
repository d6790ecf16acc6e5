"""The steps from the data to the operator C."""

from collections.abc import Iterator
from typing import Any

import sympy

from pcatheory._support.containers import Array
from pcatheory._support.text import counted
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
    space = counted(count, "coordinate")
    if work.columns:
        space, names = f"{space}: {{}}.", [", ".join(work.columns)]
    else:
        space, names = f"{space}.", []
    if samples is None:
        yield prose("The covariance $S$ is given, on a space with " + space, *names)
        yield formula("S = {}", matrix(work.covariance.matrix))
        if any(work.covariance.mean):
            yield prose("The axes will pass through the given mean, $m = {}$.", matrix(work.covariance.mean))
        return
    rows = len(samples.table.values)
    noun = "samples $xᵢ$" if rows > 1 else "sample $xᵢ$"
    if samples.weights is not None:
        noun += " of positive weight"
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
    if samples.weights is None:
        words = "Add the samples, and divide by their number."
        rule, total = "m = (1/N) Σᵢ xᵢ", len(work.rows)
    else:
        words = "Add the weighted samples, and divide by the total weight $W$."
        rule, total = "m = (1/W) Σᵢ wᵢ xᵢ", _weights(samples).sum()
    yield prose(words)
    yield from _average(rule, total, work.covariance.mean)


def covariance(work: Work, samples: Samples) -> Iterator[Block]:
    star, divisor = work.star, samples.divisor(work.arithmetic) * samples.unit
    if samples.center:
        yield prose("Subtract the mean from each sample: $yᵢ = xᵢ − m$.")
        if len(work.rows) <= MOST_ROWS_SHOWN:
            yield formula("Y = {}", matrix(work.rows - work.covariance.mean))
    y = "yᵢ" if samples.center else "xᵢ"
    outer, ddof = f"{y} {y}{star}", value(samples.ddof)
    if samples.weights is None:
        products, summand = "products", outer
        terms = [(sympy.S.One, "N"), (-ddof, "")]
    else:
        products, summand = "weighted products", f"wᵢ {outer}"
        terms = [(sympy.S.One, "W"), (-ddof, "Σᵢ wᵢ² / W")]
    words = f"Add the {products} ${outer}$, with each sample as a column, and divide by $d = {{}} = {{}}$."
    if samples.weights is not None and not samples.center:  # otherwise the mean has introduced W
        words += " $W$ is the total weight."
    yield prose(words, combination(terms), value(divisor))
    yield from _average(f"S = (1/d) Σᵢ {summand}", divisor, work.covariance.matrix)


def _weights(samples: Samples) -> Any:
    return samples.weights * samples.unit


def _average(rule: str, divisor: Any, result: Array) -> Iterator[Block]:
    """With the sum before its division, where one could do that by hand."""
    scale, sums = 1 / value(divisor), matrix(result * divisor)
    if scale == 1 or _is_long(sums) or _is_long([scale]):
        yield from _stated(rule, result)
    else:
        yield formula(rule + " = {} {} = {}", Coefficient(scale), sums, matrix(result))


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
            f"Its signature is ({space}, {time}, {kernel}). By Sylvester's law, every orthogonal basis has "
            f"{counted(space, 'space-like vector')}, with $⟨v, v⟩ > 0$; {time} time-like, with $⟨v, v⟩ < 0$; "
            f"and {kernel} in the kernel, with $G v = 0$."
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
