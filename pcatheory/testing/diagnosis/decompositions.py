"""The likely cause of a finding: the known variant that the output matches on every table."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.testing.checks import laws
from pcatheory.testing.checks.trials import Outcome
from pcatheory.testing.diagnosis.variants import (
    COMPLEX_OPERATORS,
    DIVISORS,
    FORM_OPERATORS,
    LAYOUTS,
    NOT_STANDARDIZED,
    OPERATORS,
    SPECTRA,
    STANDARDIZED,
    STANDARDIZED_DIVISORS,
    Data,
    Variant,
)
from pcatheory.testing.options import MOST_COLUMNS, Options
from pcatheory.testing.problems.oracle import Trial

ASCENDING = Variant(
    "The axes are in ascending order, as `eigh` returns them. Reverse them.", is_convention=True
)
UNSORTED = Variant("The eigenvalues are not sorted. `eig` returns them in no order.")
SMALLEST = Variant("It keeps the smallest eigenvalues, as by cutting a list that is in ascending order.")
MISMATCHED = Variant("The axes are eigenvectors, but were not sorted along with their eigenvalues.")
SCORES = Variant("The axes have one entry for each row, like scores or the U of an SVD, which should be V.")
UNKNOWN_AXES = Variant("Beyond that, the axes are wrong in no known way.")
UNKNOWN_VALUES = Variant("Beyond that, the eigenvalues are wrong in no known way.")

_OF_AXES = ("axes", "orthogonality", "length")


def _swapped(values: Array, axes: Array) -> tuple[Array, Array] | None:
    """Reading has made a column of the eigenvalues, and a list of a single axis."""
    return (axes[:, 0], values[:, None] if values.ndim == 1 else values) if axes.shape[1:] == (1,) else None


def _diagonal(values: Array, axes: Array) -> tuple[Array, Array] | None:
    if values.ndim == 1:
        return values, axes
    return (values.diagonal(), axes) if np.array_equal(values, np.diag(values.diagonal())) else None


# The way from a pair with a matrix in first place to the pair that was meant, if there is one.
PACKINGS = (
    Variant("It returns (axes, eigenvalues). Swap them.", _swapped, True),
    Variant("It returns the eigenvalues as a diagonal matrix. Take its diagonal.", _diagonal, True),
)


@dataclass(frozen=True, eq=False)
class Run:
    """What the implementation did with one table."""

    trial: Trial
    outcome: Outcome
    options: Options
    _roots: dict[Variant, Array] = field(default_factory=dict)

    @cached_property
    def data(self) -> Data:
        rows = self.trial.problem.rows.astype(complex if self.options.is_complex else float)
        return Data(rows, self.trial.case["form"], len(rows) - self.options.ddof, self.options.standardize)

    def roots(self, operator: Variant) -> Array:
        if operator not in self._roots:
            self._roots[operator] = np.linalg.eigvals(operator.compute(self.data))
        return self._roots[operator]

    @property
    def tolerance(self) -> float:
        return max(3e-3 if self.options.is_single else 1e-6, self.options.rtol or 0)

    def is_near(self, found: Any, wanted: Any) -> bool:
        return laws.agree(found, wanted, self.tolerance * (np.max(abs(wanted), initial=0) + 1e-3))


def on_all(runs: Iterable[Run], test: Callable[[Run], bool | None]) -> bool:
    """A test gives None where its variant is undefined, and must hold somewhere."""
    held = False
    for run in runs:
        try:
            verdict = test(run)
        except np.linalg.LinAlgError:  # of NaN, from a constant column that is standardized
            verdict = None
        except (ValueError, IndexError):  # shapes that do not fit
            return False
        if verdict is not None and not verdict:
            return False
        held |= verdict is not None
    return held


def decomposition(runs: list[Run]) -> dict[Variant, tuple[str, ...]]:
    """The variants that together give the returned eigenvalues and axes, and the laws that each breaks."""
    runs = [run for run in runs if not run.trial.problem.strain and run.outcome.values is not None]
    if not any(run.outcome.law in ("shape", "eigenvalues", "order", "axes") for run in runs):
        return {}
    runs = [run for run in runs if run.outcome.values.size and max(map(np.ndim, _pair(run))) == 2]
    if all(run.outcome.values.ndim == 1 for run in runs):
        return _variants(runs) or {}
    for packing in PACKINGS:
        pairs = [packing.compute(*_pair(run)) for run in runs]
        if all(pairs):
            found = _variants([*map(_with_pair, runs, pairs)])
            return {packing: ("shape", "eigenvalues", *_OF_AXES)} | (
                {UNKNOWN_VALUES: ()} if found is None else found
            )
    return {}


def _pair(run: Run) -> tuple[Array, Array]:
    return run.outcome.values, run.outcome.axes


def _with_pair(run: Run, pair: tuple[Array, Array]) -> Run:
    return replace(run, outcome=replace(run.outcome, values=pair[0], axes=pair[1]))


def _variants(runs: list[Run]) -> dict[Variant, tuple[str, ...]] | None:
    """None if no variant gives these eigenvalues."""
    runs = [run for run in runs if _is_informative(run)]
    if not (match := _simplest_match(runs)):
        return None
    operator, spectrum, layout = match
    by_operator: tuple[str, ...] = ("eigenvalues", *_OF_AXES)
    if _changes_size(runs, operator):
        by_operator = ("shape", *by_operator)
    found = {
        operator: by_operator,
        spectrum: ("eigenvalues",),
        layout: () if layout is UNKNOWN_AXES else ("shape", *_OF_AXES),
    }
    if not on_all(runs, partial(_values_match, operator, spectrum, ends=(1,))):
        found[SMALLEST] = ("eigenvalues", "order")
    elif any(run.outcome.law == "order" or not _is_sorted(run, -1) for run in runs):
        found[ASCENDING if all(_is_sorted(run, 1, always=True) for run in runs) else UNSORTED] = ("order",)
    return {variant: broken for variant, broken in found.items() if variant.text}


def _is_informative(run: Run) -> bool:
    values, axes = _pair(run)
    return bool(run.trial.case["rank"] and axes.ndim == 2 and laws.agree(*laws.finite(values, axes)))


def _candidates(runs: list[Run]) -> Iterator[tuple[Variant, Variant]]:
    """The simplest first."""
    asked = any(run.options.standardize is True for run in runs)
    operators = list(OPERATORS)
    if any(run.options.is_complex for run in runs):
        operators += COMPLEX_OPERATORS
    if any(run.options.forms for run in runs):
        operators += FORM_OPERATORS
    for operator in operators:
        standardizes = operator is STANDARDIZED or (asked and operator is not NOT_STANDARDIZED)
        for spectrum in (*(STANDARDIZED_DIVISORS if standardizes else DIVISORS), *SPECTRA):
            yield operator, spectrum


def _changes_size(runs: list[Run], operator: Variant) -> bool:
    return any(len(operator.compute(run.data)) != run.trial.case["size"] for run in runs)


def _simplest_match(runs: list[Run]) -> tuple[Variant, Variant, Variant] | None:
    """An operator, a spectrum and a layout. Failing that, the first two may still explain the eigenvalues."""
    first = None
    for pair in _candidates(runs):
        if on_all(runs, partial(_values_match, *pair, ends=(1, -1))):
            first = first or pair
            for layout in (*LAYOUTS, MISMATCHED):
                if on_all(runs, partial(_axes_match, *pair, layout)):
                    return *pair, layout
    by_rows = on_all(runs, lambda run: len(run.outcome.axes) == len(run.data.x))
    return first and (*first, SCORES if by_rows else UNKNOWN_AXES)


def _values_match(operator: Variant, spectrum: Variant, run: Run, ends: tuple[int, ...]) -> bool | None:
    """Whether they are the variant's largest, for the end 1, or its smallest, for −1."""
    values = run.outcome.values.real
    predicted = np.sort(spectrum.compute(run.roots(operator).real, run.data))[::-1]
    if not np.isfinite(predicted).all():
        return None
    if len(values) > len(predicted):
        return False
    law = laws.signed_eigenvalues if run.trial.case["is_signed"] else laws.eigenvalues
    return any(run.is_near(*law(end * values, end * predicted[::end], 0 * predicted)[:2]) for end in ends)


