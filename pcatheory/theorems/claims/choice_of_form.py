"""What a choice of inner product can and cannot do to the axes."""

from collections.abc import Iterator

from pcatheory.core.steps.gram_schmidt import orthogonalize
from pcatheory.exact.internal import Scalar
from pcatheory.theorems.algebra import ONE, Matrix, beside, diagonal, eye, is_zero
from pcatheory.theorems.case import Axis, Case
from pcatheory.theorems.claim import DEFINITE, Claim, Finding, Hypothesis, certified, same, uncorrelated
from pcatheory.theorems.evidence import counterexample, sample
from pcatheory.theorems.results import Evidence
from pcatheory.theorems.rivals import random_bases
from pcatheory.theorems.samples import euclidean_cases


class Standardization(Claim):
    hypotheses = (Hypothesis("every Sᵢᵢ > 0", lambda case: all(case.s.entries.diagonal())),)

    def weight(self, variance: Scalar) -> Scalar:
        return ONE / variance

    def whitening_form(self, s: Matrix) -> Matrix:
        return s.inverse

    def findings(self, case: Case) -> Iterator[Finding]:
        variances = case.s.entries.diagonal()
        deviations = [*map(case.arithmetic.square_root, variances)]
        c, scale = case.s @ diagonal(map(self.weight, variances)), diagonal(deviations)
        shrink = diagonal(deviation / deviation**2 for deviation in deviations)
        text = "G = diag(1/Sᵢᵢ) gives C = σRσ⁻¹, for the deviations σ and the correlations R"
        yield same(text, c @ scale, scale @ (shrink @ case.s @ shrink))
        if case.rank == case.n:
            yield same("G = S⁻¹ gives C = I", case.s @ self.whitening_form(case.s), eye(case.n))

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self, euclidean_cases())


class AttainableBases(Claim):
    hypotheses = (DEFINITE,)

    def is_attainable(self, scores: Matrix) -> bool:
        """From B⁻¹SB⁻ᴴ."""
        constant = [is_zero(variance) for variance in scores.entries.diagonal()]
        return scores.is_diagonal and constant == sorted(constant)

    def entry(self, eigenvalue: Scalar, variance: Scalar) -> Scalar:
        return eigenvalue / variance

    def findings(self, case: Case) -> Iterator[Finding]:
        yield certified(case)
        yield uncorrelated(case)
        basis = case.ldl[0]
        for rival in (basis, basis[:, ::-1], *_sheared(basis)):
            steered, axes = self.steer(case, rival)
            yield Finding(
                "of up to four bases, those that meet the criterion are PCA bases of the formula's G > 0, "
                "and no others are",
                DEFINITE.is_met(steered)
                and bool(steered.certify(axes)) == self.is_attainable(_scores(case, rival)),
                {"B": rival, "B⁻¹SB⁻ᴴ": _scores(case, rival), "G": steered.g},
                sampled=True,
            )

    def steer(self, case: Case, basis: Matrix) -> tuple[Case, list[Axis]]:
        """The case under the formula's G for λ = n, n − 1, …, and the axes that it is meant to have.

        Any G for which B is orthogonal differs from this one only in λ. So if this one fails, all do.
        """
        variances = list(_scores(case, basis).entries.diagonal())
        values = [ONE * (case.n - k) if variance else variance for k, variance in enumerate(variances)]
        entries = (self.entry(value, d) if d else ONE for value, d in zip(values, variances, strict=True))
        dual = basis.inverse
        return case.changed(case.s, dual.H @ diagonal(entries) @ dual), [*map(Axis, values, basis.columns)]

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self)


class DenseBases(Claim):
    def are_near_attainable(self, scores: Matrix) -> bool:
        """Whether the statement covers a basis with this B⁻¹SB⁻ᴴ."""
        return True

    def findings(self, case: Case) -> Iterator[Finding]:
        """A covariance that is not 0 stays so nearby. A shear makes one, unless n = 1 or S = 0."""
        for basis in (case.ldl[0], *_sheared(case.ldl[0])):
            if self.are_near_attainable(scores := _scores(case, basis)):
                text = "the scores in B are uncorrelated, as they are in every limit of PCA bases"
                yield Finding(text, scores.is_diagonal, {"B, in columns": basis, "B⁻¹SB⁻ᴴ": scores})

    def evidence(self) -> Iterator[Evidence]:
        yield counterexample(self, [[1, 0], [0, 1]])


class EveryFlag(Claim):
    def weight(self, variance: Scalar) -> Scalar:
        """An entry of the form in which Gram–Schmidt runs, in a basis where S is diagonal."""
        return ONE / variance

    def findings(self, case: Case) -> Iterator[Finding]:
        if not (rank := case.rank):
            yield Finding("U = 0, so the only flag is the empty one", is_zero(case.s))
            return
        lines, variances = case.ldl
        mix = random_bases(rank, case.is_complex)[0]
        on_span = case.changed(diagonal(variances[:rank]), diagonal(map(self.weight, variances[:rank])))
        flag = case.span @ mix
        basis = beside(case.span @ Matrix(orthogonalize(mix.entries, on_span.form)), lines[:, rank:])
        steered, axes = AttainableBases().steer(case, basis)
        where = {"the flag, in columns": flag, "B": basis, "G": steered.g}
        text = "for a random flag of U, Gram–Schmidt in the inverse of S on U gives a PCA basis of some G > 0"
        yield Finding(text, DEFINITE.is_met(steered) and bool(steered.certify(axes)), where, sampled=True)
        holds = all(beside(basis[:, :k], flag[:, :k]).rank == k for k in range(1, rank + 1))
        yield Finding("its first k axes span the flag's k-th subspace", holds, where)

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self, euclidean_cases())


def _sheared(basis: Matrix) -> Iterator[Matrix]:
    """With one of its first two vectors added to the other."""
    if basis.width < 2:
        return
    for target, source in ((1, 0), (0, 1)):
        columns = basis.columns
        columns[target] += columns[source]
        yield beside(*columns)


def _scores(case: Case, basis: Matrix) -> Matrix:
    dual = basis.inverse
    return dual @ case.s @ dual.H
