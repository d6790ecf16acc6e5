"""A report as text for a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from pcatheory._support.text import counted
from pcatheory.derivations.records import VERDICTS, Declaration, Skipped, Step, place_of

_WIDTH, _DEEPEST, _MOST_SKIPPED_IN_SUMMARY = 100, 20, 3


def derivation_lines(steps: Sequence[Step]) -> Iterator[str]:
    """Every step with its evidence."""
    width = len(str(steps[-1].line))
    for step in steps:
        yield f"line {step.line:<{width}}  {step.verdict:<9}  {step.statement}"
        yield from (" " * (width + 20) + line for line in step.detail.split("\n"))


def document_lines(
    declarations: Sequence[Declaration], steps: Sequence[Step], skipped: Sequence[Skipped]
) -> Iterator[str]:
    """What was understood, and then the steps. A proved one takes one line, so that the others stand out."""
    for file, understood in groupby(declarations, key=lambda each: each.file):
        yield f"Understood in {file}:" if file else "Understood:"
        for each in understood:
            yield f"  {place_of(replace(each, file=None))}: {each.statement}{remark_on(each)}"
        yield ""
    for step in steps:
        place = f"{place_of(step)}: "
        yield f"{place}{step.verdict:<9} {step.statement}"
        if step.verdict != "proved":
            # How the hypotheses were read is said above.
            lines = [each for each in step.detail.split("\n") if not each.startswith("note: on line")]
            yield from (" " * min(len(place), _DEEPEST) + line for line in _compact(lines))
    if len(skipped) > _MOST_SKIPPED_IN_SUMMARY:
        yield from (f"{place_of(each)}: not read  {each.reason}" for each in skipped)


def remark_on(declaration: Declaration) -> str:
    if declaration.inferred:
        return "   # shape inferred"
    is_defined = declaration.shape and declaration.statement.startswith(f"let {declaration.name} =")
    return f"   # {declaration.shape}" if is_defined else ""


def _compact(lines: list[str]) -> list[str]:
    """A short counterexample goes on one line."""
    place = next((k for k, line in enumerate(lines) if line.startswith("left side: ")), 0)
    sides = ", ".join(line.replace(" side:", "") for line in lines[place : place + 2])
    joined = f"{', '.join(lines[:place])}: {sides}"
    is_plain = place and all(" = " in line and ":" not in line for line in lines[:place])
    return [joined, *lines[place + 2 :]] if is_plain and len(joined) <= _WIDTH else lines


def summary(steps: Sequence[Step], skipped: Sequence[Skipped], *, is_sentence: bool) -> str:
    counts = Counter(step.verdict for step in steps)
    text = counted(len(steps), "step")
    if steps:
        text += ": " + ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict])
    if skipped:
        text += f". {counted(len(skipped), 'formula')} not read"
    if 0 < len(skipped) <= _MOST_SKIPPED_IN_SUMMARY:
        is_one_file = len({each.file for each in steps} | {each.file for each in skipped}) == 1
        places = (place_of(replace(each, file=None) if is_one_file else each) for each in skipped)
        text += (
            f" ({'; '.join(f'{place}: {each.reason}' for place, each in zip(places, skipped, strict=True))})"
        )
    return f"{text}." if is_sentence else text
