"""Try an implementation on the probes, in each way that it might be called, and keep the nearest reading."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from pcatheory._support.errors import PCAError
from pcatheory.testing.calling.arguments import takes_count
from pcatheory.testing.calling.calls import Call, calls_of, cannot_call
from pcatheory.testing.calling.names import suggests
from pcatheory.testing.calling.outputs import Output, outputs_of
from pcatheory.testing.causes.decompositions import data_of
from pcatheory.testing.laws.running import Stopped
from pcatheory.testing.options import Options, Overrides
from pcatheory.testing.problems import suite
from pcatheory.testing.problems.oracle import Trial
from pcatheory.testing.reading.layouts import PLAIN
from pcatheory.testing.reading.parts import CONVENTION, UNKNOWN, Part, Probes, sizes_of
from pcatheory.testing.reading.reading import Reading
from pcatheory.testing.reading.selection import answer_among

# Calls `function(implementation, *arguments)`, here or in another process. It may raise `Stopped`.
Runner = Callable[..., Any]

# How much nearer a wrong answer must come with its samples laid out in the less likely way.
_OTHER_LAYOUT = 0.5


def infer(run: Runner, options: Options, overrides: Overrides) -> tuple[Reading, list[str]]:
    """With notes for the report."""
    calls, notes = run(calls_of, overrides, options), []
    count, most = calls[0].count, max(1, max(map(min, suite.shapes_for(options, None))) - 1)
    if (calls[0].fixed or 0) > most:
        calls = [replace(call, count=replace(count, fixed=most)) for call in calls]
        notes.append(f"It was audited with {count.name} = {most}, to fit small tables.")
    probing = _Probing(
        run, options, overrides, suite.probes(options, suite.shapes_for(options, calls[0].fixed))
    )
    try:
        with np.errstate(all="ignore"):
            if reading := probing.likeliest(calls):
                return probing.with_default(reading), notes + _doubts(reading, calls[0])
    except Stopped:  # the audit meets that again, and reports it
        pass
    count = calls[0].count
    if count and count.is_guess and count.is_needed and not suggests(count.name, "perhaps a count"):
        raise PCAError(run(cannot_call, bool(options.forms)))
    call = next(call for call in calls if not call.count or call.count.is_needed or not call.count.is_guess)
    return Reading(call, _usual(call, overrides), options, {}, is_assumed=True), notes


def _doubts(reading: Reading, first: Call) -> list[str]:
    notes = [
        f"Its method `{name}` gave no answer in any way that was tried, and is not audited."
        for name in reading.unread
    ]
    if reading.call.layouts[0] == "columns" != first.layouts[0]:
        notes.append('It was given samples as columns. If they are meant to be rows, pass samples="rows".')
    return notes


def probe_count(call: Call, trial: Trial) -> int:
    """4 of 7 columns, or 2 of 5: one axis too many must not look like all of them."""
    return call.fixed or max(1, int(0.58 * trial.case["rank"]))


class _Probing:
    def __init__(
        self, run: Runner, options: Options, overrides: Overrides, trials: tuple[Trial, ...]
    ) -> None:
        self.run, self.options, self.overrides, self.trials = run, options, overrides, trials

    def likeliest(self, calls: list[Call]) -> Reading | None:
        """A method named like a fit is the one, even if a helper beside it gives a better answer."""
        unnamed: list[tuple[bool, int, int, Reading]] = []
        for call in calls:
            reading = min(self._readings(call), key=lambda each: self._distance(each, call), default=None)
            is_guess = bool(call.count and call.count.is_guess)
            if not reading and call.method in ("fit", "fit_transform") and not is_guess:
                return None
            if not reading or not reading.parts or (is_guess and not self._heeds_count(reading)):
                continue
            is_credible = self._distance(reading, call) < UNKNOWN or any(
                part.is_named or part.output.is_returned for part in reading.parts
            )
            if is_credible and (not call.method or call.method in ("fit", "fit_transform")):
                return reading
            if suggests(call.method, "fit") and self._distance(reading, call) < UNKNOWN:
                return reading
            unnamed.append(
                (self._distance(reading, call) >= UNKNOWN, -len(reading.parts), len(unnamed), reading)
            )
        return min(unnamed)[-1] if unnamed else None

    def with_default(self, reading: Reading) -> Reading:
        """A count of None is tried too, unless that default means that another argument must be given."""
        if not (count := reading.call.count) or not count.may_be_none:
            return reading
        outputs = self.run(outputs_of, reading.call, self.trials[0].case | {"count": None})[1] or []
        given = {output.source for output in outputs if output.value is not None}
        count = replace(count, may_be_none=all(part.output.source in given for part in reading.parts))
        return replace(reading, call=replace(reading.call, count=count))

    def _readings(self, call: Call) -> Iterator[Reading]:
        """In each layout and with each scaling, for the first container that it takes."""
        for container in call.containers:
            is_taken = False
            for layout in call.layouts:
                for reading in self._scalings(replace(call, layouts=(layout,), containers=(container,))):
                    is_taken = True
                    yield reading
                    if self._distance(reading, call) == 0:
                        return
            if is_taken:
                return

    def _scalings(self, call: Call) -> Iterator[Reading]:
        """The one that was asked for comes first. There is none if the call raises."""
        found, counts = [], [probe_count(call, trial) for trial in self.trials]
        for trial, count in zip(self.trials, counts, strict=True):
            call, outputs = self.run(outputs_of, call, trial.case | {"count": count})
            if outputs is None:
                return
            found.append({output.source: output for output in outputs})
        shared = [
            tuple(each[key] for each in found) for key in found[0] if all(key in each for each in found)
        ]
        settings = {each[0].name: bool(each[0].value) for each in shared if each[0].is_setting}
        is_counted = call.count or any(takes_count(each[0].way) for each in shared)
        ways = () if self.options.forms else (False, True, "population", "sample")
        choices = {self.options.scaling: self.options}
        for other in (replace(self.options, standardize=way) for way in ways):
            choices.setdefault(other.scaling, other)
        for options in choices.values():
            probes = Probes(
                [data_of(trial, options) for trial in self.trials],
                counts if is_counted else None,
                is_transposed=call.layouts == ("columns",),
                is_white=settings.get("whiten", False),
            )
            parts = answer_among(shared, probes, options, self.overrides)
            yield Reading(call, parts, options, settings, *_left_out([each[0] for each in shared], parts))

    def _distance(self, reading: Reading, call: Call) -> float:
        """The mean distance of its parts. A few digits more do not outweigh what is tried first."""
        parts = [part for part in reading.parts if part.role != "mean"]
        if not parts:
            return np.inf
        distance = round(float(np.mean([part.distance + part.is_misnamed / 4 for part in parts])), 2)
        is_doubtful = reading.call.layouts[0] != call.layouts[0] and not all(part.is_right for part in parts)
        return distance + _OTHER_LAYOUT * is_doubtful + CONVENTION * (reading.options != self.options)

    def _heeds_count(self, reading: Reading) -> bool:
        """A parameter that nothing else could fill need only cut the answer short."""
        counts = tuple(probe_count(reading.call, trial) for trial in self.trials)
        is_needed = reading.call.count and reading.call.count.is_needed
        return any(
            part.widths == counts or (part.is_counted and (is_needed or part.role == "reconstruction"))
            for part in reading.parts
        )


def _left_out(outputs: list[Output], parts: tuple[Part, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The methods that always raised, and the arrays that are not judged."""
    judged = {part.output.method or part.output.source for part in parts}
    left = [each for each in outputs if (each.method or each.source) not in judged and not each.is_private]
    answered = {each.method for each in left if each.value is not None}
    arrays = {each.method or each.source: each for each in left if np.ndim(each.value) and each.depth == 1}
    unread = sorted({each.method for each in left} - answered)
    return tuple(unread), tuple(each.source for each in arrays.values())


def _usual(call: Call, overrides: Overrides) -> tuple[Part, ...]:
    """Where nothing could be read, an exported test looks for the parts in their usual places."""
    roles = {"result[0]": "eigenvalues", "result[1]": "axes"}
    if overrides.returns and all(isinstance(place, int) for place in overrides.returns):
        roles = {f"result[{place}]": role for place, role in overrides.returns.items()}
    elif call.method:
        roles = {"model.explained_variance_": "eigenvalues", "model.components_.T": "axes"}
    outputs = {Output(source, None, "", True): role for source, role in roles.items()}
    return tuple(Part(each, PLAIN[role], sizes_of(each, role, False)[0]) for each, role in outputs.items())
