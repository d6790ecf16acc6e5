"""The audit: try every table, and make a finding of each law that breaks."""

import copy
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from pcatheory.testing import exported_tests
from pcatheory.testing.checks.trials import Outcome
from pcatheory.testing.diagnosis.causes import causes, clue
from pcatheory.testing.diagnosis.decompositions import Run, decomposition
from pcatheory.testing.diagnosis.variants import Variant
from pcatheory.testing.options import Options, Subject
from pcatheory.testing.problems import suite
from pcatheory.testing.problems.oracle import Problem, Trial, solve
from pcatheory.testing.problems.shrinker import shrink
from pcatheory.testing.report import Answer, Finding, Report

# After these the process is gone, and each further try would cost a new one.
FATAL = ("hang", "death")
_ANSWER_LAWS = ("shape", "eigenvalues", "order", "axes", "orthogonality", "length", "finite")


@dataclass
class Auditor:
    """`examine` runs one case, here or in another process. `binding` names the implementation in a test."""

    examine: Callable[[dict[str, Any]], Outcome]
    options: Options
    subject: Subject
    binding: str
    seconds: float = 0

    def __post_init__(self) -> None:
        self.trials = suite.trials(self.options, self.subject)
        self.smallest: list[Trial] = []

    def report(self) -> Report:
        runs, notes = [], self._notes()
        for trial in self.trials:
            run = self._run(trial)
            if trial.problem.repeats > 1 and "MemoryError" in run.outcome.error:
                notes.append("It ran out of memory on the tall table, which is left out.")
                continue
            runs.append(run)
            if run.outcome.law in FATAL:
                notes.append("The audit stopped at the table on which the process was lost.")
                break
        else:
            notes += self._light_note()
        findings: dict[Any, Finding] = {}
        with np.errstate(all="ignore"):
            matched = decomposition(runs)
            for failed in _groups(runs):
                variants = causes(failed, matched)
                # One cause may break several laws, and is reported once.
                if (key := tuple(variant.text for variant in variants) or failed[0]) not in findings:
                    findings[key] = self._finding(failed, variants, runs)
        return Report(tuple(findings.values()), len(runs), tuple(notes))

    def cases(self) -> dict[str, dict[str, Any]]:
        """By name, the smallest table of each finding, and then all the others."""
        named = {f"finding {k + 1}": trial.case for k, trial in enumerate(self.smallest)}
        for k, trial in enumerate(self.trials):
            count, size = trial.problem.rows.shape
            named[f"{k + 1}: {count * trial.problem.repeats}x{size} {trial.problem.strain}".strip()] = (
                trial.case
            )
        return named

    def _run(self, trial: Trial, looser: float = 1) -> Run:
        loosened = {
            name: trial.case[name] * looser for name in ("slack", "angle", "reach") if name in trial.case
        }
        return Run(trial, self.examine(trial.case | loosened), self.options)

    def _notes(self) -> list[str]:
        return [
            f"It was audited with {name} = {value}, to fit small tables."
            for name, value in self.subject.settings.items()
        ]

    def _light_note(self) -> list[str]:
        """Floats cannot decide this case, so neither a refusal nor an answer is a fault."""
        if not (problem := suite.light_like(self.options, self.subject)):
            return []
        size = problem.rows.shape[1]
        case = {
            "rows": problem.rows,
            "form": problem.form,
            "takes_form": True,
            "repeats": 1,
            "member": "axes",
        }
        # Only an answer that has all the axes gets past the first law.
        outcome = self.examine(case | {"size": size, "rank": 0, "fewest": size + 1, "most": size})
        if outcome.axes is None or outcome.axes.shape != (size, size):
            return []
        return [
            "It returned a full set of axes for data that touch the light cone, where no eigenbasis exists."
        ]

    def _smallest(self, failed: list[Run]) -> Run:
        """It must fail by a wide margin if any table did, so that its test fails on every machine."""
        law, best = failed[0].outcome.law, failed[0]
        if law in FATAL:
            return best
        tries = product((100, 10, 2), failed[:12])
        clear = ((margin, run) for margin, run in tries if _is_alike(self._run(run.trial, margin), run))
        (margin, best), is_lost = next(clear, (1, best)), False

        def still_fails(problem: Problem) -> bool:
            nonlocal best, is_lost
            trial = None if is_lost else solve(problem, self.options, self.subject)
            if not trial or not _keeps_its_nature(trial, best.trial, self.options):
                return False
            for looser in dict.fromkeys((margin, 1)):
                run = self._run(trial, looser)
                is_lost = run.outcome.law in FATAL
                if not _is_alike(run, best):
                    return False
            best = run
            return True

        shrink(best.trial.problem, self.subject.shapes, still_fails)
        return best

    def _finding(self, failed: list[Run], variants: list[Variant], runs: list[Run]) -> Finding:
        run = self._smallest(failed)
        trial, outcome = run.trial, run.outcome
        self.smallest.append(trial)
        law = "crash" if outcome.law == "death" else outcome.law
        is_steady = outcome.law in FATAL or all(self._run(trial).outcome.law for _ in range(12))
        remark = "" if variants or outcome.law in FATAL else clue(failed, run, runs)
        remark += "" if is_steady else " On this table it fails on some calls and not on others."
        name = f"{law} with {trial.problem.strain}".removesuffix(" with ").replace(" ", "_")
        test = exported_tests.pasted_test(
            self.binding, name, outcome, trial.case, 1 if is_steady else 200, self.seconds
        )
        (found, expected), problem = copy.deepcopy((_answers(run), trial.problem))  # the trials are cached
        return Finding(
            law,
            _message(run) + remark,
            problem.rows,
            problem.repeats,
            problem.form,
            found,
            expected,
            " ".join(variant.text for variant in variants) or None,
            bool(variants) and all(variant.is_convention for variant in variants),
            test,
        )


