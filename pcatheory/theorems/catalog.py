"""Every statement by name: its words in `texts/`, its check in `claims/`, and its derivation in `proofs/`."""

import difflib
import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from pcatheory._support.errors import PCAError
from pcatheory.theorems.claim import Claim
from pcatheory.theorems.claims import (
    bounds,
    choice_of_form,
    covariance_operator,
    definite,
    degenerate,
    frames,
    indefinite,
    kernels,
    myths,
    tables,
)

# In an order in which each proof needs only those before it.
_CLAIMS: dict[str, Claim] = {
    "self-adjoint": covariance_operator.SelfAdjoint(),
    "orthogonality": covariance_operator.Orthogonality(),
    "change-of-basis": covariance_operator.ChangeOfBasis(),
    "spectral": definite.Spectral(),
    "centering": tables.Centering(),
    "best-subspace": definite.BestSubspace(),
    "max-variance": definite.MaxVariance(),
    "empirical-covariance": tables.EmpiricalCovariance(),
    "svd": tables.Svd(),
    "eckart-young": tables.EckartYoung(),
    "complex": definite.Complex(),
    "standardization": choice_of_form.Standardization(),
    "common-subspace": definite.CommonSubspace(),
    "attainable-bases": choice_of_form.AttainableBases(),
    "every-flag": choice_of_form.EveryFlag(),
    "bounded-damage": bounds.BoundedDamage(),
    "distortion-bound": bounds.DistortionBound(),
    "sylvester": indefinite.Sylvester(),
    "signs": covariance_operator.Signs(),
    "eigenbasis-exists": indefinite.EigenbasisExists(),
    "quotient": degenerate.Quotient(),
    "regression": degenerate.Regression(),
    "frame-uniqueness": frames.FrameUniqueness(),
    "mean-independence": frames.MeanIndependence(),
    "least-dropped-variance": indefinite.LeastDroppedVariance(),
    "boost": frames.Boost(),
    "karhunen-loeve": kernels.KarhunenLoeve(),
    "trace-class": kernels.TraceClass(),
    "covariance-has-eigenvalues": myths.CovarianceHasEigenvalues(),
    "dense-bases": choice_of_form.DenseBases(),
    "eigenbasis-always-exists": indefinite.EigenbasisAlwaysExists(),
    "frame-always-unique": frames.FrameAlwaysUnique(),
    "always-mean-independent": myths.AlwaysMeanIndependent(),
    "any-lift-works": degenerate.AnyLiftWorks(),
    "least-signed-residual": myths.LeastSignedResidual(),
    "greedy-conditional-variance": myths.GreedyConditionalVariance(),
    "eigenvalue-is-length": myths.EigenvalueIsLength(),
}


class Entry(NamedTuple):
    """What the catalog holds on one statement. These are the fields of a `Theorem`."""

    name: str
    statement: str
    hypotheses: tuple[str, ...]
    proof: str
    replacement: str | None
    claim: Claim


def names() -> tuple[str, ...]:
    """The name of every statement in the catalog.

    Returns
    -------
    tuple of str
        The true statements, in an order in which each proof needs only those before it, and then the false.

    Examples
    --------
    >>> from pcatheory import theorems
    >>> theorems.names()[:3]
    ('self-adjoint', 'orthogonality', 'change-of-basis')
    """
    return tuple(_CLAIMS)


def look_up(name: str) -> Entry:
    """Case does not matter, and a space, an underscore or a dash is a hyphen."""
    key = re.sub(r"[\s_–-]+", "-", str(name)[:80].strip().lower().replace("è", "e"))
    if key not in _CLAIMS:
        close = [other for other in _CLAIMS if len(key) > 2 and key in other]
        close = close or difflib.get_close_matches(key, _CLAIMS)
        advice = f"Did you mean {' or '.join(close)}?" if close else f"The names are {', '.join(_CLAIMS)}."
        raise PCAError(f"no statement is named {str(name)[:40]!r}. {advice}")
    claim, text = _CLAIMS[key], _texts()[key]
    hypotheses = (*(hypothesis.text for hypothesis in claim.hypotheses), *text.get("given", ()))
    return Entry(
        key, _unwrapped(text["statement"]), hypotheses, _unwrapped(text["proof"]), text.get("instead"), claim
    )


def derivation(name: str) -> str | None:
    path = files(__package__).joinpath("proofs", f"{name}.txt")
    return path.read_text(encoding="utf-8") if path.is_file() else None


def notation() -> str:
    return _unwrapped(_texts()["notation"])


@cache
def _texts() -> dict[str, Any]:
    paths = (path for path in files(__package__).joinpath("texts").iterdir() if path.name.endswith(".toml"))
    return {
        key: text for path in paths for key, text in tomllib.loads(path.read_text(encoding="utf-8")).items()
    }


def _unwrapped(text: str) -> str:
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.strip().split("\n\n"))
