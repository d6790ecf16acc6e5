"""The laws that a proof uses without citing them, so that a reader can be reminded of those that apply."""

from collections.abc import Iterator, Mapping, Sequence

from pcatheory.derivations.display.formulas.factors import factors, marks, normed
from pcatheory.derivations.display.formulas.symbols import Symbols
from pcatheory.derivations.display.typeset import Typeset, inline, listed, sentence
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term
from pcatheory.derivations.terms.shapes import OUTCOMES, SCALAR
from pcatheory.derivations.terms.trees import in_order, subterms

_TR, _T, _H = r"\operatorname{tr}", r"^\mathsf{T}", r"^\mathsf{H}"
_TRANSPOSE = inline(Typeset("(A B)ᵀ = BᵀAᵀ", f"(AB){_T} = B{_T}A{_T}"))
_CYCLE = inline(Typeset("tr(A B) = tr(B A)", f"{_TR}(AB) = {_TR}(BA)"))
_FLIP = inline(Typeset("tr(Aᵀ) = tr(A)", f"{_TR}(A{_T}) = {_TR}(A)"))
_NORM = inline(Typeset("‖A‖² = tr(AᴴA)", rf"\lVert A\rVert^2 = {_TR}(A{_H}A)"))
_SQUARE = inline(Typeset("M Mᴴ ≥ 0", rf"MM{_H} \ge 0"))


def _if_positive(text: str, latex: str, letters: str = "S") -> Typeset:
    return Typeset(f"{text} ≥ 0 if {letters} ≥ 0", rf"${latex} \ge 0$ if ${letters} \ge 0$")


_CONGRUENCE = _if_positive("M S Mᴴ", f"MSM{_H}")
_SIGNS: dict[type, Typeset] = {
    op.Trace: _if_positive("tr(S)", f"{_TR}(S)"),
    op.Product: _if_positive(
        "tr(S T)", f"{_TR}(ST)", "S, T"
    ),  # the only place where the rule allows a product
    op.Determinant: _if_positive("det(S)", r"\det(S)"),
    op.Inverse: _if_positive("S⁻¹", "S^{-1}"),
    op.Power: _if_positive("Sᵏ", "S^k"),
    op.Root: sentence("a root or a norm is ≥ 0"),
    op.Exp: sentence("an exponential is ≥ 0"),
}


def laws_of_algebra(terms: Sequence[Term], symbols: Symbols) -> Iterator[Typeset]:
    """Those beyond the distributive law that bear on multiplying these terms out."""
    inside = subterms(*terms)
    flipped = [marked.core for marked in map(marks, inside) if marked.is_transposed]
    traced = [each.matrix for each in inside if isinstance(each, op.Trace) and each.matrix.shape != SCALAR]
    chains = [each for each in inside if _is_lopsided(each)]
    yield from _symmetries([*flipped, *chains, *(traced if flipped else ())], symbols)
    if any(isinstance(each, op.Product) for each in subterms(*flipped)):
        yield _TRANSPOSE
    if any(normed(each) for each in inside if isinstance(each, op.Trace) and each.matrix in traced):
        yield _NORM
    if any(isinstance(each, op.Product) for each in subterms(*traced)):
        yield from (_CYCLE, _FLIP) if flipped else (_CYCLE,)
    if chains:
        yield sentence("a 1×1 product is a scalar, and is its own transpose")
    over_outcomes = {each.index.size == OUTCOMES for each in inside if isinstance(each, op.Summation)}
    if False in over_outcomes:
        yield sentence("sums are linear, and can be taken in any order")
    if True in over_outcomes:
        yield sentence("E is linear, and leaves a constant as it is")
    if any(isinstance(each, op.BlockColumns) for each in inside):
        yield sentence("blocks multiply as entries do")


def _is_lopsided(term: Term) -> bool:
    """Such as uᵀG v, which transposing turns into another product."""
    if not (isinstance(term, op.Product) and term.shape == SCALAR):
        return False
    ends = (
        (marks(chain[0]).core, marks(chain[-1]).core) for chain in factors(term).scalars if len(chain) > 1
    )
    return any(first is not last and not isinstance(first, op.UnitVector) for first, last in ends)


def _symmetries(terms: Sequence[Term], symbols: Symbols) -> Iterator[Typeset]:
    groups: dict[str, list[Typeset]] = {}
    for declared in in_order({each for term in terms for each in term.variables}):
        if declared.shape != SCALAR and (declared.is_hermitian or declared.kind == "diagonal"):
            word = "Hermitian" if declared.is_complex and declared.is_hermitian else "symmetric"
            groups.setdefault(word, []).append(inline(symbols.variable(declared)))
    for word, names in groups.items():
        yield sentence(listed(names), " is " if len(names) == 1 else " are ", word)


def laws_of_signs(inference: Inference) -> Iterator[Typeset]:
    """Why what it says is ≥ 0 is so. A squared norm and the square of a number need no word."""
    if inference.rule == "square" and inference.arguments[0].shape[0] != 1:
        yield _SQUARE
    elif inference.rule == "congruence":
        yield from (_CONGRUENCE, *laws_of_signs(inference.premises[0]))
    elif inference.rule == "positivity":
        whole, *known = inference.arguments
        yield from _above(whole, dict(zip(known, inference.premises, strict=True)))


def _above(whole: Term, known: Mapping[Term, Inference]) -> Iterator[Typeset]:
    """The laws for the operations that are applied to what is known. Each part is visited once."""
    terms = [whole]
    for term in terms:  # it grows as it is read
        is_norm = isinstance(term, op.Trace) and term.matrix in known and known[term.matrix].rule == "square"
        if term in known:
            yield from laws_of_signs(known[term])
        elif isinstance(term, op.Root | op.Exp):
            yield _SIGNS[type(term)]
        elif not is_norm:
            if type(term) in _SIGNS and term.arguments[0].shape != SCALAR:
                yield _SIGNS[type(term)]
            terms += [each for each in dict.fromkeys(term.arguments) if each not in terms]
