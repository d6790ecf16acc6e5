"""A cause for each broken law, in words."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pcatheory.testing.checks import laws
from pcatheory.testing.diagnosis.decompositions import Run, on_all
from pcatheory.testing.diagnosis.variants import LENGTHS, STANDARDIZED, Variant
from pcatheory.testing.problems import suite

# A relative error below this is a want of digits, and not another formula.
_SLIGHT = 1e-3

_CERTAIN = {
    "input": "It works in place, as `rows -= mean` does. Work on a copy.",
    "refit": "Something that the first `fit` stored is used again.",
}

_TRAITS: dict[str, Callable[[Run], Any]] = {
    "no variance at all": lambda run: not np.ptp(abs(run.data.x - run.data.x[0])),
    "one column": lambda run: run.data.x.shape[1] == 1,
    "a constant column": lambda run: (run.data.x == run.data.x[0]).all(axis=0).any(),
    "fewer rows than columns": lambda run: len(run.data.x) < run.data.x.shape[1],
    "a degenerate form": lambda run: np.linalg.matrix_rank(run.data.g) < len(run.data.g),
    "an eigenvalue 0": lambda run: not run.trial.values.all(),
    "a tie": lambda run: len(set(run.trial.values)) < len(run.trial.values),
    "an indefinite form": lambda run: run.trial.case["is_signed"],
    "more than 30 rows": lambda run: len(run.data.x) > 30,
    "more than 10 rows": lambda run: len(run.data.x) > 10,
    "repeated rows": lambda run: len(np.unique(run.data.x, axis=0)) < len(run.data.x),
}


def causes(failed: list[Run], matched: dict[Variant, tuple[str, ...]]) -> list[Variant]:
    """Those known, for the runs that broke one law. `matched` is the diagnosis of the whole decomposition."""
    law, strain = failed[0].outcome.law, failed[0].trial.problem.strain
    if strain:
        return [cause] if (cause := _inaccuracy(failed)) else []
    if any(law in broken for broken in matched.values()):
        return list(matched)
    if law in _CERTAIN:
        return [Variant(_CERTAIN[law])]
    if (
        law in ("crash", "finite")
        and STANDARDIZED in matched
        and all(map(_TRAITS["a constant column"], failed))
    ):
        return list(matched)
    for variant in _SPECIFIC.get(law, ()):
        if on_all(failed, variant.compute):
            return [variant]
    return []


def clue(failed: list[Run], smallest: Run, runs: list[Run]) -> str:
    """What the failures of one law have in common, for when no cause is known."""
    if strain := smallest.trial.problem.strain:
        return f" It happens only with {strain}."
    if (error := max(map(_relative_error, failed))) < _SLIGHT:
        return f" The largest relative error was {error:.1e}, as from rounding or from too few iterations."
    for trait, has in _TRAITS.items():
        by_chance = np.mean([bool(has(run)) for run in runs]) ** len(failed)
        if all(map(has, [*failed, smallest])) and by_chance < 0.05:
            return f" It happened only on tables with {trait}."
    return ""


def _relative_error(run: Run) -> float:
    law = run.outcome.law
    if law not in ("eigenvalues", "axes", "orthogonality", "length"):
        return np.inf
    found, wanted, _ = run.outcome.comparison
    size = abs(wanted if law in ("orthogonality", "length") else run.trial.values).max()
    return float(abs(found - wanted).max() / size) if size else np.inf


def _inaccuracy(failed: list[Run]) -> Variant | None:
    """Rounding cannot be reproduced, so a cause must fit the size of the errors, and where they occur."""
    strain = failed[0].trial.problem.strain
    if failed[0].outcome.law not in ("eigenvalues", "axes"):
        return None
    if strain == suite.TALL:
        return Variant("Probably a running sum in float32, as in `rows.mean(axis=0)`. Accumulate in float64.")
    if all(_excess(run) <= np.sum(abs(run.data.y) ** 2) for run in failed):
        return Variant(
            "Probably it decomposes the covariance or the Gram matrix, which squares the condition number, "
            "or cuts off small eigenvalues. An SVD of the centered rows keeps them."
        )
    if strain == suite.LARGE_MEAN and all(
        _excess(run) <= np.sum(abs(run.data.about(0)) ** 2) for run in failed
    ):
        return Variant(
            "Probably it multiplies before it centers, as in XᵀX − N·mmᵀ, and the digits cancel. "
            "Subtract the mean first."
        )
    return None


def _excess(run: Run) -> float:
    """The sum of squares whose rounding would explain the error."""
    found, wanted, _ = run.outcome.comparison
    return float(
        abs(found - wanted).max() * run.data.d / (30 * run.options.epsilon * np.linalg.norm(run.data.g, 2))
    )


def _has_length(variant: Variant) -> Variant:
    def test(run: Run) -> bool:
        values, axes = laws.paired(run.outcome.values.real, run.outcome.axes)
        lengths = np.sqrt(abs(np.diag(axes.conj().T @ run.data.g @ axes)))
        live = abs(values) > abs(run.trial.case["floor"])
        return not live.any() or run.is_near(lengths[live], variant.compute(values[live], run.data.d))

    return Variant(variant.text, test, variant.is_convention)


def _returns(text: str, predict: Callable[[Any, Run], Any], is_convention: bool = False) -> Variant:
    """A variant of an estimator's method, computed from what that should have returned."""

    def test(run: Run) -> bool | None:
        found, wanted, allowed = run.outcome.comparison
        predicted = predict(wanted, run) + 0 * wanted
        judged = np.isfinite(predicted + allowed)
        return run.is_near(found[judged], predicted[judged]) if run.outcome.values.min().real > 1e-6 else None

    return Variant(text, test, is_convention)


