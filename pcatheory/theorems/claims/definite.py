"""PCA under an inner product: its axes, and the sense in which they are best."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pcatheory.exact.internal import Scalar
from pcatheory.theorems.algebra import Matrix, diagonal, equal, eye, is_zero, same_nonzero_spectrum, total
from pcatheory.theorems.case import Axis, Case, basis_of
from pcatheory.theorems.claim import DEFINITE, Claim, Finding, certified, same, uncorrelated
from pcatheory.theorems.claims.covariance_operator import Orthogonality, Signs, eigenvectors
from pcatheory.theorems.evidence import computed, sample
from pcatheory.theorems.results import Evidence
from pcatheory.theorems.rivals import rivals
from pcatheory.theorems.samples import sample_cases


class Spectral(Claim):
    hypotheses = (DEFINITE,)

    def variance(self, eigenvalue: Scalar) -> Scalar:
        return eigenvalue

    def findings(self, case: Case) -> Iterator[Finding]:
        yield certified(case)
        yield uncorrelated(case)
        for (value, v, _), variance in zip(case.axes, case.variances, strict=True):
            yield same("each λ is the variance of its score", variance, self.variance(value), v=v)
            yield Finding("each λ ≥ 0", case.sign(value) >= 0, {"λ": value})

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self)


class CommonSubspace(Claim):
    hypotheses = (DEFINITE,)

    def count(self, rank: int) -> int:
        """How many of the first axes span U."""
        return rank

    def findings(self, case: Case) -> Iterator[Finding]:
        yield certified(case)
        count = self.count(case.rank)
        equations = case.s.kernel.H
        points = case.distribution.centered.points
        holds = is_zero(equations @ points) and points.rank == case.rank
        yield Finding("the centered points of a distribution with this covariance span U", holds)
        for axis in case.axes[:count]:
            yield Finding("the first r axes lie in U", is_zero(equations @ axis.vector), {"v": axis.vector})
        yield same("U has dimension r", case.n - equations.height, count)

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self)


class BestSubspace(Claim):
    hypotheses = (DEFINITE,)

    def least_loss(self, eigenvalues: Sequence[Scalar], k: int) -> Scalar:
        return total(eigenvalues[k:])

    def is_unique(self, eigenvalues: Sequence[Scalar], k: int) -> bool:
        return not equal(eigenvalues[k - 1], eigenvalues[k])

    def findings(self, case: Case) -> Iterator[Finding]:
        yield certified(case)
        values, variances = case.eigenvalues, case.variances
        for k in range(case.n + 1):
            text = "the first k axes lose the sum of the other eigenvalues"
            loss = case.c.trace - total(variances[:k])
            yield same(text, loss, self.least_loss(values, k), k=k)
        for k in range(1, case.n):
            text = "trading axis k for axis k + 1 costs nothing iff their eigenvalues tie"
            yield Finding(text, equal(variances[k - 1], variances[k]) != self.is_unique(values, k), {"k": k})
            yield from self._rivals_lose(case, k)

    def _rivals_lose(self, case: Case, k: int) -> Iterator[Finding]:
        least, is_unique = self.least_loss(case.eigenvalues, k), self.is_unique(case.eigenvalues, k)
        for basis, _, variances in rivals(case):
            loss = total(variances[k:])
            excess = case.sign(loss - least)
            is_another = not excess and not is_zero(basis[:, k:].H @ case.g @ basis_of(case.axes[:k]))
            yield Finding(
                "up to four rival subspaces for each k lose more, or as much only in a tie",
                excess >= 0 and not (is_unique and is_another),
                {"rival": basis[:, :k], "its loss": loss, "stated": least},
                sampled=True,
            )

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self)


class MaxVariance(Claim):
    hypotheses = (DEFINITE,)

    def most(self, eigenvalues: Sequence[Scalar], k: int) -> Scalar:
        return total(eigenvalues[:k])

    def findings(self, case: Case) -> Iterator[Finding]:
        yield certified(case)
        for k in range(1, case.n + 1):
            most = self.most(case.eigenvalues, k)
            for basis, _, variances in rivals(case):
                found = total(variances[:k])
                yield Finding(
                    "for each k, up to four rival sets of k directions have at most the variance λ₁ + … + λₖ",
                    case.at_most(found, most),
                    {"rival": basis[:, :k], "its variance": found, "stated": most},
                    sampled=True,
                )
            yield same("the first k axes attain it", total(case.variances[:k]), most, k=k)

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self)


class Complex(Claim):
    def operator(self, s: Matrix, g: Matrix) -> Matrix:
        """C, from S = E[x xᴴ]."""
        return s @ g

    def findings(self, case: Case) -> Iterator[Finding]:
        """Four statements stand for all, with complex rivals even where S and G are real."""
        case = case if case.is_complex else replace(case, is_complex=True)
        c = self.operator(case.distribution.covariance, case.g)
        yield replace(eigenvectors(c, case.eigenvectors), sampled=True)
        for claim in (Orthogonality(), Signs(), Spectral(), BestSubspace()):
            if not claim.unmet(case):
                yield from claim.findings(case)

    def _conjugations(self) -> Iterator[Finding]:
        s, g = Matrix.read([[1, -1j], [1j, 2]]), Matrix.read([[2, 1j], [-1j, 2]])
        spectrum = diagonal([3, 1])
        for name, matrix, written, axis in (
            ("SG", self.operator(s, g), "(1, 2i)", [[1], [2j]]),
            ("the conjugate of SG", (s @ g).H.T, "(1, −2i)", [[1], [-2j]]),
            ("GS", g @ s, "(0, 1)", [[0], [1]]),
        ):
            holds = (
                same_nonzero_spectrum(matrix, spectrum)
                and eigenvectors(matrix, [Axis(3, Matrix.read(axis))]).holds
            )
            yield Finding(f"{name} has eigenvalues 3 and 1, and first axis {written}", holds)
        shifted = s.T @ g - eye(2) * 4
        holds = is_zero(shifted.trace) and equal(shifted @ shifted, eye(2) * 13)
        yield Finding("with S alone conjugated, the eigenvalues are 4 ± √13", holds)

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self, [case for case in sample_cases() if case.is_complex])
        detail = "eigenvalues miss two of three slips, for S = [[1, −i], [i, 2]] and G = [[2, i], [−i, 2]]."
        yield computed("certificate", [2], detail, self._conjugations())
