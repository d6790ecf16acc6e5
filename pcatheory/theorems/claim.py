"""A statement as a program: its hypotheses, the formulas that it asserts, and their trial on a case."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from pcatheory._support.errors import PCAError, UndecidedError
from pcatheory.core.linear import bracket
from pcatheory.exact.internal import formula
from pcatheory.theorems.algebra import PLAIN, Matrix, equal, eye, to_sympy
from pcatheory.theorems.case import Case, skew_pair
from pcatheory.theorems.results import Evidence, Verdict

_LONGEST_MESSAGE = 400  # characters; nobody would assume the sign of a longer polynomial


class Hypothesis(NamedTuple):
    text: str
    is_met: Callable[[Case], bool]


DEFINITE = Hypothesis("G > 0", lambda case: case.signature.space == case.n)
EUCLIDEAN = Hypothesis("G = I", lambda case: equal(case.g, eye(case.n)))
INDEFINITE = Hypothesis("G has both space and time", lambda case: case.form.is_indefinite)
DEGENERATE = Hypothesis("G is degenerate", lambda case: case.signature.kernel > 0)
EIGENBASIS = Hypothesis("an eigenbasis exists (rank SG = rank SGS)", lambda case: case.has_eigenbasis)


@dataclass(frozen=True)
class Finding:
    """One thing that was computed. Its `witness` is reported if it fails, or if it is an `exhibit`.

    A `sampled` finding is about one subspace, basis or distribution, where the statement is about all.
    """

    text: str
    holds: bool
    witness: Mapping[str, Any] = field(default_factory=dict)
    sampled: bool = False
    exhibit: bool = False


class Claim:
    """A subclass gives each formula of its statement a small method, which `findings` then put on trial.

    So to override one is to state something else. That is how several false statements are made, and how
    the tests show that every check can fail.
    """

    hypotheses: tuple[Hypothesis, ...] = ()

    def findings(self, case: Case) -> Iterator[Finding]:
        raise NotImplementedError

    def evidence(self) -> Iterator[Evidence]:
        raise NotImplementedError

    def unmet(self, case: Case) -> Hypothesis | None:
        return next((hypothesis for hypothesis in self.hypotheses if not hypothesis.is_met(case)), None)

    def verdict(self, case: Case) -> Verdict:
        try:
            hypothesis = self.unmet(case)
        except PCAError as error:
            return undecided(error)
        if hypothesis:
            return _qualified(Verdict("hypothesis not met", _lacking(hypothesis, case)), case)
        return _qualified(judge(self.findings(case)), case)


def judge(findings: Iterable[Finding]) -> Verdict:
    """Go as far as the first that fails."""
    checks: dict[str, bool] = {}
    witness: dict[str, Any] = {}
    exhaustive = True
    try:
        for finding in findings:
            checks[finding.text] = finding.holds
            if not finding.holds:
                failure = Verdict("fails", "on this case.", checks, exhaustive=True)
                return _with_witness(failure, finding.witness)
            if finding.sampled:
                exhaustive = False
            if finding.exhibit:
                witness |= finding.witness
    except PCAError as error:
        return undecided(error)
    if not checks:
        return Verdict("undecided", "this case leaves nothing to check.")
    scope = (
        "on this case." if exhaustive else "in what was tried on this case, which is not all that it says."
    )
    return _with_witness(Verdict("holds", scope, checks, exhaustive=exhaustive), witness)


def undecided(error: PCAError) -> Verdict:
    """A sign that the symbols leave open, or a limit of the exact layer."""
    if isinstance(error, UndecidedError) and len(str(error)) > _LONGEST_MESSAGE:
        return Verdict(
            "undecided", "the sign of a long polynomial cannot be decided. Give the symbols values."
        )
    return Verdict("undecided", str(error).replace("give pca", "give check"))


def _with_witness(verdict: Verdict, witness: Mapping[str, Any]) -> Verdict:
    shown = tuple(f"{name} = {written(value)}".replace(" = ≈", " ≈") for name, value in witness.items())
    return replace(verdict, witness={name: to_sympy(value) for name, value in witness.items()}, _shown=shown)


def written(value: Any) -> str:
    """A scalar, a vector in round brackets, or a matrix by its rows."""
    if not isinstance(value, Matrix):
        return PLAIN.text(value)
    if 1 in value.entries.shape:
        return bracket(value.entries.ravel(), PLAIN)
    return "[" + ", ".join(f"[{', '.join(map(PLAIN.text, row))}]" for row in value.entries) + "]"


def _lacking(hypothesis: Hypothesis, case: Case) -> str:
    return (
        f"the statement assumes that {hypothesis.text}. "
        f"Here n = {case.n}, G has signature {tuple(case.signature)}, and S has rank {case.rank}."
    )


def _qualified(verdict: Verdict, case: Case) -> Verdict:
    """Ranks and equations are those of generic symbols, so no list of special values would be complete."""
    if not case.has_symbols or verdict.outcome == "undecided":
        return verdict
    needed = case.arithmetic.settle(generic=True)
    detail = f"{verdict.detail} That is for all but special values of the symbols."
    if needed:
        detail += f" It takes {', '.join(map(formula, needed))} as given."
    return replace(verdict, detail=detail, conditions=needed)


# Findings that many statements start from.


def certified(case: Case) -> Finding:
    return Finding("the axes are an orthogonal eigenbasis of C, in order", bool(case.certificate))


def uncorrelated(case: Case) -> Finding:
    skew = skew_pair(case.axes, case.moments)
    return Finding("the scores ⟨v, x⟩ on different axes are uncorrelated", not skew, skew)


def same(text: str, found: Any, stated: Any, *, sampled: bool = False, **where: Any) -> Finding:
    """That a computed scalar or matrix is what the statement says."""
    return Finding(text, equal(found, stated), {**where, "computed": found, "stated": stated}, sampled)
