"""Problem sheets for hand work, one for each seed, and the marking of their answer files."""

import re
from string import ascii_lowercase

from pcatheory.course.outcome import Outcome
from pcatheory.course.sheets import answers, feedback

__all__: list[str] = []


def is_answer_file(text: str) -> bool:
    """Whether the text says that it is one. `mark` may still find it unreadable."""
    return bool(answers.TITLE.search(re.sub("\r", "\n", text[: answers.MOST_CHARACTERS])))


def mark(text: str) -> tuple[str, list[Outcome]]:
    """The seed, and an outcome named `sheet/<topic>` for each problem. It passes if every part is right.

    Raises `PCAError` if the text does not say which sheet it answers.
    """
    filled, outcomes = answers.read(text), []
    for number, (topic, problem) in enumerate(filled.sheet.problems.items(), 1):
        typed = [filled.answers[number, letter] for letter in ascii_lowercase[: len(problem.parts)]]
        outcomes.append(feedback.outcome(f"sheet/{topic}", problem.parts, typed, filled.notes[number]))
    return filled.sheet.seed, outcomes
