"""The judge of a derivation.

The checker could often leap from one end to the other alone, so true steps are not enough. `workings` reads a
text, with `transcripts` if it is LaTeX. `normal_forms`, `routes` and `facts` measure its steps, `demands` has
the rules, and `goals` sets them from a solution. All load the checker, so they are imported only when needed.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pcatheory._support.errors import PCAError
from pcatheory.course.judges.parts import Part, judging
from pcatheory.course.judges.verdicts import Wrong, require

_GAP = re.compile(
    r"(^|[=<>≤≥&]|\\[lg]eq?\b) *(\.\.\.|[…⋯]|\\[lc]?dots\b)[ .,]*($|[=<>≤≥&$]|\\([]\\]|$|end|[lg]eq?\b))",
    re.MULTILINE,
)
# Comments, and formulas inside a sentence, such as $λ_1 \ge \dots \ge λ_n$.
_ASIDES = re.compile(r"[#%].*|(?<!\$)\$[^$\n]+\$(?!\$)")
# What Python makes of \begin, \frac, \top, \right and the like, in a string that is not raw.
_EATEN = re.compile(
    r"[\a\b\f\v][a-zA-Z]+|(\t(op|ext[a-z]*|imes|heta|ilde|frac|au)|\r(ight|angle|ho)|\n(abla|onumber))(?![a-z])"
)
_ESCAPES = dict(zip("\a\b\f\v\t\r\n", "abfvtrn", strict=True))


def derives(
    part: Part,
    given: str,
    start: str,
    end: str,
    *,
    waypoints: Sequence[str] = (),
    steps: int = 1,
    relation: str = "=",
    facts: int | None = None,
    may_leap: bool = False,
    mentions: Sequence[str] = (),
) -> str:
    r"""Require a chain of true steps from `start` to `end`, under the `given` lines and no others.

    The student writes in the checker's notation or in LaTeX, and may leave the given lines out. Two lines are
    the same if they differ only in notation, brackets, zeros, ones, the order of terms and of scalar factors,
    and names that the student has defined.

    Parameters
    ----------
    part
        The student's text.
    given
        The `let` and `assume` lines of the exercise, in the checker's notation.
    start, end
        The two ends of the chain, in that notation. An equation may be shown from either end.
    waypoints
        Lines that the chain must pass through, in this order. Feedback names them, so state them in the
        exercise.
    steps
        The fewest steps that will do. A step does not count if it leads to the same line, or if the chain
        later returns to an earlier one. Lines that only put more factors or terms around one line count once.
    relation
        `"="`, `"<="` or `">="`. A step may have this sign, or `=`.
    facts
        The most given facts that one step may use, if there is a limit. A fact is an `assume`, a definition,
        or a kind such as `unit` or `form`. A step uses it if it is false without it, but to write out a
        definition is free.
    may_leap
        Whether one step may use all the facts that the whole chain needs. It always may if `steps` is 1, or
        if the chain needs only one.
    mentions
        Names or products that must each stand somewhere in a line.

    Returns
    -------
    str
        The evidence: whether every step is proved, or some are only checked.

    Raises
    ------
    Wrong
        With the feedback, if the derivation does not pass.
    NotImplementedError
        If the starter's `...` is still there. The exercise then counts as not attempted.
    PCAError
        If the exercise's own lines cannot be read.

    Examples
    --------
    >>> task = "let S: covariance(n)\nlet u: unit(n)\nlet a: scalar\nassume S u = a u", "u^T S u", "a"
    >>> derives(Part("`answer`", r"u^\top Su = a u^\top u = a"), *task, steps=2)
    'Every step is proved.'
    >>> try:
    ...     derives(Part("`answer`", "u^T S u = u^T S u + 0 = a"), *task, steps=2)
    ... except Wrong as feedback:
    ...     print(feedback)  # doctest: +ELLIPSIS
    Each step holds, but show the work. The step on line 1 of the text does too much: it uses every ...
    u^T S u + 0 = a
    """
    from pcatheory.course.judges.chains import demands
    from pcatheory.course.judges.chains.routes import without_loops
    from pcatheory.course.judges.chains.workings import Working, steps_in

    _check_demands(steps, waypoints, mentions)
    if relation not in ("=", "<=", ">="):
        raise PCAError(f'the relation must be "=", "<=" or ">=", and is {relation!r}.')
    waypoints = list(map(Working(given, start, end).waypoint, waypoints))
    evidence = ""
    with judging(part):
        if isinstance(part.value, str) and is_unfinished(part.value):
            raise NotImplementedError
        with _reading(part) as text:
            working, own = steps_in(text, given, start, end)
        route = without_loops(demands.route_between(working, own, relation))
        evidence = demands.evidence_for(own)
        demands.require_waypoints(working, route, waypoints)
        demands.require_work(working, route, steps, facts, may_leap=may_leap or steps == 1)
        demands.require_mentions(working, own, mentions)
    return evidence


def goal_of(solution: str, *, waypoints: Sequence[str] = (), steps: int | None = None) -> dict[str, Any]:
    """What a solution asks for, as keyword arguments of `derives` that can be stored as JSON.

    The ends are those of its last chain. The given lines are all that it declares and assumes above that, and
    the definitions that those, the ends or the waypoints need. Nothing else of the solution is in the goal.

    The solution itself must pass. By default the goal asks for two thirds of its steps, and at most four. A
    step may use three facts, or one more than any of the solution's does. It may leap if one of those does.
    """
    from pcatheory.course.judges.chains.goals import goal

    _check_demands(1 if steps is None else steps, waypoints)
    try:
        return goal(_text(Part("The solution", solution)), waypoints, steps)
    except (PCAError, Wrong) as error:
        raise PCAError(f"the solution cannot be set as a derivation: {error}") from None


def is_unfinished(text: str) -> bool:
    r"""Whether the starter's gap is still there: dots that stand alone as a step.

    >>> is_unfinished(r"a &= \dots \\ &= b"), is_unfinished("let x_1, ..., x_N: vector(d)")
    (True, False)
    """
    return any(_GAP.search(_ASIDES.sub("", line).strip()) for line in text.splitlines())


def require_readable(part: Part) -> None:
    """Require a text that has a chain of steps, in our notation or in LaTeX. No step is tested."""
    from pcatheory.course.judges.chains.workings import check_readable

    with _reading(part) as text:
        check_readable(text)


def _check_demands(steps: object, *lists: Sequence[str]) -> None:
    if not isinstance(steps, int) or isinstance(steps, bool) or steps < 1:
        raise PCAError(f"`steps` must be a whole number from 1 up, and is {steps!r}.")
    for each in lists:
        if not isinstance(each, list | tuple) or not all(isinstance(item, str) for item in each):
            raise PCAError(f'expected a list of expressions, as in ["u^T S u"], and got {each!r}.')


@contextmanager
def _reading(part: Part) -> Iterator[str]:
    try:
        yield _text(part)
    except PCAError as error:
        raise Wrong(f"The derivation cannot be read: {error}") from None


def _text(part: Part) -> str:
    text: str = part.value
    require(
        isinstance(text, str), f"{part.label} should be the derivation's text, in triple quotation marks."
    )
    if eaten := _EATEN.search(re.sub("#.*", "", text)):
        escape = f"\\{_ESCAPES[eaten[0][0]]}"
        raise Wrong(
            f"Python has read the {escape} of {escape}{eaten[0][1:]} as a special character. LaTeX needs a "
            'raw string: put an r before the opening quotation marks, as in r"""...""".'
        )
    return text
