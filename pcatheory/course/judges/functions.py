"""Judges of a student's function."""

import copy
import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.course.judges.parts import Part, judging, shown
from pcatheory.course.judges.verdicts import Wrong, require
from pcatheory.course.outcome import described

if TYPE_CHECKING:
    from pcatheory.testing.options import Overrides
    from pcatheory.testing.reading.reading import Reading

COMPUTED_DIGITS = 7
_SHAPES = [(2, 1), (3, 1), (2, 2), (3, 2), (4, 2), (2, 3), (3, 3), (4, 3), (6, 3), (3, 5), (7, 4), (12, 5)]

# A function's arguments, and the judge of its result and of what it left of them.
Trial = tuple[tuple[Any, ...], Callable[[Part, tuple[Any, ...]], object]]


def tables(*, complex_entries: bool = False, each: int = 3) -> Iterator[Array]:
    """Tables of small integers held as floats, to try a function on. They are always the same.

    Parameters
    ----------
    complex_entries
        Whether the entries have imaginary parts.
    each
        How many there are of each shape.

    Returns
    -------
    iterator
        From 2 × 1 up to 12 × 5. Some are wide or singular.

    Examples
    --------
    >>> [table.shape for table in tables(each=1)][:3]
    [(2, 1), (3, 1), (2, 2)]
    """
    generator = np.random.default_rng(0)
    for shape in _SHAPES:
        for largest in range(2, 2 + each):
            real, imaginary = generator.integers(-largest, largest + 1, (2, *shape)).astype(float)
            yield real + 1j * imaginary if complex_entries else real


def tried(part: Part, inputs: Iterable[tuple[Any, ...]], judge: Callable[..., object]) -> None:
    """Judge a function by calling it. It fails if it raises an error, or changes an array that it is given.

    Parameters
    ----------
    part
        The student's function.
    inputs
        A tuple of arguments for each call, smallest first. The feedback shows one that fails.
    judge
        It is called as `judge(result, *arguments)`, where the result is a `Part` that must be right to seven
        digits.

    Examples
    --------
    >>> from pcatheory.course.judges import equal
    >>> def is_the_mean(result, rows):
    ...     equal(result, rows.mean(axis=0))
    >>> tried(Part("`mean`", lambda x: sum(x) / len(x)), [(rows,) for rows in tables()], is_the_mean)
    """

    def trial(arguments: tuple[Any, ...]) -> Trial:
        def judge_call(result: Part, handed: tuple[Any, ...]) -> None:
            judge(result, *arguments)
            pairs = zip(handed, arguments, strict=True)
            require(
                all(np.array_equal(*pair) for pair in pairs if isinstance(pair[1], np.ndarray)),
                "It changed its input. `x -= y` works in place, and `x = x - y` does not.",
            )

        return arguments, judge_call

    with judging(part):
        run_trials(part, map(trial, inputs), list(inspect.signature(judge).parameters)[1:])


def run_trials(part: Part, trials: Iterable[Trial], names: Sequence[str]) -> None:
    """On one small input two mistakes can look alike, so the feedback is the one that most inputs give."""
    function, failures = part.function(), list[tuple[str, tuple[Any, ...], str]]()
    for arguments, judge in trials:
        handed = copy.deepcopy(arguments)
        try:
            result = function(*handed)
        except NotImplementedError:
            raise
        except (Exception, SystemExit) as error:
            failures.append((f"It raised {described(error)}.", arguments, ""))
            continue
        try:
            judge(Part("The result", result, COMPUTED_DIGITS), handed)
        except Wrong as wrong:
            failures.append((str(wrong), arguments, f"\nIt returned: {shown(result)}"))
    if failures:
        kinds = [re.sub(r"[-\d.]+", "", feedback) for feedback, *_ in failures]  # sizes make no new kind
        feedback, arguments, gave = failures[kinds.index(max(kinds, key=kinds.count))]
        raise Wrong(f"{feedback}\n{_input(zip(names, arguments, strict=False))}{gave}")


def audited(part: Part, **options: object) -> None:
    """Judge a PCA by the audit. It takes samples as rows, and returns eigenvalues and axes in columns.

    Parameters
    ----------
    part
        The student's function.
    **options
        `forms`, `ddof`, `accuracy`, `rtol`, `dtype`, `shapes` or `standardize`, as for `testing.audit`.

    Examples
    --------
    >>> def pca(rows):
    ...     values, axes = np.linalg.eigh(np.atleast_2d(np.cov(rows.T)))
    ...     return values[::-1], axes[:, ::-1]
    >>> audited(Part("`pca`", pca), shapes=[(4, 2)])
    """
    from pcatheory.testing.options import Overrides

    with judging(part):
        audit(part, options, Overrides("rows", "columns", False, ("eigenvalues", "axes")))


def audit(part: Part, options: dict[str, Any], stated: "Overrides") -> "Reading":
    """How the function was called and read, if the audit finds no fault."""
    from pcatheory.testing.auditor import Auditor
    from pcatheory.testing.exports.python import target_of
    from pcatheory.testing.options import Options

    function = part.function()

    def run(examine: Callable[..., Any], *arguments: Any, entries: int = 0) -> Any:
        return examine(function, *arguments)  # the exercise has a time limit of its own

    auditor = Auditor(run, Options(**options), stated, [], target_of(function, 0))
    # A statement promises tables of floats.
    if not (
        finding := next((each for each in auditor.report().findings if each.rows.dtype.kind != "i"), None)
    ):
        return auditor.reading
    if "NotImplementedError" in finding.message:
        raise NotImplementedError
    # The audit's advice on how to audit another convention is for maintainers.
    cause = f" Likely cause: {finding.cause.partition(' To audit')[0]}" if finding.cause else ""
    arguments = [("rows", finding.rows)] + ([] if finding.form is None else [("form", finding.form)])
    gave = "".join(f"\nIts {name}: {shown(value)}" for name, value in finding.found.items())
    raise Wrong(f"{finding.message}{cause}\n{_input(arguments)}{gave}")


def _input(arguments: Iterable[tuple[str, Any]]) -> str:
    return "The smallest failing input found: " + ", ".join(f"{n} = {_argument(v)}" for n, v in arguments)


def _argument(value: Any) -> str:
    """A function that is handed in, such as a kernel, is known by its docstring."""
    return (inspect.getdoc(value) if inspect.isfunction(value) else None) or shown(value)
