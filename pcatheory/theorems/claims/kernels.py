"""PCA in Hilbert space. A program can check particular kernels, and no general theorem."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import sympy

from pcatheory import hilbert
from pcatheory.theorems.claim import Claim, Finding, Hypothesis
from pcatheory.theorems.evidence import computed
from pcatheory.theorems.results import Evidence

s, t = sympy.symbols("s t", real=True)
k = sympy.Symbol("k", integer=True, positive=True)


class Process(NamedTuple):
    """The k-th eigenpair of `kernel` is `eigenvalue` and √2 sin(`frequency` · t)."""

    name: str
    kernel: Any
    eigenvalue: Any
    frequency: Any
    trace: Any


def _infinite(text: str) -> tuple[Hypothesis, ...]:
    """A hypothesis that no matrix meets."""
    return (Hypothesis(text, lambda case: False),)


def _series(term: Any) -> Any:
    """Its sum over k ≥ 1. For c/(k + a)² that is c ψ′(1 + a), which sympy takes a second to find."""
    c, a = sympy.Wild("c", exclude=[k]), sympy.Wild("a", exclude=[k])
    if found := term.match(c / (k + a) ** 2):
        return found[c] * sympy.polygamma(1, 1 + found[a])
    return sympy.Sum(term, (k, 1, sympy.oo))


class KarhunenLoeve(Claim):
    hypotheses = _infinite("V is L²[0, 1], and G is its inner product")

    def processes(self) -> list[Process]:
        odd, whole = (k - sympy.S.Half) * sympy.pi, k * sympy.pi
        return [
            Process("min(s, t)", sympy.Min(s, t), 1 / odd**2, odd, sympy.Rational(1, 2)),
            Process("min(s, t) − st", sympy.Min(s, t) - s * t, 1 / whole**2, whole, sympy.Rational(1, 6)),
        ]

    def _identities(self) -> Iterator[Finding]:
        for name, kernel, value, frequency, trace in self.processes():
            function = sympy.sqrt(2) * sympy.sin(frequency * t)
            holds = bool(hilbert.verify_eigenpair(kernel, value, function, (0, 1)))
            yield Finding(f"{name} has the stated eigenpairs", holds)
            squared = 1 - sympy.cos(sympy.expand(2 * frequency) * t)  # 2 sin² θ = 1 − cos 2θ
            norm = sympy.integrate(squared, (t, 0, 1), conds="none")
            yield Finding(f"the eigenfunctions of {name} have norm 1", sympy.simplify(norm) == 1)
            on_diagonal = sympy.integrate(kernel.subs(s, t), (t, 0, 1))
            holds = _series(value) == on_diagonal == trace
            yield Finding(f"its eigenvalues sum to its trace {trace}, so none is missing", holds)

    def evidence(self) -> Iterator[Evidence]:
        yield computed("identity", (), "by symbolic integration on [0, 1], for every k.", self._identities())


class TraceClass(Claim):
    hypotheses = _infinite("V is a separable Hilbert space of infinite dimension, and G is its inner product")

    def evidence(self) -> Iterator[Evidence]:
        detail = (
            "nothing is computed. The proof rests on the spectral theorem for compact self-adjoint "
            "operators, and on Fernique's theorem."
        )
        yield Evidence("cited", (), None, detail)
