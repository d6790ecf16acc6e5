"""The judge of a derivation."""

import re

from pcatheory._support.errors import PCAError
from pcatheory.course.judges.parts import Part, Wrong, require
from pcatheory.reading.formulas import parse_derivation, parse_expression
from pcatheory.reading.formulas.syntax import Chain, Definition, Statement

_GAP = re.compile(r"^[^#\n]*(\.\.\.|…)", re.MULTILINE)


def derives(part: Part, given: str, start: str, end: str, *, steps: int, relation: str = "=") -> str:
    """After the `given` lines, one chain leads from `start` to `end` in this many different steps or more.

    The checker could often leap from one end to the other alone, and it cannot tell a short step from a
    long one. Counting them is all that asks for the work to be shown. The result names the evidence.
    """
    from pcatheory import derivations

    text = part.value
    require(
        isinstance(text, str), f"{part.label} should be the derivation's text, in triple quotation marks."
    )
    if _GAP.search(text):
        raise NotImplementedError
    try:
        own = _after(given, parse_derivation(text))
        chain = _chain_between(own, start, end)
        report = derivations.check(text)
    except PCAError as error:
        raise Wrong(f"The derivation cannot be read: {error}") from None
    require(not any(link.clause for link in chain.links), "No step may be limited by a `for`.")
    signs = {link.relation for link in chain.links}
    require(
        signs <= {"=", relation},
        f"To show {start} {relation} {end}, no step may be {max(signs - {'='}, default='')}.",
    )
    for verdict, words in (
        ("refuted", "is false"),
        ("undecided", "could not be decided. Split it into smaller steps"),
    ):
        for step in report.steps:
            require(
                step.verdict != verdict,
                f"The step on line {step.line} of the text {words}.\n{step.statement}\n{step.detail}",
            )
    different = len({chain.start, *(link.right for link in chain.links)}) - 1
    require(different >= steps, f"Each step holds, but show the work: use at least {steps} different steps.")
    checked = sum(step.verdict == "checked" for step in report.steps)
    if checked:
        return f"Steps proved: {len(report.steps) - checked}. Only checked, on exact instances: {checked}."
    return "Every step is proved."


def _after(given: str, statements: tuple[Statement, ...]) -> tuple[Statement, ...]:
    """A further hypothesis, or a new meaning for i, would change what is being shown."""
    fixed = parse_derivation(given)
    require(
        statements[: len(fixed)] == fixed,
        f"The text must begin with the lines that are given:\n{given.strip()}",
    )
    own = statements[len(fixed) :]
    require(
        all(
            isinstance(each, Chain) or (isinstance(each, Definition) and each.name.text != "i")
            for each in own
        ),
        "Add no `assume` and declare no new unknown. You may name an expression, as in `let P = u u^T`.",
    )
    return own


def _chain_between(statements: tuple[Statement, ...], start: str, end: str) -> Chain:
    chains = [
        each for each in statements if isinstance(each, Chain) and each.start == parse_expression(start)
    ]
    require(chains, f"A chain must start at {start}, written just so.")
    chains = [chain for chain in chains if chain.end == parse_expression(end)]
    require(chains, f"The chain must end at {end}, written just so.")
    return chains[-1]