def _groups(runs: list[Run]) -> list[list[Run]]:
    """The failures of each law. Strained tables count only if no ordinary one failed, each strain apart."""
    failed = [run for run in runs if run.outcome.law]
    ordinary = [run for run in failed if not run.trial.problem.strain or run.outcome.law in FATAL]
    groups: dict[tuple[str, str], list[Run]] = {}
    for run in ordinary or failed:
        groups.setdefault((run.outcome.law, run.trial.problem.strain), []).append(run)
    return sorted(
        groups.values(), key=lambda group: [*_ANSWER_LAWS, group[0].outcome.law].index(group[0].outcome.law)
    )


def _is_alike(run: Run, other: Run) -> bool:
    """The same law, and for a crash the same exception."""
    first, second = ((o.law, o.error.partition(":")[0]) for o in (run.outcome, other.outcome))
    return first == second


def _keeps_its_nature(trial: Trial, before: Trial, options: Options) -> bool:
    """A smaller table must not fail for a new reason: another signature, or a new 0 among the eigenvalues."""
    signs = np.sign(np.linalg.eigvalsh(trial.case["form"]).round(3))
    allowed = {"definite": signs.min() > 0, "indefinite": signs.all() and signs.min() < 0 < signs.max()}
    holds = np.all if trial.problem.strain else np.any
    return bool(allowed.get(options.forms or "", True) and holds(trial.values) >= holds(before.values))


def _message(run: Run) -> str:
    outcome, case = run.outcome, run.trial.case
    if outcome.law in FATAL:
        return outcome.error
    if outcome.law == "crash":
        return f"It raised {outcome.error}."
    law = f'It breaks the law "{inspect.getdoc(outcome.check)}"'
    if outcome.error:
        return f"{law} It gave {outcome.error}."
    if outcome.law == "shape":
        return (
            f"{law} It gave eigenvalues of shape {outcome.values.shape} and axes of shape "
            f"{outcome.axes.shape}, not (k,) and ({case['size']}, k) with k from {case['fewest']} "
            f"to {case['most']}."
        )
    found, wanted, allowed = outcome.comparison
    if np.shape(found) != np.shape(wanted):
        return f"{law} The shape is {np.shape(found)}, not {np.shape(wanted)}."
    if outcome.law in ("finite", "input"):
        return law
    errors, allowed = np.broadcast_arrays(abs(found - wanted), allowed)
    worst = np.argmax(np.where(np.isinf(allowed), 0, errors / allowed))
    return f"{law} The error is {errors.flat[worst]:.3g}, where {allowed.flat[worst]:.3g} is allowed."


def _answers(run: Run) -> tuple[Answer, Answer]:
    outcome = run.outcome
    if outcome.comparison is not None and outcome.law not in _ANSWER_LAWS:
        return {outcome.law: outcome.comparison[0]}, {outcome.law: outcome.comparison[1]}
    found = {} if outcome.values is None else {"eigenvalues": outcome.values, "axes": outcome.axes}
    return found, {"eigenvalues": run.trial.values, "axes": run.trial.axes}
