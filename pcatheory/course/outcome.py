"""What a check says of one answer, and of each of its parts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import fsum
from typing import Literal

from pcatheory.testing.laws.running import describe_error

Status = Literal["passed", "failed", "not attempted", "skipped", "ungraded", "ambiguous"]


@dataclass(frozen=True, repr=False)
class Outcome:
    """What a check says of one answer. It is true in an `if` or an `assert` when the answer passed.

    Attributes
    ----------
    name
        The exercise's name.
    status
        `"passed"`, `"failed"` or `"not attempted"`. It is `"skipped"` if the exercise needs a package that is
        not installed, and `"ungraded"` if nothing wrong was found, but only the instructor can judge it.
    feedback
        What is wrong and its likely cause, or a remark on an answer that passed. It may be empty.
    points
        What the parts that passed are worth.
    possible
        What all the parts are worth.
    parts
        An outcome for each part of the answer, under the name of its key.

    Examples
    --------
    >>> from pcatheory import course
    >>> outcome = course.check("1.1", {"mean": [2, 3], "covariance": [[10 / 3, 2], [2, 10 / 3]]})
    >>> outcome.name, outcome.status, bool(outcome)
    ('sample-covariance', 'passed', True)
    >>> [(part.name, part.points) for part in outcome.parts]
    [('mean', 1), ('covariance', 1)]
    """

    name: str
    status: Status
    feedback: str = ""
    points: float = 0
    possible: float = 0
    parts: tuple["Outcome", ...] = ()

    def __bool__(self) -> bool:
        return self.status == "passed"

    def __repr__(self) -> str:
        return f"{self.name}: {self.status}\n{self.feedback}".rstrip()


def part_outcome(name: str, possible: float, status: Status, feedback: str = "") -> Outcome:
    return Outcome(name, status, feedback, possible if status == "passed" else 0, possible)


def combined(name: str, parts: Sequence[Outcome]) -> Outcome:
    """An answer passes if every part does. One that is only partly given has failed, but keeps its points."""
    statuses = {part.status for part in parts}
    status: Status = "failed"
    if len(statuses) == 1:
        status = parts[0].status
    elif statuses == {"passed", "ungraded"}:
        status = "ungraded"
    lines = [] if status == "not attempted" else [_line(part, parts) for part in parts]
    feedback = "\n".join(filter(None, dict.fromkeys(lines)))
    points, possible = total(part.points for part in parts), total(part.possible for part in parts)
    return Outcome(name, status, feedback, points, possible, tuple(parts))


def _line(part: Outcome, parts: Sequence[Outcome]) -> str:
    """A fault that several parts share is said once, and a fault of one part names it."""
    label = f"`{part.name}`"
    if all(parts):
        return part.feedback
    if part:
        return f"{label} is right. {part.feedback}".rstrip()
    if part.status == "not attempted":
        return f"{label} is still to do."
    is_shared = sum(other.feedback == part.feedback for other in parts) > 1
    return (
        part.feedback
        if len(parts) == 1 or is_shared or label in part.feedback
        else f"{label}: {part.feedback}"
    )


def remarked(outcome: Outcome, remark: str) -> Outcome:
    return replace(outcome, feedback=f"{outcome.feedback}\n{remark}".strip())


def total(points: Iterable[float]) -> float:
    """As a teacher would write it.

    >>> total([0.1, 0.2]), total([0.5, 1.5])
    (0.3, 2)
    """
    exact = round(fsum(points), 9)
    return int(exact) if exact.is_integer() else exact


def described(error: BaseException) -> str:
    """With the student's line, and not that of the course's code that called it."""
    frame = error.__traceback__
    while frame and frame.tb_frame.f_globals.get("__name__", "").startswith(
        ("pcatheory.course", "contextlib")
    ):
        frame = frame.tb_next
    return describe_error(error.with_traceback(frame))