def _roots(run: Run) -> Any:
    return np.sqrt(run.outcome.values.real)


def _mean_scores(run: Run) -> Any:
    return run.trial.case["mean"] / run.trial.case["scale"] @ run.outcome.axes.conj()


def _rescaled(points: Any, run: Run, factors: Any) -> Any:
    mean, axes = run.trial.case["mean"], run.outcome.axes
    return (points - mean) @ axes.conj() * factors @ axes.T + mean


_NOT_CENTERED = "New rows are not centered: the fitted mean is not subtracted."
_SPECIFIC = {
    "crash": [
        Variant(
            "For one column, numpy.cov gives a number and not a matrix. Wrap it in numpy.atleast_2d.",
            lambda run: run.data.x.shape[1] == 1 and "0-dimensional" in run.outcome.error,
        )
    ],
    "orthogonality": [
        Variant(
            "Axes in a tie are not orthogonal. `eig` returns any basis of an eigenspace, so orthogonalize "
            "it, or use a Hermitian solver.",
            lambda run: _TRAITS["a tie"](run) if _relative_error(run) > _SLIGHT else None,
        )
    ],
    "length": [*map(_has_length, LENGTHS)],
    "shares": [
        _returns("The shares are of the kept axes' total, not of the whole.", lambda w, run: w / w.sum()),
        _returns("The shares are percentages.", lambda w, run: 100 * w, True),
    ],
    "transform": [
        _returns(_NOT_CENTERED, lambda w, run: w + _mean_scores(run)),
        _returns(_NOT_CENTERED, lambda w, run: w + _mean_scores(run) / _roots(run)),
        _returns(
            "New rows are centered by their own mean, not the fitted one.", lambda w, run: w - w.mean(axis=0)
        ),
        _returns(
            "The scores are divided by √λ once more than they should be. If it whitens by design, give it "
            "the attribute whiten = True; if it has that, it divides by λ.",
            lambda w, run: w / _roots(run),
        ),
        _returns(
            "The scores are √λ times too large, as when `whiten` is ignored.", lambda w, run: w * _roots(run)
        ),
        _returns("It whitens by singular values, not by √λ.", lambda w, run: w / np.sqrt(run.data.d)),
    ],
    "inverse_transform": [
        _returns("The mean is not added back.", lambda w, run: w - run.trial.case["mean"]),
        _returns("The whitening is not undone.", lambda w, run: _rescaled(w, run, 1 / _roots(run))),
    ],
}
