"""The splits into space and time that leave the two uncorrelated."""

from collections.abc import Iterator
from itertools import product

from pcatheory.core.tensors import Form, Signature
from pcatheory.exact.internal import Scalar
from pcatheory.theorems.algebra import Matrix, beside, column, diagonal, equal, eye, is_zero, pair, to_sympy
from pcatheory.theorems.boosts import cross_covariance, decorrelating_velocities
from pcatheory.theorems.case import Axis, Case, basis_of
from pcatheory.theorems.claim import (
    EIGENBASIS,
    INDEFINITE,
    Claim,
    Finding,
    Hypothesis,
    certified,
    same,
    uncorrelated,
)
from pcatheory.theorems.evidence import certificate, computed, counterexample, identity, sample
from pcatheory.theorems.generic import Symbols
from pcatheory.theorems.results import Evidence
from pcatheory.theorems.rivals import rivals
from pcatheory.theorems.samples import planar_cases

_SIGNATURES = ((2, 1), (3, 1), (2, 2))
# Its corners L give covariances LLᴴ that couple every coordinate to the others.
_FACTOR = Matrix.read([[2, 1, -1], [1, 3, 1], [-2, 2, 3], [1, -1, 1]])
_NO_SPREAD_IN_TIME = ([[1, 0, 0], [0, 0, 0], [0, 0, 0]], "minkowski")


class FrameUniqueness(Claim):
    def is_unique(self, inertia: Signature, signature: Signature) -> bool:
        """From the inertia of SGS and the signature of G."""
        return inertia.space == signature.space or inertia.time == signature.time

    def coupling(self, space_variance: Scalar, time_variance: Scalar) -> Scalar:
        """A boost away from a PCA frame gives two scores −Xᵢⱼ times this covariance."""
        return space_variance + time_variance

    def _says_unique(self, case: Case) -> bool:
        return self.is_unique(case.inertia(case.c @ case.s), case.signature)

    def findings(self, case: Case) -> Iterator[Finding]:
        """Seen from one PCA frame, the equations for all the others are linear, and can be solved in full."""
        stated = self._says_unique(case)
        if not case.has_eigenbasis:
            yield Finding(
                "with no eigenbasis there is no PCA frame, and the criterion is not met", not stated
            )
            return
        yield certified(case)
        yield uncorrelated(case)
        (space, time, _), variances = case.signature, case.variances
        planes = product(range(space), range(space, space + time))
        free = [(i, j) for i, j in planes if is_zero(self.coupling(variances[i], variances[j]))]
        frames = {}
        if free:
            boosted = _boosted(case, *free[0])
            frames = {
                "the axes of one frame, in columns": basis_of(case.axes),
                "those of another": basis_of(boosted),
            }
            is_new = not is_zero(pair(case.axes[free[0][0]].vector, case.g, boosted[free[0][1]].vector))
            yield Finding("a boost gives a second PCA frame", is_new and bool(case.certify(boosted)), frames)
        text = (
            "no other frame decorrelates"
            if stated
            else "the frame is not unique, and the criterion is not met"
        )
        yield Finding(text, stated == (not free), frames, exhibit=True)

    def _plane(self, symbols: Symbols, n: int) -> Iterator[Finding]:
        """All solutions in 1+1. With R² = (a+c)² − 4b², the criterion says that R > 0."""
        a, b, c, v = symbols.reals(4)
        s, discriminant = Matrix.of([[a, b], [b, c]]), (a + c) ** 2 - 4 * b * b
        root = symbols.square_root(discriminant)
        sgs = s @ diagonal([1, -1]) @ s
        cross = cross_covariance(s, column(v))[0, 0]
        run = a + c + root
        determinant = a * c - b * b
        text = "velocity v decorrelates iff v = 2b/(a+c+R) or 1/v is that, where R² = (a+c)² − 4b²"
        yield same(text, cross * run * 2, (v * run - 2 * b) * (2 * b * v - run))
        yield same(
            "the first is slower than light iff R > 0: 1 − v² = 2R/(a+c+R)",
            run**2 - 4 * b * b,
            2 * root * run,
        )
        yield same("R² = (a−c)² + 4 det S", discriminant, (a - c) ** 2 + 4 * determinant)
        text = "SGS has trace (a−c)(a+c) and determinant −(det S)², so R > 0 iff SGS ≠ 0"
        yield same(text, sgs.polynomial, Matrix.of([[1, (c - a) * (a + c), -(determinant**2)]]))

    def _linear(self, symbols: Symbols, n: int) -> Iterator[Finding]:
        for space in range(1, n):
            variances, x = symbols.reals(n), symbols.matrix(space, n - space)
            stated = [
                [-x[i, j] * self.coupling(variances[i], variances[space + j]) for j in range(x.width)]
                for i in range(space)
            ]
            text = "in every signature, a boost X from a PCA frame gives covariances −(αᵢ + βⱼ)Xᵢⱼ"
            yield same(text, cross_covariance(diagonal(variances), x), Matrix.of(stated))

    def _solved(self) -> Iterator[Finding]:
        """For a singular S, which the derivation does not cover."""
        for space, time in _SIGNATURES:
            factor = _FACTOR[: space + time, : space + time - 1]
            case = Case.read(to_sympy(factor @ factor.H), Form.minkowski(space, time))
            found = list(decorrelating_velocities(case.s, space, time))
            slow = [x for x in found if case.inertia(eye(time) - x.H @ x).space == time]
            holds = all(is_zero(cross_covariance(case.s, x)) for x in found)
            name = f"{space}+{time} at rank {case.rank}"
            yield Finding(
                f"{name}: of {len(found)} real solutions, {len(slow)} is slower than light",
                holds and (len(slow) == 1) == self._says_unique(case),
                {f"{name}: S": case.s} | {f"{name}: velocity": x for x in slow},
                exhibit=True,
            )

    def evidence(self) -> Iterator[Evidence]:
        yield identity(self._plane, 2, is_complex=False)
        yield identity(self._linear, 2, 3, 4, 5)
        detail = "all the boosts that decorrelate, by a Gröbner basis and with no eigenvector."
        yield computed("certificate", map(sum, _SIGNATURES), detail, self._solved())
        yield certificate(self, *_NO_SPREAD_IN_TIME)
        yield certificate(self, [[0, 0, 0], [0, 0, 0], [0, 0, 1]], "minkowski")
        yield sample(self)


