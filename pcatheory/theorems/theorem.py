"""A statement of the catalog: its words, its proof and its check."""

from __future__ import annotations  # so that `help` shows the short names of the types

import threading
from dataclasses import dataclass, replace

from pcatheory._support.arguments import ArrayLike, Assumptions, FormLike
from pcatheory._support.errors import PCAError, UndecidedError
from pcatheory._support.text import escape
from pcatheory.core.tensors import Covariance
from pcatheory.theorems.case import Case
from pcatheory.theorems.catalog import derivation, look_up
from pcatheory.theorems.claim import Claim, undecided
from pcatheory.theorems.results import Evidence, Verdict, fill

MOST_COORDINATES = 16

# All statements share their sample cases, which solve themselves when first asked. If two threads each solved
# one, its eigenvalues could be written in one run's roots and its axes in the other's.
_EVIDENCE_LOCK = threading.RLock()


@dataclass(frozen=True, repr=False)
class Theorem:
    """A statement of the theory, true or false, with its proof and a way to test it. `get` gives one.

    Printing it shows the hypotheses, the statement and the proof.

    Attributes
    ----------
    name
        Its name in the catalog.
    statement
        What it says, in words.
    hypotheses
        What it assumes.
    proof
        Its proof in prose, or for a false statement the reason why it is false. No program has checked this
        text. The proof that a program checks is `derivation`.
    replacement
        For a false statement, the name of the true one to use instead. For a true statement, None.

    Examples
    --------
    >>> from pcatheory import theorems
    >>> theorem = theorems.get("eigenbasis-always-exists")
    >>> theorem.holds, theorem.replacement
    (False, 'eigenbasis-exists')
    """

    name: str
    statement: str
    hypotheses: tuple[str, ...]
    proof: str
    replacement: str | None
    _claim: Claim

    @property
    def holds(self) -> bool:
        """Whether the catalog lists it as true. `evidence()` puts that to the test."""
        return self.replacement is None

    @property
    def derivation(self) -> str | None:
        """Its proof as a text that `derivations.check` accepts, or None if the statement has no such proof.

        The opening comment says exactly what is proved, and what is taken from outside.

        Examples
        --------
        >>> from pcatheory import derivations, theorems
        >>> derivations.check(theorems.get("self-adjoint").derivation).verdict
        'proved'
        """
        return derivation(self.name)

    def evidence(self) -> tuple[Evidence, ...]:
        """Compute, in exact arithmetic, the evidence for or against the statement.

        It is computed at each call, which can take a few seconds, and is the same on every run.

        Returns
        -------
        tuple of Evidence
            One for each computation. If there is a `derivation`, the first is its proof. A false statement
            has one, its counterexample.
        """
        from pcatheory.theorems.proof import proof  # the checker is slow to load, and only this needs it

        with _EVIDENCE_LOCK:
            proofs = [proof(text)] if (text := self.derivation) else []
            return (*proofs, *self._claim.evidence())

    def check(
        self, covariance: ArrayLike | Covariance, form: FormLike = "euclidean", *, assume: Assumptions = ()
    ) -> Verdict:
        """Try the statement on one covariance and one form, in exact arithmetic.

        Parameters
        ----------
        covariance
            S, as a matrix or a `Covariance`, with at most 16 coordinates. A bare matrix is not read as a
            table of samples here. For a table, pass `exact.covariance(table)`.
        form
            G, which says how lengths and angles are measured. It is read as `exact.pca` reads it.
        assume
            sympy inequalities among the symbols in S and G, such as `[a > b]`.

        Returns
        -------
        Verdict
            Whether the statement holds or fails on this case, does not apply to it, or is undecided.

        Raises
        ------
        PCAError
            If S is not a covariance, G is not a form of the same size, or they are too large.

        Examples
        --------
        >>> from pcatheory import theorems
        >>> theorems.get("spectral").check([[2, 1], [1, 3]]).outcome
        'holds'
        >>> theorems.get("spectral").check([[2, 1], [1, 3]], "minkowski").outcome
        'hypothesis not met'
        """
        try:
            verdict = self._claim.verdict(Case.read(_sized(covariance), form, assume))
        except UndecidedError as error:
            return undecided(error)
        if verdict and not self.holds:
            return replace(verdict, detail=f"{verdict.detail} In general the statement is false.")
        return verdict

    def _sections(self) -> list[tuple[str, str]]:
        """Each paragraph, with its heading if it has one."""
        sections = []
        if self.hypotheses:
            sections.append(("Hypotheses", f"Assume that {'; that '.join(self.hypotheses)}."))
        first, *rest = self.proof.split("\n\n")
        sections.append(("Statement" if self.holds else "False statement", self.statement))
        sections.append(("Proof" if self.holds else "Why it is false", first))
        sections += [("", paragraph) for paragraph in rest]
        if self.replacement is not None:
            sections.append(("What is true", _quoted(self.replacement)))
        return sections

    def __repr__(self) -> str:
        paragraphs = (f"{heading}. {text}" if heading else text for heading, text in self._sections())
        return "\n\n".join([self.name, *map(fill, paragraphs)])

    def _repr_html_(self) -> str:
        body = ""
        for heading, text in self._sections():
            bold = f"<b>{heading}.</b> " if heading else ""
            body += f"<p>{bold}{escape(text)}</p>"
        return f"<div><h4>{self.name}</h4>{body}</div>"


def get(name: str) -> Theorem:
    """The statement of this name.

    Parameters
    ----------
    name
        One of `names()`. Case does not matter, and a space, an underscore or a dash counts as a hyphen.

    Returns
    -------
    Theorem
        The statement with its proof, ready to be checked.

    Raises
    ------
    PCAError
        If no statement has this name. The message suggests names that are close.

    Examples
    --------
    >>> from pcatheory import theorems
    >>> theorem = theorems.get("Common subspace")
    >>> theorem.name, theorem.hypotheses
    ('common-subspace', ('G > 0',))
    """
    return Theorem(*look_up(name))


def _quoted(name: str) -> str:
    entry = look_up(name)
    text = f"`{entry.name}`: {entry.statement}"
    if entry.hypotheses:
        text += f" (Hypotheses: {'; '.join(entry.hypotheses)}.)"
    return text


def _sized(covariance: ArrayLike | Covariance) -> Covariance:
    try:
        tensor = Covariance(covariance)
    except PCAError as error:
        raise PCAError(f"{error} For a table of samples, pass exact.covariance(table).") from None
    if tensor.dimension > MOST_COORDINATES:
        raise PCAError(
            f"too large to check: the covariance has {tensor.dimension} coordinates, and the limit is "
            f"{MOST_COORDINATES}. Check some of the coordinates, or use exact.pca(...).verify()."
        )
    return tensor