def _axes_match(operator: Variant, spectrum: Variant, layout: Variant, run: Run) -> bool | None:
    """Whether each axis is an eigenvector, for an eigenvalue that would be reported as its own."""
    matrix, roots = operator.compute(run.data), run.roots(operator)
    columns = run.outcome.axes if layout is MISMATCHED else layout.compute(run.outcome.axes, run.data)
    values, axes = laws.paired(run.outcome.values.real[:MOST_COLUMNS], columns)  # there may be one a row
    if not np.isfinite(axes).all():
        return None
    images, reported = matrix @ axes, spectrum.compute(roots.real, run.data)
    allowed = run.tolerance * (np.linalg.norm(matrix) + 1e-3) * np.maximum(np.linalg.norm(axes, axis=0), 1e-3)
    fits: Array = np.array([np.linalg.norm(images - root * axes, axis=0) <= allowed for root in roots])
    if layout is not MISMATCHED:
        fits &= abs(reported[:, None] - values) <= run.tolerance * (abs(reported).max() + 1e-3)
    return bool(fits.any(axis=0).all())


def _is_sorted(run: Run, direction: int, always: bool = False) -> bool:
    """Under an indefinite form, several orders are in use."""
    values = run.outcome.values.real
    is_free = run.trial.case["is_signed"] and not always
    return is_free or run.is_near(values, np.sort(values)[::direction])
