"""A student's part against the key that was kept of the solution's, for each value of `compare`."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.course.judges import chains, closeness
from pcatheory.course.judges.closeness import NEGLIGIBLE, TYPED
from pcatheory.course.judges.functions import audit, run_trials
from pcatheory.course.judges.parts import Part, array_of
from pcatheory.course.judges.values import by_columns, option_of, spans
from pcatheory.course.judges.verdicts import Mismatch, Wrong, require
from pcatheory.course.rubrics import causes
from pcatheory.course.rubrics.keys import basis_of, choice_of, labels_of, member_kind
from pcatheory.course.rubrics.rubric import Criterion
from pcatheory.course.rubrics.tolerances import COMPUTED, RETURNED, Mistakes, near
from pcatheory.reading.quotes import listed
from pcatheory.testing.options import Overrides


def compare(criterion: Criterion, part: Part) -> str:
    """Raises `Wrong`, or returns a remark on the evidence, which may be empty."""
    key, options = criterion.key, criterion.options
    match criterion.compare:
        case "derivation":
            return chains.derives(part, **key)
        case "pca":
            _pca(part, key)
        case "function":
            _function(part, key, options, criterion.mistakes)
        case kind:
            _value(kind, _in_order(part, options.get("labels", [])), key, options, criterion.mistakes)
    return ""


def _in_order(part: Part, labels: list[list[str]]) -> Part:
    """A pandas table that has the solution's labels is read by them."""
    table = part.value
    for axis, (own, wanted) in enumerate(zip(labels_of(table), labels, strict=False)):
        if wanted and sorted(own) == sorted(wanted):
            table = table.reindex(wanted, axis=axis)
    return replace(part, given=table)


def members_of(part: Part, key: Any) -> dict[Any, Part]:
    """Where the key is a dict or a tuple."""
    if isinstance(key, tuple):
        return dict(enumerate(part.split(*(f"member {k + 1}" for k in range(len(key))))))
    if hasattr(part.value, "to_dict"):  # as a pandas series has
        part = replace(part, given=part.value.to_dict())
    is_alike = isinstance(part.value, Mapping) and {*part.value} == {*key}
    require(is_alike, f"{part.label} should be a dict with the keys {listed([*map(repr, key)])}.")
    return {name: replace(part, label=f"{part.label}[{name!r}]", given=part.value[name]) for name in key}


def vectors_of(part: Part, size: int) -> Array:
    """Vectors with `size` entries, as the columns or as the rows."""
    vectors = part.floats(*array_of(part).shape)
    is_fit = vectors.ndim in (1, 2) and size in vectors.shape and vectors.size
    require(is_fit, f"{part.label} should be a matrix with {size} rows, whose columns span the subspace.")
    return vectors


def among(part: Part, options: list[str]) -> list[str]:
    """What was chosen. With no `options`, anything may be."""
    given = choice_of(part.value)
    if (
        len(given) == 1
        and given[0] not in options
        and {*(several := choice_of(given[0].split(",")))} <= {*options}
    ):
        given = several
    require(
        not options or {*given} <= {*options},
        f"{part.label} should be one of {listed([*map(repr, options)], 30)}.",
    )
    return given


def options_of(key: list[str], options: dict[str, Any]) -> list[str]:
    return sorted({*key, *map(option_of, options["options"])}) if "options" in options else []


def _value(kind: Any, part: Part, key: Any, options: dict[str, Any], mistakes: Mistakes) -> None:
    if isinstance(key, dict | tuple):
        for place, member in members_of(part, key).items():
            own = [(cause, wrong[place]) for cause, wrong in mistakes if _is_alike(wrong, key)]
            _value(member_kind(kind, place), member, key[place], options, own)
        return
    if isinstance(key, list):
        _choice(part, key, options, mistakes)
        return
    mistakes = [(cause, wrong) for cause, wrong in mistakes if isinstance(wrong, np.ndarray)]
    if kind == "subspace":
        _subspace(part, key, options.get("rtol", TYPED), mistakes)
        return
    try:
        if kind == "numbers":
            near(part, key, options, mistakes)
        else:
            close, free = closeness.up_to_sign, "Signs are free, so they are not why."
            if kind == "axes":
                close, free = closeness.on_lines, "Scales and signs are free, so they are not why."
            by_columns(part, key, mistakes, max(options.get("rtol", TYPED), COMPUTED), close, free)
    except Mismatch as mismatch:
        found = part.floats(*array_of(part).shape).reshape(key.shape)
        if not mismatch.cause and (cause := causes.from_values(kind, found, key)):
            raise Wrong(f"{part.label} is not right. Likely cause: {cause}") from None
        raise


def _is_alike(wrong: Any, key: Any) -> bool:
    return type(wrong) is type(key) and (
        {*wrong} == {*key} if isinstance(key, dict) else len(wrong) == len(key)
    )


def _subspace(part: Part, key: Array, rtol: float, mistakes: Mistakes) -> None:
    basis = basis_of(vectors_of(part, len(key)), len(key), max(rtol, NEGLIGIBLE))
    require(basis.size or not key.size, f"{part.label} is 0, which spans nothing.")
    if key.size or basis.size:
        known = [(cause, wrong.T) for cause, wrong in mistakes]
        if 2 * key.shape[1] <= len(key) and abs(basis.conj().T @ key).max(initial=0) < TYPED:
            known.append(
                ("it is at right angles to the right subspace. Is the largest eigenvalue first?", basis.T)
            )
        spans(replace(part, given=basis.T), key.T, known, rtol=rtol)


def _choice(part: Part, key: list[str], options: dict[str, Any], mistakes: Mistakes) -> None:
    given = among(part, options_of(key, options))
    if key in (["true"], ["false"]):
        given = [{"yes": "true", "no": "false"}.get(word, word) for word in given]
    if given != key:
        table = options["options"] if isinstance(options.get("options"), dict) else {}
        advice = [str(text) for option, text in table.items() if option_of(option) in {*given} - {*key}]
        advice += [f"Likely cause: {cause}" for cause, wrong in mistakes if wrong == given]
        raise Wrong(" ".join([f"{part.label} is not right.", *advice[:1]]))


def _function(part: Part, key: dict[str, Any], options: dict[str, Any], mistakes: Mistakes) -> None:
    def judge(number: int, result: Part, _: object) -> None:
        known = [(cause, wrong["calls"][number][1]) for cause, wrong in mistakes if wrong]
        _value(
            options.get("returns", "numbers"),
            result,
            key["calls"][number][1],
            {"rtol": RETURNED} | options,
            known,
        )

    trials = [(arguments, partial(judge, k)) for k, (arguments, _) in enumerate(key["calls"])]
    run_trials(part, trials, key["names"])


def _pca(part: Part, key: dict[str, Any]) -> None:
    """The audit accepts any layout, and leading axes alone. An assignment asks for those of its solution."""
    reading = audit(part, key["options"], Overrides(samples=key["samples"]))
    widths = dict(zip(reading.nouns, (each.widths for each in reading.parts), strict=True))
    for source, (noun, wanted) in key["returns"].items():
        found = reading.nouns.get(source)
        require(
            found == noun, f"Its `{source}` should hold {noun}" + (f", and holds {found}." if found else ".")
        )
        is_complete = all(have >= need for have, need in zip(widths[source], wanted, strict=False))
        require(is_complete, f"Its `{source}` holds the right {noun}, but not all that are asked for.")
