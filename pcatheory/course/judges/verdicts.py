"""How a check says that something is wrong, and which part of the answer pays for it."""

from dataclasses import dataclass, field


class Wrong(Exception):
    """Raise it with the feedback on a wrong answer: its likely cause, and never the solution.

    Examples
    --------
    >>> raise Wrong("The axes are not orthogonal.")
    Traceback (most recent call last):
    pcatheory.course.judges.verdicts.Wrong: The axes are not orthogonal.
    """


class Blank(Wrong):
    """The starter's `...` is still there."""


class Mismatch(Wrong):
    """A value is not the expected one. It has the `cause` of a known mistake, or `is_close`, or neither."""

    def __init__(self, feedback: str, cause: str = "", *, is_close: bool = False) -> None:
        super().__init__(feedback)
        self.cause, self.is_close = cause, is_close


def require(condition: object, feedback: str) -> None:
    """Raise `Wrong` unless the condition holds.

    Parameters
    ----------
    condition
        What a right answer satisfies.
    feedback
        What to tell a student whose answer does not.

    Examples
    --------
    >>> require(2 + 2 == 4, "The shares do not add up.")
    """
    if not condition:
        raise Wrong(feedback)


@dataclass
class Ledger:
    """The first fault of each part that has been judged, or None if it has none."""

    faults: dict[str, BaseException | None] = field(default_factory=dict)
    is_open: bool = False

    def record(self, names: list[str], fault: BaseException | None) -> None:
        for name in names:
            self.faults[name] = self.faults.get(name) or fault
