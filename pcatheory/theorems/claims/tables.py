"""Statements about the points themselves, and not only their covariance."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

from pcatheory.exact.internal import Scalar
from pcatheory.theorems.algebra import (
    ONE,
    ZERO,
    Matrix,
    beside,
    diagonal,
    eye,
    pair,
    same_nonzero_spectrum,
    total,
)
from pcatheory.theorems.case import Axis, Case
from pcatheory.theorems.claim import DEFINITE, EUCLIDEAN, Claim, Finding, certified, same
from pcatheory.theorems.claims.covariance_operator import eigenvectors
from pcatheory.theorems.distribution import Distribution
from pcatheory.theorems.evidence import computed, sample
from pcatheory.theorems.results import Evidence
from pcatheory.theorems.rivals import random_bases, rivals
from pcatheory.theorems.samples import euclidean_cases


class Centering(Claim):
    hypotheses = (DEFINITE,)

    def loss(self, c: Matrix, g: Matrix, away: Matrix, offset: Matrix) -> Scalar:
        """From I − P and m − a."""
        return (away @ c).trace + pair(away @ offset, g, away @ offset)

    def findings(self, case: Case) -> Iterator[Finding]:
        basis, other = random_bases(case.n, case.is_complex)
        data, g = case.distribution, case.g
        for k in range(case.n):
            w, a = basis[:, :k], other[:, [k]]
            away = eye(case.n) - w @ (w.H @ g @ w).inverse @ w.H @ g
            residuals = Distribution(away @ (data.points - a), data.weights)
            yield same(
                "summed point by point, the loss of a random affine subspace is tr((I−P)C) + ‖(I−P)(m−a)‖²",
                residuals.expect(lambda x: pair(x, g, x)),
                self.loss(case.c, g, away, data.mean - a),
                sampled=True,
                subspace=w,
                a=a,
            )

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self)


class Svd(Claim):
    hypotheses = (EUCLIDEAN,)

    def squared_singular_value(self, eigenvalue: Scalar, count: int) -> Scalar:
        return eigenvalue * (count - 1)

    def singular_vector(self, axis: Matrix) -> Matrix:
        return axis.H.T

    def findings(self, case: Case) -> Iterator[Finding]:
        """The table Y has rows ±√weight · lᵀ. Each square root meets itself, so none need be taken."""
        basis, variances = case.ldl
        rows, count = beside(basis, basis * -1).T, 2 * case.n
        weights = diagonal(variance * (count - 1) / 2 for variance in variances * 2)
        yield same(
            "a table of 2n rows has this covariance", rows.T @ weights @ rows.H.T, case.s * (count - 1)
        )
        yield certified(case)
        singular = [
            Axis(self.squared_singular_value(value, count), self.singular_vector(v))
            for value, v, _ in case.axes
        ]
        found = eigenvectors(rows.H @ weights @ rows, singular)
        yield Finding("each conjugated axis w has YᴴYw = (N−1)λw", found.holds, found.witness)
        gram = weights @ rows @ rows.H * (ONE / self.squared_singular_value(ONE, count))
        holds = same_nonzero_spectrum(gram, case.s)
        yield Finding("YYᴴ/(N−1) has the non-zero spectrum of S", holds, {"its trace": gram.trace})

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self, euclidean_cases())


class EckartYoung(Claim):
    hypotheses = (EUCLIDEAN,)

    def least(self, squares: Sequence[Scalar], k: int) -> Scalar:
        """The squared distance to the nearest matrix of rank at most k, from the squared singular values."""
        return total(squares[k:])

    def findings(self, case: Case) -> Iterator[Finding]:
        """The table Y has the rows √d · lᴴ for S = Σ d l lᴴ, so YᴴY = S. No square root need be taken."""
        lines, variances = case.ldl
        rows, weights = lines.H, diagonal(variances)

        def squared_norm(table: Matrix) -> Scalar:
            return (table.H @ weights @ table).trace

        yield same("a table Y of n rows has YᴴY = S", rows.H @ weights @ rows, case.s)
        yield certified(case)
        for k in range(case.n + 1):
            text = "its projection on the first k singular vectors misses it by the sum of the other σ²"
            missed = squared_norm(rows) - total(case.variances[:k])
            yield same(text, missed, self.least(case.eigenvalues, k), k=k)
        for basis, _, _ in rivals(case):
            residual = rows
            for k, w in enumerate(basis.columns[:-1], 1):
                residual -= rows @ w @ w.H * (ONE / pair(w, case.g, w))
                distance, least = squared_norm(residual), self.least(case.eigenvalues, k)
                text = "for each k, up to four rival matrices of rank at most k are no nearer"
                where = {"it projects on": basis[:, :k], "its squared distance": distance, "stated": least}
                yield Finding(text, case.at_most(least, distance), where, sampled=True)

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self, euclidean_cases())


class EmpiricalCovariance(Claim):
    def divisor(self, count: int) -> int:
        return count - 1

    def most_rank(self, n: int, count: int) -> int:
        return min(n, count - 1)

    def _estimate(self, points: Matrix) -> Matrix:
        estimate: Matrix = Distribution.uniform(points).covariance
        estimate *= ONE * points.width / self.divisor(points.width)
        return estimate

    def _draws(self, data: Distribution, count: int) -> Iterator[tuple[Scalar, Matrix]]:
        """Each estimate that `count` independent samples can give, with its probability."""
        every = product(range(data.points.width), repeat=count)
        for places, orders in Counter(tuple(sorted(places)) for places in every).items():
            yield prod(data.weights[k] for k in places) * orders, self._estimate(data.points[:, list(places)])

    def findings(self, case: Case) -> Iterator[Finding]:
        data = case.distribution
        for count in (2, 3) if case.rank <= 2 else (2,):
            mean = sum((estimate * chance for chance, estimate in self._draws(data, count)), case.s * ZERO)
            text = f"over all draws of N = {count} samples from one distribution, the mean estimate is S"
            yield same(text, mean, case.s, sampled=True)
        for count in range(2, min(data.points.width, 5) + 1):
            estimate = self._estimate(data.points[:, :count])
            text, where = "the estimate from its first N ≤ 5 points", {"N": count, "estimate": estimate}
            holds = estimate.rank <= self.most_rank(case.n, count)
            yield Finding(f"{text} has rank at most min(n, N−1)", holds, where)
            if not case.has_symbols:  # whose signs would take long to find
                yield Finding(f"{text} is semidefinite", not case.inertia(estimate).time, where)

    def _bias(self) -> Iterator[Finding]:
        case = Case.read([[1, 0], [0, 1]])
        draws = self._draws(case.distribution, 2)
        largest = total(case.changed(estimate, case.g).eigenvalues[0] * chance for chance, estimate in draws)
        text = "the largest eigenvalue is 1, and the mean of its estimate is more"
        yield Finding(text, case.sign(largest - 1) > 0, {"that mean": largest}, exhibit=True)

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self, euclidean_cases())
        yield computed("certificate", [2], "eigenvalues are biased, for S = I and N = 2.", self._bias())
