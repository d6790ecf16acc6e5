"""How much PCA can lose when it is judged by another distance than its own."""

from collections.abc import Iterator, Sequence

from pcatheory._support.errors import UndecidedError
from pcatheory.exact.internal import Scalar
from pcatheory.theorems.algebra import ONE, Matrix, diagonal, pair, total
from pcatheory.theorems.case import Case
from pcatheory.theorems.claim import DEFINITE, Claim, Finding, certified, uncorrelated
from pcatheory.theorems.evidence import sample
from pcatheory.theorems.results import Evidence
from pcatheory.theorems.rivals import random_bases


class BoundedDamage(Claim):
    hypotheses = (DEFINITE,)

    def least(self, eigenvalues: Sequence[Scalar], k: int) -> Scalar:
        return total(eigenvalues[k:])

    def most(self, eigenvalues: Sequence[Scalar], k: int) -> Scalar:
        return total(eigenvalues[: len(eigenvalues) - k])

    def findings(self, case: Case) -> Iterator[Finding]:
        _require_numbers(case)
        yield certified(case)
        yield uncorrelated(case)  # so each dropped axis adds its variance times its squared length for G₀
        for root in random_bases(case.n, case.is_complex):
            judge = root.H @ root
            values, lengths = case.changed(case.s, judge).eigenvalues, _per_axis(case, judge)
            for k in range(1, case.n):
                loss = total(a * b for a, b in zip(lengths[k:], case.variances[k:], strict=True))
                least, most = self.least(values, k), self.most(values, k)
                yield Finding(
                    "for two random G₀ and each k, the loss lies between the two sums",
                    case.at_most(least, loss) and case.at_most(loss, most),
                    {"G₀": judge, "k": k, "loss": loss, "least": least, "most": most},
                    sampled=True,
                )

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self)


class DistortionBound(Claim):
    hypotheses = (DEFINITE,)

    def factor(self, a: Scalar, b: Scalar) -> Scalar:
        return (b / a) ** 2

    def ceiling(self, b: Scalar, tail: Scalar) -> Scalar:
        return b**2 * tail

    def findings(self, case: Case) -> Iterator[Finding]:
        """Put the data on r lines, and let δ(x, y) be ‖x − y‖ times a number that depends on x's line.

        That is no norm. Yet its expected square is the usual loss for a reweighted covariance, so the very
        best linear projection for δ is known: it is the PCA of that covariance.
        """
        _require_numbers(case)
        yield certified(case)
        lines, variances = case.ldl
        a, b = ONE / 2, ONE * 3
        rising = [a + (b - a) * min(ONE, ONE * j / max(1, case.rank - 1)) for j in range(case.n)]
        for stretches in (rising, [a + b - stretch for stretch in rising]):
            weighted = lines @ diagonal(d * t**2 for d, t in zip(variances, stretches, strict=True)) @ lines.H
            best = case.changed(weighted, case.g).eigenvalues
            parts = _per_axis(case, case.g @ weighted @ case.g)
            for k in range(1, case.n):
                loss, least = total(parts[k:]), total(best[k:])
                where = {"a": a, "b": b, "k": k, "loss": loss, "the best projection's": least}
                text = "for two distances δ that are no norms, and each k, the loss is "
                ceiling = self.ceiling(b, total(case.eigenvalues[k:]))
                is_bounded = case.at_most(loss, ceiling)
                yield Finding(text + "at most b² times the tail", is_bounded, where, sampled=True)
                is_close = case.at_most(loss, least * self.factor(a, b))
                yield Finding(text + "within (b/a)² of the best", is_close, where, sampled=True)

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self)


def _require_numbers(case: Case) -> None:
    if case.has_symbols:
        raise UndecidedError("this check compares the roots of two polynomials. Give the symbols values.")


def _per_axis(case: Case, form: Matrix) -> list[Scalar]:
    """The value of another form on each unit axis."""
    return [case.arithmetic.ratio(pair(v, form, v), pair(v, case.g, v)) for _, v, _ in case.axes]
