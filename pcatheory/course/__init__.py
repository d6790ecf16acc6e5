"""Work the course's exercises in a notebook: `check` judges an answer, and `hint` helps with one.

The command `pcatheory course init pca` writes the lessons and the exercises into the folder `pca`.
"""

from collections import Counter
from pathlib import Path

from pcatheory.course import folder
from pcatheory.course.outcome import Outcome

__all__ = ["Outcome", "check", "hint"]

_hints_given = Counter[str]()


def check(name: str, answer: object) -> Outcome:
    """Judge an answer to one of the course's exercises.

    In a folder that an instructor has handed out, the course is theirs. If the answer is a function, it runs
    in this process, with no time limit.

    Parameters
    ----------
    name
        The exercise's name, such as `"sample-covariance"`, or its number, such as `"1.1"`.
    answer
        What the exercise's starter file, `exercise.py`, calls `answer`: usually a dict of numbers, a
        function, or the text of a derivation. Leave `...` for a part that is still to do.

    Returns
    -------
    Outcome
        Whether the answer passed, and if not, the likely cause. A wrong answer raises no error.

    Raises
    ------
    PCAError
        If there is no such exercise.

    Examples
    --------
    >>> check("sample-covariance", {"mean": [2, 3], "covariance": ...})
    sample-covariance: failed
    `mean` is right.
    `covariance` is still to do.
    """
    from pcatheory.course.marks import mark  # only now, since sympy is slow to load
    from pcatheory.course.rubrics.solutions import rubric_of

    return mark(rubric_of(folder.course_at(Path()).find(name)), answer)


def hint(name: str) -> None:
    """Print the hints seen so far for an exercise, and one more.

    The count starts again in each Python process.

    Parameters
    ----------
    name
        The exercise's name, such as `"sample-covariance"`, or its number, such as `"1.1"`.

    Raises
    ------
    PCAError
        If there is no such exercise.

    Examples
    --------
    >>> hint("score-variance")
    Hint 1 of 3. ...
    """
    exercise = folder.course_at(Path()).find(name)
    _hints_given[exercise.name] += 1
    print(exercise.first_hints(_hints_given[exercise.name]))
