"""A statement of the catalog: its words, its proof and its check."""

import textwrap
from dataclasses import dataclass, replace
from typing import Any

from pcatheory._support.errors import PCAError, UndecidedError
from pcatheory._support.text import escape
from pcatheory.core.tensors import Covariance
from pcatheory.theorems.case import Case
from pcatheory.theorems.catalog import look_up
from pcatheory.theorems.claim import Claim, undecided
from pcatheory.theorems.results import Evidence, Verdict

MOST_COORDINATES = 16
WIDTH = 100


@dataclass(frozen=True, repr=False)
class Theorem:
    """If it `holds`, `proof` proves it. If not, `proof` refutes it, and `replacement` names the true one."""

    name: str
    statement: str
    hypotheses: tuple[str, ...]
    proof: str
    replacement: str | None
    _claim: Claim

    @property
    def holds(self) -> bool:
        """What the catalog says. `evidence()` puts that to the test."""
        return self.replacement is None

    def evidence(self) -> tuple[Evidence, ...]:
        """Compute it now. It is the same on every run."""
        return tuple(self._claim.evidence())

    def check(self, covariance: Any, form: Any = "euclidean", *, assume: Any = ()) -> Verdict:
        """Try the statement on one covariance and one form, read as `exact.pca` reads them.

        A bare matrix is a covariance here. For a table of samples, pass `exact.covariance(table)`.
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
        first, *rest = self.proof.split("\n\n")
        return [
            *[("Hypotheses", f"Assume that {'; that '.join(self.hypotheses)}.")] * bool(self.hypotheses),
            ("Statement" if self.holds else "False statement", self.statement),
            ("Proof" if self.holds else "Why it is false", first),
            *(("", paragraph) for paragraph in rest),
            *([] if self.holds else [("What is true", self._instead())]),
        ]

    def _instead(self) -> str:
        true = look_up(str(self.replacement))
        given = f" (Hypotheses: {'; '.join(true.hypotheses)}.)" * bool(true.hypotheses)
        return f"`{true.name}`: {true.statement}{given}"

    def __repr__(self) -> str:
        paragraphs = (f"{heading}. {text}" if heading else text for heading, text in self._sections())
        return "\n\n".join([self.name, *map(fill, paragraphs)])

    def _repr_html_(self) -> str:
        body = "".join(
            f"<p>{f'<b>{heading}.</b> ' * bool(heading)}{escape(text)}</p>"
            for heading, text in self._sections()
        )
        return f"<div><h4>{self.name}</h4>{body}</div>"


def get(name: str) -> Theorem:
    """The statement of this name."""
    return Theorem(*look_up(name))


def fill(paragraph: str) -> str:
    return textwrap.fill(paragraph, WIDTH, break_on_hyphens=False, break_long_words=False)


def _sized(covariance: Any) -> Covariance:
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
