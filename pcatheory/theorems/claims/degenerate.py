"""Forms with a kernel D: the two routes to their axes."""

from collections.abc import Iterator
from typing import NamedTuple

from pcatheory.core import indices
from pcatheory.exact.internal import Scalar
from pcatheory.theorems.algebra import (
    ZERO,
    Matrix,
    are_parallel,
    column,
    diagonal,
    equal,
    is_zero,
    same_nonzero_spectrum,
)
from pcatheory.theorems.case import Axis, Case, basis_of
from pcatheory.theorems.claim import DEGENERATE, EIGENBASIS, Claim, Finding, Hypothesis, certified, same
from pcatheory.theorems.claims.covariance_operator import eigenvectors
from pcatheory.theorems.evidence import counterexample, sample
from pcatheory.theorems.results import Evidence
from pcatheory.theorems.samples import planar_cases


class _QuotientCase(NamedTuple):
    """The case on V/D, with the maps V → V/D and back, and a basis of D."""

    case: Case
    push: Matrix
    section: Matrix
    kernel: Matrix


def _pass_to_quotient(case: Case) -> _QuotientCase:
    maps = indices.quotient(case.form, case.arithmetic)
    push, section, kernel = (Matrix.read(m, case.arithmetic) for m in (maps.push, maps.section, maps.kernel))
    below = case.changed(push @ case.s @ push.H, section.H @ case.g @ section)
    return _QuotientCase(below, push, section, kernel)


_NOT_ZERO = Hypothesis("G ≠ 0", lambda case: case.signature.kernel < case.n)


class Quotient(Claim):
    hypotheses = (DEGENERATE, _NOT_ZERO)

    def lift(self, c: Matrix, w: Matrix) -> Matrix:
        """λ times the right lift, from any lift w of an axis with λ ≠ 0."""
        return c @ w

    def findings(self, case: Case) -> Iterator[Finding]:
        """The solver never passes to V/D, so its answer on V is a second route."""
        below, push, section, kernel = _pass_to_quotient(case)
        holds = equal(push.H @ below.g @ push, case.g) and not below.signature.kernel
        yield Finding("G passes to a form on V/D that is not degenerate", holds)
        yield Finding("V has an eigenbasis iff V/D has", case.has_eigenbasis == below.has_eigenbasis)
        yield Finding("both have the same non-zero spectrum", same_nonzero_spectrum(case.c, below.c))
        if not case.has_eigenbasis:
            return
        yield certified(case)
        lifted, shift = [], kernel @ column(*range(1, kernel.width + 1))
        for axis, direct in zip(below.axes, case.axes, strict=False):
            value, w, kind = _in_terms_of(case, axis, direct)
            v = section @ w + shift
            if value:
                v = self.lift(case.c, v)
            lifted.append(Axis(value, v, kind))
            yield from self._is_right(case, push @ v, w, lifted[-1], direct)
        lifted += [Axis(ZERO, v, "kernel") for v in kernel.columns]
        yield same("C is 0 on D, so every lift gives the same", case.c @ kernel, kernel * ZERO)
        text = "the lifted axes, and then a basis of D, are a PCA of V"
        yield Finding(text, bool(case.certify(lifted)), {"axes": basis_of(lifted)})

    def _is_right(
        self, case: Case, pushed: Matrix, w: Matrix, lifted: Axis, direct: Axis
    ) -> Iterator[Finding]:
        value, where = lifted.eigenvalue, {"lifted": lifted.vector, "direct": direct.vector}
        holds = equal(value, direct.eigenvalue) and lifted.kind == direct.kind
        yield Finding("both routes give the same eigenvalues and kinds", holds, where)
        if value:
            yield same("Cw/λ is a lift of the axis", pushed, w * value)
        if value and case.eigenvalues.count(value) == 1:
            text = "both routes give the same axis, where λ ≠ 0 does not tie"
            yield Finding(text, are_parallel(lifted.vector, direct.vector), where)

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self)


def _in_terms_of(case: Case, axis: Axis, other: Axis) -> Axis:
    """The axis written with the other's root, if both runs of the solver found the same one."""

    def renamed(matrix: Matrix) -> Matrix:
        return Matrix(case.arithmetic.in_terms_of(matrix.entries, axis.eigenvalue, other.eigenvalue))

    return Axis(renamed(column(axis.eigenvalue))[0, 0], renamed(axis.vector), axis.kind)


class AnyLiftWorks(Claim):
    hypotheses = (DEGENERATE, _NOT_ZERO, EIGENBASIS)

    def lift(self, c: Matrix, padded: Matrix) -> Matrix:
        return padded

    def findings(self, case: Case) -> Iterator[Finding]:
        below, _, section, _ = _pass_to_quotient(case)
        for value, w, _ in below.axes:
            yield eigenvectors(case.c, [Axis(value, self.lift(case.c, section @ w))], "padded axis")

    def evidence(self) -> Iterator[Evidence]:
        yield counterexample(self, [[1, 1], [1, 2]], [[1, 0], [0, 0]])


class Regression(Claim):
    hypotheses = (
        Hypothesis("G = diag(1, 0)", lambda case: case.n == 2 and equal(case.g, diagonal([1, 0]))),
        Hypothesis("S₁₁ > 0", lambda case: not is_zero(case.s[0, 0])),
    )

    def slope(self, s: Matrix) -> Scalar:
        return s[1, 0] / s[0, 0]

    def findings(self, case: Case) -> Iterator[Finding]:
        slope, axis = self.slope(case.s), case.axes[0].vector
        yield certified(case)
        yield same("the first axis has slope S₂₁/S₁₁", axis[1, 0] / axis[0, 0], slope)
        error = case.distribution.centered.expect(lambda x: (x[1, 0] - x[0, 0] * slope) * x.H[0, 0])
        yield same("that slope solves the normal equation of least squares", error, ZERO)

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self, planar_cases(diagonal([1, 0])))
