"""The words that describe a name. Hyphens have become spaces."""

import re

from pcatheory.derivations.documents.facts import Sort

_ORTHONORMAL = r"(mutually |pairwise )?(orthonormal|orthogonal unit)"
_DATA = r"(mean )?cent(e?red|erd)|demeaned|(zero mean|mean (of )?(zero|0))|sums? to (zero|0)|means? (removed|subtracted)"
# The first that matches some words takes them, so a longer phrase stands above a shorter one.
QUALITIES = {
    r"(skew|anti) ?(symmetric|hermitian)": "skew",
    r"orthogonal project(ion|or)": "hermitian, idempotent",
    r"project(ion|or)(?! direction| vector| of)|idempotent": "idempotent?",
    r"(positive|non ?negative) (semi ?definite)|non ?negative definite|psd|semi ?definite": "semidefinite",
    r"positive definite|spd|hpd|pd": "definite",
    r"(strictly )?positive (real )?(diagonal|entries|weights|eigenvalues|singular values)( entries| elements)?"
    r"|(diagonal|entries|eigenvalues|weights)( entries)? (are|is) (all |strictly )*positive": "definite?",
    r"non ?negative (real )?(diagonal|entries|weights|eigenvalues)( entries| elements)?|singular values": "semidefinite?",
    rf"{_ORTHONORMAL} rows|rows (are|form an) {_ORTHONORMAL}": "orthonormal rows",
    rf"{_ORTHONORMAL} columns|columns (are|form|being) (an? |the )?{_ORTHONORMAL}|semi (orthogonal|unitary)|isometry"
    r"|column orthonormal": "orthonormal columns",
    _ORTHONORMAL: "orthonormal",
    r"(full|maximal) row rank|independent rows|rows are (linearly )?independent": "independent rows",
    r"(full|maximal) column rank|(linearly )?independent columns|columns are (linearly )?independent": "independent columns",
    r"(of )?full rank": "full rank",
    r"rotation": "rotation",
    r"unitary": "orthogonal, complex",
    r"orthogonal(?! to| complement)|perpendicular(?! to)": "orthogonal",
    r"hermitian|self ?adjoint": "hermitian, complex",
    r"symmetric": "symmetric",
    r"cross (covariance|correlation)|covariance (between|of \w+ (and|with))": "",
    r"(covariance|scatter|gram|kernel|correlation|precision)(?! between)": "semidefinite?",
    r"(off|block|the|its|main) diagonal(?! matri)": "",
    r"diagonal(?! entr| element)": "diagonal",
    r"upper triangular": "upper",
    r"lower triangular": "lower",
    r"invertible|non ?singular|regular(?= matri)": "invertible",
    r"square(?! root| of)": "square",
    r"unit(?! matri| variance| covariance|s)( length| norm)?|normali[sz]ed|(length|norm) (one|1)": "unit",
    r"non ?(zero|null|vanishing)": "nonzero",
    r"positive": "positive",
    r"non ?negative": "nonnegative",
    rf"columns? (has |have |is |are |been |each |all )*({_DATA})": "centered columns",
    rf"rows? (has |have |is |are |been |each |all )*({_DATA})": "centered rows",
    _DATA: "centered",
    r"non ?random|deterministic|constants?|fixed|known": "constant",
    r"iid|independent(?! of| variables?)|uncorrelated(?! with)": "random, independent",
    r"gaussian|normal(ly)?(?! matri| equation| vector to| to)": "random, gaussian",
    r"normal(?= matri)": "normal",
    r"random": "random",
    r"real": "real",
    r"complex": "complex",
    r"(decreasing|descending|non ?increasing)": "decreasing",
    r"(increasing|ascending|non ?decreasing)": "increasing",
}
# These say something that no rule here turns into a formula.
OBSCURE = re.compile(
    r"\b(eigen\w+|principal|singular (vector|value)|optim\w+|minimi[sz]\w+|maximi[sz]\w+|best|largest|smallest|leading|top"
    r"|estimat(e|or)|solution|solves|residuals?|fitted|basis|span\w*|null ?space|kernel of|lorentz|boost|metric|minkowski"
    r"|stochastic|permutation|reflection|householder|rank|pseudo ?inverse|inverse|root|factor|projection|projector|hat matrix"
    r"|centering|standardi[sz]ed|whiten\w+|indicator|one hot|probabilit\w+|distinct|timelike|spacelike|lightlike|null"
    r"|negative definite|complement|submatrix|blocks?|toeplitz|circulant|posterior|conditional|scores?|reconstruct\w+)\b"
)
_NOUNS: dict[Sort, str] = {
    "row": r"row vector",
    "matrix": r"matri(x|ces)",
    "vector": r"(eigen|four |4 )?vectors?",
    "scalar": r"scalars?|numbers?|integers?|reals",
}
_HINTS: dict[Sort, str] = {
    "matrix": r"operator|transformation|table|projector|covariance|rotation|metric|tensor",
    "vector": r"point|direction|observation|sample|ax[ie]s|event|state|signal|response|mean|weights|coefficients",
    "scalar": r"eigenvalue|multiplier|angle|rapidity|variance|penalty|speed|constant|level|rate|factor|time|mass",
}
ADJECTIVE = re.compile(rf"\b({'|'.join(QUALITIES)}|definite|arbitrary|Z\d+)$")


def sort_in(phrase: str) -> tuple[Sort, bool] | None:
    """What its first noun makes of a name, and whether that is only a hint."""
    for nouns in (_NOUNS, _HINTS):
        found = [
            (match.start(), sort)
            for sort, words in nouns.items()
            if (match := re.search(rf"\b({words})s?\b", phrase))
        ]
        if found:
            is_owned = re.search(r"\b(of|with|whose|for|as)\b", phrase[: min(found)[0]])
            return min(found)[1], nouns is _HINTS or bool(is_owned)
    return None


def qualities_in(phrase: str) -> tuple[list[str], list[str], str]:
    """Those that it affirms, those that it denies, and the words that are left."""
    affirmed, denied = list[str](), list[str]()
    for words, qualities in QUALITIES.items():
        pattern = rf"\b(?P<no>(?:not|non|no longer|nor|neither|without)(?: (?:necessarily|assumed|required|to|be|being|an?|even|yet))* ?)?(?:{words})\b"
        for match in re.finditer(pattern, phrase):
            (denied if match["no"] else affirmed).extend(filter(None, qualities.split(", ")))
        phrase = re.sub(pattern, "", phrase)
    return affirmed, denied, phrase
