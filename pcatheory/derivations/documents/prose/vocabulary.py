"""The words that describe a name. Their hyphens have become spaces."""

import re
from typing import NamedTuple

from pcatheory.derivations.documents.facts import Sort
from pcatheory.derivations.documents.prose.cues import has

_ORTHONORMAL = r"(mutually |pairwise )?(orthonormal|orthogonal unit)"
_CENTERED = (
    r"(mean )?cent(er|r)ed|demeaned|zero mean|mean (of )?(zero|0)|sums? to (zero|0)"
    r"|(its |their )?means? (removed|subtracted)"
)
_GAUSSIAN = r"gaussian|normally|(jointly|multivariate|standard) normal|normal (distri|random|with)\w*"
_BEEN = r"(has |have |had |is |are |been |each |all )*"
_ENTRIES = r"(diagonal|entries|elements|weights|eigenvalues|singular values)( entries| elements)?"
# These keep their hyphen in "M-orthogonal", which says nothing of M, and is not "orthogonal" either.
UNDER_A_FORM = r"ortho\w+|perpendicular|symmetric|hermitian|self|unit\w*|normal\w*|positive|invariant"
# The first that matches some words takes them, so a longer phrase stands above a shorter one.
_QUALITIES = {
    r"(skew|anti) ?(symmetric|hermitian)": "skew",
    r"orthogonal project(ion|or)s?(?! direction| vector| of)": "hermitian, idempotent",
    r"idempotent|projectors?|projection(?= matri)": "idempotent",
    r"(positive |non ?negative )?semi ?definite|non ?negative definite|psd": "semidefinite",
    r"positive definite|spd|hpd|pd": "definite",
    rf"(strictly )?positive (real )?{_ENTRIES}|{_ENTRIES} (are|is) (all |strictly )*positive": "positive",
    rf"non ?negative (real )?{_ENTRIES}|singular values": "nonnegative",
    rf"{_ORTHONORMAL} rows|rows (are|form an) {_ORTHONORMAL}": "orthonormal rows",
    rf"{_ORTHONORMAL} columns|columns (are |form |being |be )?(an? |the )?{_ORTHONORMAL}": "isometry",
    r"semi (orthogonal|unitary)|isometry|column orthonormal": "isometry",
    _ORTHONORMAL: "orthonormal",
    r"(full|maximal) row rank|independent rows|rows are (linearly )?independent": "independent rows",
    r"(full|maximal) column rank|independent columns|columns are (linearly )?independent": "injective",
    r"full rank": "full rank",
    r"rotation": "rotation",
    r"unitary": "orthogonal, complex",
    r"(orthogonal|perpendicular)(?! to| complement)": "orthogonal",
    r"hermitian|self ?adjoint": "hermitian, complex",
    r"symmetric": "symmetric",
    r"(cross|identity) (covariance|correlation)|covariance (between|of \w+ (and|with))": "",
    r"(covariance|scatter|gram|kernel|correlation|precision)(?! between)": "covariance",
    r"(off|block|the|its|main) diagonal(?! matri)": "",
    r"diagonal(?! entr| element)": "diagonal",
    r"upper triangular": "upper",
    r"lower triangular": "lower",
    r"invertible|non ?singular|regular(?= matri)": "invertible",
    r"square(?! root| of)": "square",
    r"unit trace|trace (one|1)|density (matrix|operator)": "unit trace",
    r"(?<!imaginary )unit(?! matri| variance| covariance)|normali[sz]ed|(length|norm) (one|1)": "unit",
    r"non ?(zero|null|vanishing)": "nonzero",
    r"positive": "positive",
    r"non ?negative": "nonnegative",
    rf"columns? {_BEEN}({_CENTERED})|({_CENTERED}) columns": "centered columns",
    rf"rows? {_BEEN}({_CENTERED})": "centered rows",
    _CENTERED: "centered",
    r"(non|not) ?(random|stochastic)|deterministic|constants?|fixed|known": "constant",
    r"linearly independent": "",
    r"iid|independent(?! of| variables?)|uncorrelated(?! with)": "random, independent",
    _GAUSSIAN: "random, gaussian",
    r"normal(?! equation| vector to| to)": "normal",
    r"random": "random",
    r"real(?! part| and (an )?imaginary)": "real",
    r"complex": "complex",
    r"decreasing|descending|non ?increasing": "decreasing",
    r"increasing|ascending|non ?decreasing": "increasing",
}
_DENIAL = r"(not|non|no longer|nor|neither|without)( necessarily| assumed| required| to| be| being| an?)* ?"
_PATTERNS = {
    re.compile(rf"(?<!-)\b(?P<no>{_DENIAL})?(?:{words})\b"): each for words, each in _QUALITIES.items()
}
# These say more of a name than any rule here puts into a formula.
_OBSCURE = (
    r"eigen\w+|principal|singular (vector|value)s?|optim\w+|m..imi[sz]\w+|best|largest|smallest|leading|top"
    r"|(?<!any )(estimat(e|or)|residual)s?|solution|solves|fitted|fit|basis|span\w*|null ?space|kernel of"
    r"|lorentz|boost|metric|stochastic|permutation|reflection|householder|rank|pseudo ?inverse|inverse|root"
    r"|onto|hat matrix|centering|standardi[sz]ed|whiten\w+|indicator|one hot|probabilit\w+|distinct"
    r"|(time|space|light)like|negative definite|complement|submatrix|blocks?|toeplitz|circulant|posterior"
    r"|conditional|scores|reconstruct\w+|norms|distances|cross product"
    r"|such (an? )?matri\w+|(one|two) of (them|these)|power of|correlations"
    rf"|-({UNDER_A_FORM})|same (distribution|law)|copy of|stack\w+|concatenat\w+"
)
_NOUNS: dict[Sort, str] = {
    "row": r"row vector",
    "matrix": r"matrix|matrices",
    "vector": r"(eigen)?vectors?",
    "scalar": r"scalars?|numbers?|integers?|reals",
}
_HINTS: dict[Sort, str] = {
    "matrix": r"(operator|transformation|table|projector|covariance|rotation|metric|tensor|observable)s?",
    "vector": r"(point|direction|observation|sample|event|state|response|mean|column)s?|ax[ie]s|weights",
    "scalar": r"(eigenvalue|multiplier|angle|variance|penalty|speed|level|rate|time)s?|rapidit\w+|mass",
}
ADJECTIVE = f"{'|'.join(_QUALITIES)}|definite|arbitrary|strictly|Z\\d+"


class Description(NamedTuple):
    """`obscure` is a word that was not understood, if there is one."""

    affirmed: list[str]
    denied: list[str]
    obscure: str


def description_in(phrase: str) -> Description:
    affirmed, denied = list[str](), list[str]()
    for pattern, qualities in _PATTERNS.items():
        for match in pattern.finditer(phrase):
            (denied if match["no"] else affirmed).extend(filter(None, qualities.split(", ")))
        phrase = pattern.sub("", phrase)
    obscure = has(re.sub(rf"\b{_DENIAL}\w+", "", phrase), _OBSCURE)
    return Description(affirmed, denied, obscure[0] if obscure else "")


def sort_in(phrase: str) -> tuple[Sort, bool] | None:
    """What its first noun makes of a name, and whether that is only a hint."""
    for nouns in (_NOUNS, _HINTS):
        found = [(match.start(), sort) for sort, words in nouns.items() if (match := has(phrase, words))]
        if found:
            place, sort = min(found)
            return (
                None
                if has(phrase[:place], "of|with|whose|has|have|having|(columns|rows) (be|are)")
                else (sort, nouns is _HINTS)
            )
    return None
