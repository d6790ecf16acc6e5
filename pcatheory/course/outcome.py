"""What a check says of one answer."""

from dataclasses import dataclass
from typing import Literal

from pcatheory.testing.checks.trials import describe_error

Status = Literal["passed", "failed", "not attempted", "skipped"]


@dataclass(frozen=True, repr=False)
class Outcome:
    """Truthy if the answer passed. An exercise is skipped when this machine lacks an extra that it needs."""

    name: str
    status: Status
    feedback: str = ""

    def __bool__(self) -> bool:
        return self.status == "passed"

    def __repr__(self) -> str:
        return f"{self.name}: {self.status}\n{self.feedback}".rstrip()


def described(error: BaseException) -> str:
    """With the student's line, and not that of the course's code that called it."""
    frame = error.__traceback__
    while frame and frame.tb_frame.f_globals.get("__name__", "").startswith("pcatheory.course"):
        frame = frame.tb_next
    return describe_error(error.with_traceback(frame))
