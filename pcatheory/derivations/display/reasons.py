"""Why a line of a proof holds, in words."""

from collections.abc import Iterator, Sequence

from pcatheory.derivations.claims import Claim
from pcatheory.derivations.display.factors import marks
from pcatheory.derivations.display.formulas import Printer
from pcatheory.derivations.display.symbols import Symbols
from pcatheory.derivations.display.typeset import Typeset, inline, joined, name, sentence
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.givens import Given
from pcatheory.derivations.kernel.rules import RULES
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term
from pcatheory.derivations.terms.shapes import OUTCOMES, SCALAR
from pcatheory.derivations.terms.trees import in_order, subterms

# Those whose docstring is written for a reader of the kernel.
_WORDING = {"substitution": "Equals can replace equals."}
_DEFINITIONS = {
    op.ImaginaryUnit: "the imaginary unit",
    op.Size: "a dimension",
    op.Ones: "a column of ones",
    op.UnitVector: "the columns of the identity",
    op.FirstColumns: "the first columns of the identity",
    op.BlockColumns: "blocks",
    op.AtMost: "the order of subscripts",
    op.Exp: "exp",
    op.Cos: "cos",
    op.Power: "powers",
    op.Pi: "π",
}


def listed(parts: Sequence[Typeset]) -> Typeset:
    """Such as "a, b and c"."""
    return sentence(joined(", ", ", ", parts[:-1]), " and ", parts[-1]) if len(parts) > 1 else parts[0]


def law_of(inference: Inference) -> str:
    """The rule's own statement."""
    if inference.rule == "definition":
        return f"A basic fact about {_DEFINITIONS.get(type(inference.arguments[0]), 'this constant')}."
    statement = _WORDING.get(inference.rule) or RULES[inference.rule].__doc__  # python -OO drops docstrings
    return " ".join((statement or f"By the rule {inference.rule}.").split("\n\n")[0].split())


def origin_of(given: Given, claim: Claim, printer: Printer) -> Typeset:
    match given.reason:
        case "assumed":
            return sentence(f"Assumed on line {given.line}.")
        case "proved":
            return sentence(f"Proved on line {given.line}.")
        case "case":
            return sentence("This is the case.")
        case "declared":
            declared = in_order(given.fact.variables)[-1]
            return sentence("By the declaration of ", inline(name(declared.member or declared.name)), ".")
    is_step = given.line == claim.line and _needing(given, [claim.relation.difference])
    place = "the step" if is_step else f"line {given.line}" if given.line else "a declaration"
    texts = [
        each.difference for each in (claim.relation, *claim.hypotheses) if each.line == given.line or is_step
    ]
    match _needing(given, [*texts, claim.relation.difference]):
        case None:
            return sentence(f"Otherwise a term in {place} would not exist.")
        case op.Kink():
            return sentence(f"The formula for the gradient in {place} needs this.")
        case term:
            return sentence(inline(printer.formula(term)), f" occurs in {place}, so it is taken to exist.")


def _needing(given: Given, terms: Sequence[Term]) -> Term | None:
    """The inverse, root or logarithm whose existence the fact states."""
    inside = given.fact.left if given.fact.sign == ">=" else next(iter(given.fact.left.arguments), None)
    kinds = op.Log | op.Root if given.fact.sign == ">=" else op.Log | op.Inverse | op.Kink
    return next(
        (each for each in subterms(*terms) if isinstance(each, kinds) and each.arguments[-1] is inside), None
    )


def laws_of_algebra(terms: Sequence[Term], symbols: Symbols) -> Iterator[Typeset]:
    """Those beyond the distributive law that bear on multiplying these terms out."""
    inside = subterms(*terms)
    flipped = [marks(each).core for each in inside if isinstance(each, op.Transpose) and each.shape != SCALAR]
    chains = [each for each in inside if isinstance(each, op.Product) and each.shape == SCALAR]
    traced = [each.matrix for each in inside if isinstance(each, op.Trace) and each.matrix.shape != SCALAR]
    variables = {each for term in (*flipped, *chains, *traced) for each in term.variables}
    for declared in in_order(variables):
        if declared.shape != SCALAR and (declared.is_hermitian or declared.kind == "diagonal"):
            word = "Hermitian" if declared.is_complex and declared.is_hermitian else "symmetric"
            yield sentence(inline(symbols.variable(declared)), f" is {word}")
    if any(isinstance(each, op.Product) for each in subterms(*flipped)):
        yield inline(Typeset("(A B)ᵀ = BᵀAᵀ", r"(AB)^\mathsf{T} = B^\mathsf{T}A^\mathsf{T}"))
    if any(isinstance(each, op.Product) for each in subterms(*traced)):
        trace = r"\operatorname{tr}"
        yield inline(Typeset("tr(A B) = tr(B A)", f"{trace}(AB) = {trace}(BA)"))
        if flipped:
            yield inline(Typeset("tr(Aᵀ) = tr(A)", rf"{trace}(A^\mathsf{{T}}) = {trace}(A)"))
    if chains:
        yield sentence("a 1×1 product is a scalar, and is its own transpose")
    sums = {each.index.size == OUTCOMES for each in inside if isinstance(each, op.Summation)}
    if False in sums:
        yield sentence("sums are linear and can be taken in any order")
    if True in sums:
        yield sentence("an expectation is linear, and that of a constant is the constant")