def _boosted(case: Case, i: int, j: int) -> list[Axis]:
    """The axes after a boost of space axis i with time axis j, which needs no square root."""
    axes = list(case.axes)
    u, w = axes[i].vector, axes[j].vector
    first, second = pair(u, case.g, u), -pair(w, case.g, w)
    axes[i] = axes[i]._replace(vector=u * (first + second) + w * first)
    axes[j] = axes[j]._replace(vector=w * (first + second) + u * second)
    return axes


class FrameAlwaysUnique(FrameUniqueness):
    hypotheses = (EIGENBASIS,)

    def is_unique(self, inertia: Signature, signature: Signature) -> bool:
        return True

    def evidence(self) -> Iterator[Evidence]:
        yield counterexample(self, *_NO_SPREAD_IN_TIME)


class MeanIndependence(Claim):
    hypotheses = (INDEFINITE,)

    def is_independent(self, is_pca_frame: bool) -> bool:
        return is_pca_frame

    def findings(self, case: Case) -> Iterator[Finding]:
        """A Gaussian's E[space | time] is linear, and it is 0 iff the cross-covariance is."""
        if case.has_eigenbasis:
            yield certified(case)
            yield uncorrelated(case)
        for basis, signs, _ in rivals(case):
            space, time, kernel = (basis[:, [k for k in range(case.n) if signs[k] == s]] for s in (1, -1, 0))
            is_pca_frame = beside(time, kernel, case.c @ time).rank == time.width + kernel.width
            cross = space.H @ case.moments @ time
            yield Finding(
                "in up to four frames, the Gaussian's E[space | time] is 0 iff C preserves the frame",
                is_zero(cross) == self.is_independent(is_pca_frame),
                {"space": space, "time": time, "cross-covariance": cross},
                sampled=True,
            )

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self)


class Boost(Claim):
    hypotheses = (
        Hypothesis("G = diag(1, −1)", lambda case: case.n == 2 and equal(case.g, diagonal([1, -1]))),
        Hypothesis("S = [[a, b], [b, c]] is real", lambda case: equal(case.s, case.s.T)),
        Hypothesis("a + c > 2|b|", lambda case: case.sign(_discriminant(case.s)) > 0),
    )

    def tanh_twice(self, a: Scalar, b: Scalar, c: Scalar) -> Scalar:
        return 2 * b / (a + c)

    def eigenvalues(self, a: Scalar, c: Scalar, root: Scalar) -> tuple[Scalar, Scalar]:
        return (a - c + root) / 2, (a - c - root) / 2

    def findings(self, case: Case) -> Iterator[Finding]:
        """tanh φ is rise/run, and both sides are multiplied out."""
        a, b, c = case.s[0, 0], case.s[0, 1], case.s[1, 1]
        root = case.arithmetic.square_root(_discriminant(case.s))
        rise, run = 2 * b, a + c + root
        stated = (run**2 + rise**2) * self.tanh_twice(a, b, c)
        yield same("tanh φ = 2b/(a + c + √((a+c)² − 4b²)) has tanh 2φ = 2b/(a+c)", 2 * rise * run, stated)
        axes = Matrix.of([[run, rise], [rise, run]])
        text = "(1, tanh φ) and (tanh φ, 1) are eigenvectors, with the stated λ"
        yield same(text, case.c @ axes, axes @ diagonal(self.eigenvalues(a, c, root)))
        gap = run**2 - rise**2
        yield Finding("|tanh φ| < 1, so the first axis is space and the second is time", case.sign(gap) > 0)

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self, planar_cases(diagonal([1, -1])))


def _discriminant(s: Matrix) -> Scalar:
    return s.trace**2 - 4 * s[0, 1] ** 2
