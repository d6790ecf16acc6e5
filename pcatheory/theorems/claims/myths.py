"""False statements that are not a true one with a formula changed. Each check builds the worst case."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product

from pcatheory.exact.internal import Scalar
from pcatheory.theorems.algebra import ONE, ZERO, Matrix, column, diagonal, is_zero, pair, total
from pcatheory.theorems.case import Case
from pcatheory.theorems.claim import (
    DEFINITE,
    EIGENBASIS,
    INDEFINITE,
    Claim,
    Finding,
    certified,
    same,
    uncorrelated,
)
from pcatheory.theorems.distribution import Distribution
from pcatheory.theorems.evidence import counterexample
from pcatheory.theorems.results import Evidence


class CovarianceHasEigenvalues(Claim):
    def spectrum_of(self, s: Matrix, g: Matrix) -> Matrix:
        return s

    def findings(self, case: Case) -> Iterator[Finding]:
        """The trace survives every change of one unit only if S = 0, which every change leaves alone."""
        for k in range(case.n):
            a = diagonal(ONE / 4 if j == k else ONE for j in range(case.n))
            s, g = a @ case.s @ a, a.inverse @ case.g @ a.inverse
            before, after = (self.spectrum_of(*both).trace for both in ((case.s, case.g), (s, g)))
            where = {"A": a, "ASAᴴ": s, "the sum before": before, "the sum after": after}
            yield Finding(
                "a change of one unit keeps the sum of the eigenvalues", is_zero(after - before), where
            )

    def evidence(self) -> Iterator[Evidence]:
        yield counterexample(self, [[4, 0], [0, 1]])


class EigenvalueIsLength(Claim):
    hypotheses = (DEFINITE,)

    def squared_length(self, eigenvalue: Scalar) -> Scalar:
        return eigenvalue**2

    def findings(self, case: Case) -> Iterator[Finding]:
        """Along a unit axis v the ellipsoid {Lz : ‖z‖ ≤ 1} reaches ‖LᴴGv‖, whose square is the variance."""
        yield certified(case)
        for (value, v, _), variance in zip(case.axes, case.variances, strict=True):
            where = {"v": v, "λ": value, "the squared semi-axis": variance}
            yield Finding(
                "each semi-axis has length λ", is_zero(variance - self.squared_length(value)), where
            )

    def evidence(self) -> Iterator[Evidence]:
        yield counterexample(self, [[4, 0], [0, 1]])


class LeastSignedResidual(Claim):
    hypotheses = (INDEFINITE, EIGENBASIS)

    def weight(self, norm: Scalar) -> Scalar:
        """What a dropped score's variance counts for, from its unit axis's ⟨v, v⟩."""
        return norm

    def findings(self, case: Case) -> Iterator[Finding]:
        """Boost the two axes of largest |λ|. If that changes nothing, no score varies at all."""
        yield certified(case)
        yield uncorrelated(case)
        variances, g, space = case.variances, diagonal([1, -1]), case.signature.space
        rest = total(self.weight(1 if k < space else -1) * variances[k] for k in range(1, len(variances) - 1))

        def residual(w: Matrix) -> Scalar:
            return rest + pair(w, diagonal([variances[0], variances[-1]]), w) * self.weight(pair(w, g, w))

        own, rival = residual(column(0, 1)), residual(column(ONE * 3 / 4, ONE * 5 / 4))
        where = {"v": case.axes[0].vector, "w": case.axes[len(variances) - 1].vector}
        yield Finding(
            "keeping the first axis v leaves no more than keeping (5v + 3w)/4, for unit v and time axis w",
            case.at_most(own, rival),
            {**where, "v leaves": own, "the rival leaves": rival},
        )

    def evidence(self) -> Iterator[Evidence]:
        yield counterexample(self, [[2, 0], [0, 1]], "minkowski")


class _ConditionalClaim(Claim):
    """S does not fix the distribution. So give some axes a table of scores, each scaled to its variance."""

    def prediction(self, scores: Distribution, given: int, x: Matrix) -> Matrix:
        """The mean of the points that agree with x in the score `given`."""
        points = scores.points
        return Distribution.uniform(points[:, points.entries[given] == x[given, 0]]).mean

    def _table(self, rows: Sequence[Sequence[int]]) -> tuple[Distribution, Finding]:
        scores = Distribution.uniform(Matrix.of(rows).T)
        holds = is_zero(scores.mean) and scores.covariance.is_diagonal
        return scores, Finding("the table's scores are centered and uncorrelated, so they can have S", holds)


class AlwaysMeanIndependent(_ConditionalClaim):
    hypotheses = (INDEFINITE,)

    def findings(self, case: Case) -> Iterator[Finding]:
        text = "some frame leaves space and time uncorrelated, as mean independence needs"
        yield Finding(text, case.has_eigenbasis, {"rank SG": case.c.rank, "rank SGS": (case.c @ case.s).rank})
        yield certified(case)
        yield uncorrelated(case)
        first, last = case.variances[0], case.variances[-1]
        if is_zero(first) or is_zero(last):
            yield Finding("all the scores of one kind are 0, whatever the distribution", True)
            return
        scores, fits = self._table([[1, -1], [-2, 0], [1, 1]])
        yield fits
        means = column(*(self.prediction(scores, 1, x)[0, 0] for x in scores.points.columns))
        where = {"x": scores.points[:1], "t": scores.points[1:], "E[x | t]": means}
        text = "E[x | t] = 0, if the first space score is a multiple of x and the last time score of t"
        yield Finding(text, is_zero(means), where)

    def evidence(self) -> Iterator[Evidence]:
        yield counterexample(self, [[2, 0], [0, Fraction(2, 3)]], "minkowski")


class GreedyConditionalVariance(_ConditionalClaim):
    hypotheses = (DEFINITE,)

    def findings(self, case: Case) -> Iterator[Finding]:
        yield certified(case)
        yield uncorrelated(case)
        if case.rank <= 2:
            yield same(
                "after the first two axes nothing varies, whatever the distribution",
                total(case.variances[2:]),
                ZERO,
            )
            return
        scores, fits = self._table([[x, x * x // 3 - 2, z] for x, z in product((-3, 0, 3), (-1, 1))])
        yield fits

        def left(k: int) -> Scalar:
            error = scores.expect(lambda x: (x - self.prediction(scores, 0, x))[k, 0] ** 2)
            return case.variances[k] * (error / scores.covariance[k, k])

        yield Finding(
            "given the first score, the second varies at least as much as the third",
            case.at_most(left(2), left(1)),
            {
                "the first three scores, up to scale": scores.points,
                "the second": left(1),
                "the third": left(2),
            },
        )

    def evidence(self) -> Iterator[Evidence]:
        yield counterexample(self, [[6, 0, 0], [0, 2, 0], [0, 0, 1]])
