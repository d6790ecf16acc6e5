"""What holds of the operator C = SG under every form."""

from collections.abc import Iterator

from pcatheory.core.steps.gram_schmidt import orthogonalize
from pcatheory.exact.internal import Scalar
from pcatheory.theorems.algebra import Matrix, beside, column, diagonal, equal, is_zero, pair
from pcatheory.theorems.case import Axis, Case, skew_pair
from pcatheory.theorems.claim import Claim, Finding, same
from pcatheory.theorems.distribution import Distribution
from pcatheory.theorems.evidence import computed, sample
from pcatheory.theorems.results import Evidence
from pcatheory.theorems.rivals import random_bases
from pcatheory.theorems.samples import few_cases


class SelfAdjoint(Claim):
    def operator(self, s: Matrix, g: Matrix) -> Matrix:
        return s @ g

    def findings(self, case: Case) -> Iterator[Finding]:
        lowered = case.g @ self.operator(case.s, case.g)
        yield same("GC is Hermitian", lowered.H, lowered)
        data = case.distribution.centered
        average = data.points @ diagonal(data.weights) @ (data.points.H @ case.g)
        yield same("Cv = E[x ⟨x, v⟩] for every v", average, self.operator(case.s, case.g))

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self)


class Orthogonality(Claim):
    def orthogonal_for(self, g: Matrix) -> Matrix:
        return g

    def findings(self, case: Case) -> Iterator[Finding]:
        form = self.orthogonal_for(case.g)
        yield eigenvectors(case.c, case.eigenvectors)
        skew = skew_pair(case.eigenvectors, form, ties=False)
        yield Finding("eigenvectors with different eigenvalues are orthogonal", not skew, skew)
        for value, space in case.eigenspaces:
            if space.width > 1:
                chosen = Matrix(orthogonalize(space.entries, case.form))
                gram = chosen.H @ form @ chosen
                holds = gram.is_diagonal and chosen.rank == space.width == beside(space, chosen).rank
                yield Finding("each tie has an orthogonal basis", holds, {"λ": value, "basis": chosen})

    def _tie(self) -> Iterator[Finding]:
        case, axes = Case.read([[1, 0], [0, 1]]), [Axis(1, column(1, 0)), Axis(1, column(1, 1))]
        yield eigenvectors(case.c, axes)
        skew = skew_pair(axes, case.g)
        yield Finding("these two share an eigenvalue, and are not orthogonal", bool(skew), skew, exhibit=True)

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self)
        yield computed("certificate", [2], "a tie needs a choice, for S = G = I.", self._tie())


class Signs(Claim):
    def second_moment(self, eigenvalue: Scalar, norm: Scalar) -> Scalar:
        """E|⟨v, x⟩|², from λ and ⟨v, v⟩."""
        return eigenvalue * norm

    def findings(self, case: Case) -> Iterator[Finding]:
        yield eigenvectors(case.c, case.eigenvectors)
        for value, space in case.eigenspaces:
            gram, moments = space.H @ (case.g @ space), space.H @ (case.moments @ space)
            stated = Matrix.of([[self.second_moment(value, entry) for entry in row] for row in gram.entries])
            yield same("λ⟨v, v⟩ = E|⟨v, x⟩|² throughout each eigenspace", moments, stated, v=space)
            if value:
                text = "λ > 0 is space-like, and λ < 0 is time-like"
                basis = Matrix(orthogonalize(space.entries, case.form))
                for v in basis.columns:
                    yield Finding(
                        text, case.sign(pair(v, case.g, v)) == case.sign(value), {"λ": value, "v": v}
                    )

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self)


class ChangeOfBasis(Claim):
    def moved_covariance(self, s: Matrix, a: Matrix) -> Matrix:
        return a @ s @ a.H

    def moved_form(self, g: Matrix, a: Matrix) -> Matrix:
        return a.inverse.H @ g @ a.inverse

    def findings(self, case: Case) -> Iterator[Finding]:
        for a in random_bases(case.n, case.is_complex):
            s, g = self.moved_covariance(case.s, a), self.moved_form(case.g, a)
            moved = Distribution(a @ case.distribution.points, case.distribution.weights)
            yield same(
                "for two random A, the covariance of Ax is ASAᴴ", moved.covariance, s, sampled=True, A=a
            )
            yield same("A⁻ᴴGA⁻¹ gives Au and Av the product ⟨u, v⟩", a.H @ g @ a, case.g, A=a)
            yield same("C becomes ACA⁻¹", s @ g @ a, a @ case.c, A=a)
        yield eigenvectors(s @ g, [Axis(value, a @ v) for value, v, _ in case.eigenvectors], "Av")

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self, few_cases())


def eigenvectors(c: Matrix, axes: list[Axis], name: str = "v") -> Finding:
    """That each is an eigenvector, which also checks the step of the solver that found it."""
    text = f"each {name} is an eigenvector, with its eigenvalue λ"
    for value, v, _ in axes:
        if is_zero(v) or not equal(c @ v, v * value):
            return Finding(text, False, {"λ": value, name: v, "its image": c @ v})
    return Finding(text, True)
