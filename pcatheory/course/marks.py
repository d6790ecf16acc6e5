"""An answer against its rubric, part by part, in this process."""

import dis
import inspect
import warnings
from collections.abc import Callable, Mapping, Set
from functools import cache
from typing import Any

import numpy as np

from pcatheory.course import imports
from pcatheory.course.catalog import CHECK, Exercise
from pcatheory.course.judges.parts import Part, is_blank
from pcatheory.course.judges.verdicts import Blank, Ledger, Wrong
from pcatheory.course.outcome import Outcome, Status, described, part_outcome
from pcatheory.course.process import stopped_by, working_in
from pcatheory.course.rubrics.comparisons import compare
from pcatheory.course.rubrics.outlines import check_outline
from pcatheory.course.rubrics.rubric import BY_CHECK, BY_OUTLINE, Criterion, Rubric, alike
from pcatheory.reading.quotes import quote


def mark(rubric: Rubric, answer: Any) -> Outcome:
    if (skipped := rubric.skipped) is not None:
        return skipped
    return rubric.combined(mark_parts(rubric, rubric.criteria, answer))


def mark_parts(
    rubric: Rubric, criteria: list[Criterion], answer: Any, used: Set[str] = frozenset()
) -> list[Outcome]:
    """`used` names the modules that went into the answer, besides those that its functions use."""
    names = [each.name for each in rubric.criteria]
    if rubric.is_dict and answer is not ... and not isinstance(answer, Mapping):
        return alike(
            criteria, "failed", f"The answer should be a dict with the keys {', '.join(map(repr, names))}."
        )
    values = answer if rubric.is_dict and answer is not ... else dict.fromkeys(names, answer)
    outcomes, checked = [], [each for each in criteria if each.compare == BY_CHECK]
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        if checked:
            outcomes += _by_check(rubric, checked, values)
        outcomes += [_compared(rubric, each, values) for each in criteria if each.compare != BY_CHECK]
    return [_within_rules(rubric, outcome, values, used) for outcome in outcomes]


def _within_rules(rubric: Rubric, part: Outcome, values: Mapping[Any, Any], used: Set[str]) -> Outcome:
    """A part that is missing may be there under a wrong key, and one that is given may break the rules."""
    names = [each.name for each in rubric.criteria]
    fault = ""
    if part.name not in values and (strays := [str(key) for key in values if key not in names]):
        fault = (
            f"The answer has the key {quote(strays[0])}. Its keys should be {', '.join(map(repr, names))}."
        )
    elif rubric.forbid and part.status != "not attempted":
        fault = imports.objection({*used, *imports.of_value(values.get(part.name))}, rubric.forbid)
    return part_outcome(part.name, part.possible, "failed", fault) if fault else part


def _part(rubric: Rubric, name: str, values: Mapping[Any, Any], ledger: Ledger | None = None) -> Part:
    return Part(
        f"`{name}`" if rubric.is_dict else "The answer", values.get(name, ...), _name=name, _ledger=ledger
    )


def _compared(rubric: Rubric, criterion: Criterion, values: Mapping[Any, Any]) -> Outcome:
    part = _part(rubric, criterion.name, values)
    try:
        if _is_left_as_given(part.given):
            raise Blank
        if criterion.compare == "manual":
            written = part.value if isinstance(part.value, str) else repr(part.value)
            remark = f"{part.label} is for the instructor to read: {written.strip()[:5000]}"
        elif criterion.compare == BY_OUTLINE:
            check_outline(part, criterion.key)
            remark = f"{part.label} has the right shape. Only the instructor can tell whether it is right."
        else:
            return part_outcome(criterion.name, criterion.points, "passed", compare(criterion, part))
    except (Exception, SystemExit) as error:
        return _faulted(criterion, error)
    return part_outcome(criterion.name, criterion.points, "ungraded", remark)


def _is_left_as_given(value: Any) -> bool:
    """The ways in which a starter leaves a gap."""
    if isinstance(value, str):
        return not value.strip(". \n\t…")
    if inspect.isfunction(value):
        steps = [step for step in dis.get_instructions(value) if step.opname not in ("RESUME", "NOP")]
        if all(step.opname in ("LOAD_CONST", "RETURN_VALUE", "RETURN_CONST") for step in steps):
            return steps[0].argval in (None, ...)
        return bool(steps[0].argval == "NotImplementedError")
    if isinstance(value, Mapping):
        return len(value) > 0 and all(map(_is_left_as_given, value.values()))
    return value is None or is_blank(value)


def fault_of_check(exercise: Exercise) -> str:
    try:
        _check_of(exercise)
    except (Exception, SystemExit) as error:
        return stopped_by(error)
    return ""


@cache
def _check_of(exercise: Exercise) -> Callable[..., str | None]:
    """It is loaded in its own folder, where it can read its data and import its neighbors."""
    file = exercise.folder.resolve() / CHECK
    names: dict[str, Any] = {"__name__": "__check__", "__file__": str(file)}
    with working_in(file.parent):
        exec(compile(exercise.read(CHECK), CHECK, "exec"), names)
    check: Callable[..., str | None] = names["check"]
    return check


def _by_check(rubric: Rubric, criteria: list[Criterion], values: Mapping[Any, Any]) -> list[Outcome]:
    """A fault outside any part's block costs the parts not judged until then, or all if none is left."""
    ledger, remark = Ledger(), ""
    parts = {
        each.name: _part(rubric, each.name, values, ledger if len(criteria) > 1 else None)
        for each in criteria
    }
    blank = [name for name, part in parts.items() if is_blank(part.given)]
    try:
        if len(blank) < len(parts):
            remark = str(_check_of(rubric.exercise)(**parts) or "")
    except (Exception, SystemExit) as error:
        ledger.record([name for name in parts if name not in ledger.faults] or list(parts), error)
    outcomes = []
    for each in criteria:
        fault = ledger.faults.get(each.name)
        if each.name in blank:
            fault = Blank()
        elif isinstance(fault, Blank):  # it waits for another part
            fault = Wrong(f"It cannot be judged while {fault}")
        elif isinstance(fault, NameError) and any(
            isinstance(other, Wrong) for other in ledger.faults.values()
        ):
            fault = Wrong("It cannot be judged until the parts that it depends on are right.")
        outcomes.append(
            part_outcome(each.name, each.points, "passed") if fault is None else _faulted(each, fault)
        )
    if all(outcomes):
        outcomes[-1] = part_outcome(criteria[-1].name, criteria[-1].points, "passed", remark)
    return outcomes


def _faulted(criterion: Criterion, error: BaseException) -> Outcome:
    status: Status = "not attempted" if isinstance(error, Blank | NotImplementedError) else "failed"
    feedback = (
        str(error) if isinstance(error, Wrong) else f"The answer could not be judged: {described(error)}."
    )
    return part_outcome(criterion.name, criterion.points, status, feedback if status == "failed" else "")
