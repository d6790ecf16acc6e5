"""Forms of any signature: whether there are axes, and what they are best at."""

from collections.abc import Iterator, Sequence

from pcatheory.core.tensors import Signature
from pcatheory.exact.internal import Scalar
from pcatheory.theorems.algebra import Matrix, column, diagonal, is_zero, same_nonzero_spectrum, total
from pcatheory.theorems.case import Case
from pcatheory.theorems.claim import EIGENBASIS, Claim, Finding, Hypothesis, certified, same
from pcatheory.theorems.claims.covariance_operator import eigenvectors
from pcatheory.theorems.evidence import counterexample, sample
from pcatheory.theorems.results import Evidence
from pcatheory.theorems.rivals import rivals


class Sylvester(Claim):
    def counts(self, signature: Signature) -> Sequence[int]:
        return signature

    def findings(self, case: Case) -> Iterator[Finding]:
        """The signature comes from the characteristic polynomial, with no basis at all."""
        stated = column(*self.counts(case.inertia(case.g)))
        for basis, signs, _ in rivals(case):
            holds = (basis.H @ case.g @ basis).is_diagonal and basis.rank == case.n
            yield Finding(
                "Gram–Schmidt gives up to four orthogonal bases", holds, {"basis": basis}, sampled=True
            )
            text = "each has p space-like, q time-like and d other vectors"
            found = map(signs.count, (1, -1, 0))
            yield same(text, column(*found), stated, basis=basis)
            others = basis[:, [k for k, sign in enumerate(signs) if not sign]]
            yield Finding("those others lie in ker G", is_zero(case.g @ others), {"basis": basis})

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self)


class EigenbasisExists(Claim):
    def jordan_blocks(self, s: Matrix, g: Matrix) -> int:
        return (s @ g).rank - (s @ g @ s).rank

    def findings(self, case: Case) -> Iterator[Finding]:
        c = case.c
        blocks = self.jordan_blocks(case.s, case.g)
        lines, variances = case.ldl
        holds = same_nonzero_spectrum(c, diagonal(variances) @ lines.H @ case.g @ lines)
        yield Finding("C has the non-zero spectrum of the Hermitian matrix LᴴGL, which is real", holds)
        yield eigenvectors(c, case.eigenvectors)
        missing = case.n - len(case.eigenvectors)
        chain = _jordan_chain(c)
        text = f"C lacks {'rank SG − rank SGS' if blocks else 'no'} eigenvectors"
        yield Finding(
            text, missing == blocks, {"eigenvectors lacking": missing, **chain}, exhibit=bool(chain)
        )
        holds = c.rank - (c @ c).rank == blocks and (c @ c).rank == (c @ c @ c).rank
        yield Finding("each one lacking is a Jordan block of size 2 at 0", holds)
        if case.rank == case.n or not case.form.is_indefinite:
            yield same("where S > 0 or G is semidefinite, none is lacking", missing, 0)
        if not blocks:
            yield certified(case)

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self)


def _jordan_chain(c: Matrix) -> dict[str, Matrix]:
    """A vector u with C²u = 0 but Cu ≠ 0, as a witness. It is empty if there is none."""
    for u in (c @ c).kernel.columns:
        if not is_zero(c @ u):
            return {"u": u, "Cu": c @ u, "C²u": c @ (c @ u)}
    return {}


class EigenbasisAlwaysExists(EigenbasisExists):
    hypotheses = (
        Hypothesis(
            "G is a Minkowski form, of signature (n−1, 1, 0) or (1, n−1, 0)",
            lambda case: not case.signature.kernel and 1 in case.signature[:2],
        ),
    )

    def jordan_blocks(self, s: Matrix, g: Matrix) -> int:
        return 0

    def evidence(self) -> Iterator[Evidence]:
        yield counterexample(self, [[1, 1], [1, 1]], "minkowski")


class LeastDroppedVariance(Claim):
    hypotheses = (EIGENBASIS,)

    def least(self, sizes: Sequence[Scalar], count: int) -> Scalar:
        """The variance lost with `count` axes of one kind, from that kind's |λ| in increasing order."""
        return total(sizes[:count])

    def findings(self, case: Case) -> Iterator[Finding]:
        """The total is a sum over the two kinds, so each is checked on its own."""
        yield certified(case)
        space, time, _ = case.signature
        for sign, places in ((1, range(space)[::-1]), (-1, range(space, space + time))):
            sizes = [case.eigenvalues[k] * sign for k in places]
            for count in range(1, len(places) + 1):
                least, lost = self.least(sizes, count), total(case.variances[k] for k in places[:count])
                yield same("PCA drops the smallest |λ| of each kind", lost, least, count=count)
                yield from self._rivals_lose(case, sign, count, least)

    def _rivals_lose(self, case: Case, sign: int, count: int, least: Scalar) -> Iterator[Finding]:
        for basis, signs, variances in rivals(case):
            own = [variance for variance, found in zip(variances, signs, strict=True) if found == sign]
            order = range(len(own)) if case.has_symbols else case.arithmetic.descending(own)
            lost = total(own[k] for k in order[-count:])  # among numbers, the rival's best choice
            text = "up to four rival orthonormal bases drop at least as much"
            where = {"rival": basis, "count": count, "it drops": lost, "stated": least}
            yield Finding(text, case.at_most(least, lost), where, sampled=True)

    def evidence(self) -> Iterator[Evidence]:
        yield sample(self)
