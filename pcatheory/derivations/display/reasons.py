"""Why a line of a proof holds, in words."""

import inspect
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import assert_never

from pcatheory._support.text import counted
from pcatheory.derivations.citations import cited, lines_in
from pcatheory.derivations.claims import Claim, lines_text
from pcatheory.derivations.display.formulas.idioms import counted_place
from pcatheory.derivations.display.formulas.printer import Printer
from pcatheory.derivations.display.formulas.symbols import dimension, subscript
from pcatheory.derivations.display.typeset import TooLongError, Typeset, inline, listed, name, sentence
from pcatheory.derivations.kernel.certificates import Inference
from pcatheory.derivations.kernel.givens import Given
from pcatheory.derivations.kernel.rules import RULES
from pcatheory.derivations.terms import operations as op
from pcatheory.derivations.terms.operations import Term
from pcatheory.derivations.terms.trees import in_order, subterms

_LONGEST_QUOTE, _MANY_LETTERS = 30, 3
_DEFINITIONS = {
    op.ImaginaryUnit: "the imaginary unit",
    op.Size: "a dimension",
    op.Ones: "a column of ones",
    op.FirstColumns: "the first columns of the identity",
    op.BlockColumns: "blocks",
    op.AtMost: "the order of subscripts",
    op.Exp: "exp",
    op.Cos: "cos",
    op.Power: "powers",
    op.Pi: "π",
}


def law_of(inference: Inference) -> str:
    """The rule's own statement."""
    if inference.rule == "definition" and isinstance(inference.arguments[0], op.UnitVector):
        return f"A basic fact about the columns of the identity of size {inference.arguments[0].shape[0]}."
    if inference.rule == "definition":
        return f"A basic fact about {_DEFINITIONS.get(type(inference.arguments[0]), 'this constant')}."
    statement = RULES[inference.rule].__doc__  # python -OO drops docstrings
    return " ".join((statement or f"By the rule {inference.rule}.").split()).split(". ")[0].rstrip(".") + "."


def letters_of(inference: Inference, printer: Printer) -> Typeset:
    """What the letters of a rule stand for, if it has so many that a reader could not guess."""
    law, letters = law_of(inference), inspect.signature(RULES[inference.rule]).parameters
    pairs = [
        (letter.upper(), term)
        for letter, term in zip(letters, inference.arguments, strict=False)
        if isinstance(term, Term) and re.search(rf"\b{letter.upper()}\b", law)
    ]
    with suppress(TooLongError):
        if len(pairs) >= _MANY_LETTERS and all(term.indices <= printer.names.keys() for _, term in pairs):
            parts = [
                sentence(inline(printer.formula(term)), " for ", inline(name(letter)))
                for letter, term in pairs
            ]
            return sentence(" Take ", listed(parts), ".")
    return sentence()


def origin_of(given: Given, claim: Claim, printer: Printer) -> Typeset:
    match given.reason:
        case "assumed":
            return sentence(f"Assumed on line {given.line}.")
        case "proved":
            return sentence(f"Proved on line {given.line}.")
        case "case":
            return sentence("In this case.")
        case "declared":
            return _declaration(in_order(given.fact.variables)[-1])
        case "exists":
            return _existence(given, claim, printer)
    assert_never(given.reason)


def _declaration(declared: op.Variable) -> Typeset:
    if declared.decomposition:
        return sentence(
            f"By the declared {'SVD' if declared.decomposition.is_singular else 'eigendecomposition'}."
        )
    return sentence("By the declaration of ", inline(name(declared.member or declared.name)), ".")


def _existence(given: Given, claim: Claim, printer: Printer) -> Typeset:
    if given.line == claim.line:
        place, texts = "the step", [claim.relation]
    else:
        place = f"line {given.line}" if given.line else "a declaration"
        texts = [each for each in claim.hypotheses if each.line == given.line]
    if last := counted_place(given.fact):
        subject = sentence(
            "The number ", inline(subscript(last, {})), f" is a subscript or a limit in {place}"
        )
        return sentence(subject, ", so it is taken to be from 1 to ", inline(dimension(last.size)), ".")
    term = _needing(given, [each.difference for each in texts])
    if isinstance(term, op.Kink):
        return sentence(f"The formula for the gradient in {place} needs this.")
    with suppress(TooLongError):
        if (
            term
            and term.indices <= printer.names.keys()
            and len(printer.formula(term).text) <= _LONGEST_QUOTE
        ):
            return sentence(inline(printer.formula(term)), f" occurs in {place}, so it is taken to exist.")
    return sentence(f"Otherwise a term in {place} would not exist.")


def _needing(given: Given, terms: Sequence[Term]) -> Term | None:
    """The inverse, root or logarithm whose existence the fact states."""
    inside = given.fact.left if given.fact.sign == ">=" else next(iter(given.fact.left.arguments), None)
    kinds = op.Log | op.Root if given.fact.sign == ">=" else op.Log | op.Inverse | op.Kink
    return next(
        (each for each in subterms(*terms) if isinstance(each, kinds) and each.arguments[-1] is inside), None
    )


def summary_of(certificate: Inference) -> list[Typeset]:
    """What a proof rests on, and the rules that it uses."""
    lines = lines_in(certificate)
    basis = lines_text(cited(lines, "assumed", "proved"))
    text = f"The proof is too long to show. The kernel checked it, in {counted(len(lines), 'line')}."
    laws = dict.fromkeys(law_of(line) for line in reversed(lines) if line.rule in RULES)
    return [
        sentence(text, f" It rests on {basis}." if basis else ""),
        *(sentence(f"It uses: {law}") for law in laws),
    ]
