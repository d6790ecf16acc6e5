"""Equations that take a matrix apart into new factors or blocks. They are hypotheses about those."""

from pcatheory.derivations.documents.facts import Declared, Definition, Hypothesis, Shape
from pcatheory.derivations.documents.labels import calls_in, equated, head_of, member, names_in
from pcatheory.derivations.documents.notes import Notes
from pcatheory.derivations.documents.prose.cues import has
from pcatheory.reading.formulas import syntax
from pcatheory.reading.formulas.syntax import Node

_SVD = r"svd|singular value decomposition"
# What the factors are, by the words for the factorization. An SVD is thin unless their shapes say otherwise.
_FACTORS = {
    rf"(compact|truncated|rank \w+) ({_SVD})": [
        "orthonormal columns",
        "diagonal, semidefinite",
        "orthonormal columns",
    ],
    _SVD: ["orthonormal columns", "diagonal, semidefinite", "orthogonal"],
    r"eigen ?decompos\w+|spectral|eigenvalue decompos\w+|diagonali[sz]\w+": ["orthogonal", "diagonal", ""],
    r"cholesky": ["lower, positive diagonal", ""],
    r"qr": ["orthonormal columns", "upper"],
}
_SYMMETRIES = {"symmetric", "hermitian", "semidefinite", "definite"}
_STRONGER = {"orthogonal", "orthonormal columns", "invertible"}


def note(left: Node, right: Node, line: int, notes: Notes) -> bool:
    """False unless the right is a product of matrices that have not been used, as in AᵀB = UΣVᵀ."""
    context, names = notes.context, factors_in(right)
    if not names or not names_in(left) or context.behind(names_in(left)) & set(names):
        return False
    are_free = all(
        each not in context.used and (notes.is_new(each) or context.is_fresh(each)) for each in names
    )
    factors = kinds_of_factors(notes.sentence.text) or _kinds_by_qualities(names, notes)
    is_named = len(factors) == len(names) and any(map(notes.is_new, names))
    if not (are_free or is_named) or any(map(notes.is_vector, names)):
        return False
    if all(context.last(Definition, name) or context.last(Declared, name) for name in names):
        return False
    for name, words in zip(names, factors, strict=False) if len(names) == len(factors) else ():
        if words and not context.qualities(name) & _STRONGER and not context.last(Definition, name):
            is_oblong = any(len(set(each.sizes)) > 1 for each in context.all(Shape, name))
            notes.qualify(
                name,
                line,
                *words.replace("orthogonal", "orthonormal columns" if is_oblong else words).split(", "),
            )
    notes.explain(frozenset(names))
    is_spectrum = len(names) == 3 and names[0] == names[2] and "definite" in context.qualities(head_of(left))
    limits = {"proper"} if is_spectrum else {"definite", "invertible", "proper"}
    is_plain = are_free and not any(context.qualities(name) & limits for name in names)
    is_symmetric = context.qualities(head_of(left)) & _SYMMETRIES or not notes.may_define(left, right)
    is_first = len(names) == len(factors) and not any(context.witnesses.get(each) for each in notes.new)
    always_exists = is_first and is_plain and (factors[-1] or is_symmetric) and "positive" not in factors[0]
    if notes.may_define(left, right):
        notes.define(left, right, line, is_written=True)
    else:
        notes.assume(equated(left, right), line, is_written=True)
    if always_exists or (is_named and has(notes.sentence.text, _SVD)):
        notes.context.witnesses[notes.new[-1]] = frozenset(names if are_free else filter(notes.is_new, names))
    return True


def kinds_of_factors(sentence: str) -> list[str]:
    return next((each for words, each in _FACTORS.items() if has(sentence, words)), [])


def _kinds_by_qualities(names: list[str], notes: Notes) -> list[str]:
    """U Λ Uᵀ with an orthogonal U and a diagonal Λ is an eigendecomposition, though nobody calls it so."""
    words = [notes.context.qualities(each) for each in names]
    is_one = len(names) == 3 and names[0] == names[2] and "orthogonal" in words[0] and "diagonal" in words[1]
    return kinds_of_factors("spectral") if is_one else []


def factors_in(node: Node) -> list[str]:
    """It is empty unless the node is a product of names, their transposes and their powers."""
    names = [head_of(_bare(each)) for each in node.factors] if isinstance(node, syntax.Product) else []
    return names if all(names) else []


def _bare(factor: Node) -> Node:
    return (
        factor.operand
        if isinstance(factor, syntax.Transpose)
        else factor.base
        if isinstance(factor, syntax.Power)
        else factor
    )


def note_blocks(name: str, value: Node, line: int, notes: Notes) -> None:
    """The diagonal blocks of a symmetric or definite matrix are so too, and the other two are transposes."""
    words = notes.context.qualities(name) & _SYMMETRIES
    match value:
        case syntax.Matrix([[first, upper], [lower, last]]) if words:
            for block in (first, last):
                notes.qualify(head_of(block), line, *sorted(words))
            if (
                head_of(upper)
                and not notes.context.is_tied(head_of(upper))
                and not notes.is_vector(head_of(upper))
            ):
                notes.define_as(lower, "A^H", line, A=upper)
            _note_joint_covariance(name, (first, upper, last), line, notes)


def _note_joint_covariance(name: str, blocks: tuple[Node, Node, Node], line: int, notes: Notes) -> None:
    """Of the last two random vectors, if they are "jointly" distributed, or of the two parts of one."""
    context, recent = notes.context, list(dict.fromkeys(notes.memory.subjects))
    vectors = [each for each in recent if "random" in context.qualities(each)][-2:]
    if not has(notes.sentence.text, "joint(ly)?.*covariance"):
        moments = (call for each in context.all(Hypothesis, name) for call in calls_in(each.chain, "Cov"))
        wholes = tuple(f"{head_of(each.arguments[0])}_" for each in moments)
        vectors = [each for each in recent if each.startswith(wholes) and each not in wholes]
    if len(vectors) == 2 and not any(calls_in(each.value, "Cov") for each in context.all(Definition)):
        x, y = (member(each, line) for each in vectors)
        for text, block in zip(("Cov(X) = B", "Cov(X, Y) = B", "Cov(Y) = B"), blocks, strict=True):
            notes.assume_that(text, line, X=x, Y=y, B=block)
