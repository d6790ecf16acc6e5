"""The tables of one audit."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from pcatheory._support.containers import Array
from pcatheory.planted import SIGNS, Draw, draw_case, draw_hermitian
from pcatheory.testing.options import Options, Shape, Subject
from pcatheory.testing.problems import tables
from pcatheory.testing.problems.oracle import Problem, Trial, solve

LARGE_MEAN, CONDITIONING, MIXED_UNITS = "a large mean", "poor conditioning", "mixed units"
EXTREME_SCALE, TALL = "very small or large entries", "very many rows"

TALL_ROWS = 2**19
_ATTEMPTS = 12


@lru_cache(maxsize=8)  # a grader audits many implementations on the same tables
def trials(options: Options, subject: Subject) -> tuple[Trial, ...]:
    """The ordinary ones from the smallest up, and then the strained ones."""
    draw, found = random.Random(int(options.seed)).randint, []
    for recipe in _recipes(draw, options, subject):
        attempts = (solve(_cast(recipe(), options), options, subject) for _ in range(_ATTEMPTS))
        if trial := next(filter(None, attempts), None):
            found.append(trial)
    return tuple(
        sorted(found, key=lambda t: (bool(t.problem.strain), t.problem.repeats, t.problem.rows.size))
    )


def light_like(options: Options, subject: Subject) -> Problem | None:
    """Data with no eigenbasis, if the forms and shapes allow any."""
    shapes = [shape for shape in subject.shapes if shape[1] > 1]
    if options.forms not in ("indefinite", "any") or not shapes:
        return None
    count, size = min(shapes)
    kinds = ["space"] * (size - 1) + ["time"]
    case = draw_case(random.Random(0).randint, kinds, [0] * size, light=True, count=count)
    return _cast(Problem(tables.floats(case.rows), tables.floats(case.form)), options)


def _cast(problem: Problem, options: Options) -> Problem:
    form = None if problem.form is None else problem.form.astype(options.dtype)
    return replace(problem, rows=problem.rows.astype(options.dtype), form=form)


def _recipes(draw: Draw, options: Options, subject: Subject) -> Iterator[Callable[[], Problem]]:
    for shape in subject.shapes:
        for family in tables.FAMILIES if min(shape) > 1 else [tables.plain]:
            yield partial(_ordinary, draw, options, shape, family)
    middle = sorted(subject.shapes, key=lambda shape: shape[0] * shape[1])[len(subject.shapes) // 2]
    yield partial(_ordinary, draw, options, middle, tables.constant)
    yield partial(_ordinary, draw, options, middle, lambda *sizes: tables.plain(*sizes) / 100)
    if options.accuracy:
        roomy = [(count, size) for count, size in subject.shapes if count > size + 1 > 2] or subject.shapes
        for shape in (roomy[0], roomy[len(roomy) // 2], roomy[-1]):
            for strain in (LARGE_MEAN, CONDITIONING, MIXED_UNITS, EXTREME_SCALE):
                for level in (0, 1):
                    yield partial(_strained, draw, options, shape, strain, level)
        if options.is_single and options.shapes is None:
            yield partial(_tall, draw, options, roomy[0])


def _ordinary(draw: Draw, options: Options, shape: Shape, family: tables.Family) -> Problem:
    if options.forms and family is tables.tied:
        kinds = tables.draw_kinds(draw, shape[1], options.forms)
        case = tables.planted_tie(draw, shape[0], kinds, options.is_complex)
        return Problem(tables.floats(case.rows), tables.floats(case.form))
    return Problem(family(draw, *shape, options.is_complex), _form(draw, options, shape[1]))


def _form(draw: Draw, options: Options, size: int) -> Array | None:
    if not options.forms:
        return None
    signs = [SIGNS[kind] for kind in tables.draw_kinds(draw, size, options.forms)]
    # A dense form of many coordinates is too skew to be fair, so only the first few are mixed.
    form = np.diag(signs).astype(options.dtype)
    form[:4, :4] = tables.floats(draw_hermitian(draw, signs[:4], options.is_complex))
    return form


def _strained(draw: Draw, options: Options, shape: Shape, strain: str, level: int) -> Problem:
    """Level 0 costs a careless formula all its digits, and level 1 is milder or goes the other way."""
    problem = _ordinary(draw, options, shape, tables.plain)
    rows, power = problem.rows, (4 if options.is_single else 8) - level
    if strain == LARGE_MEAN:
        rows = rows + 10.0**power * np.array([draw(1, 3) for _ in rows.T])
    elif strain == CONDITIONING:
        rows = rows + 10.0**power * tables.plain(draw, len(rows), 1, options.is_complex)
    elif strain == MIXED_UNITS:
        rows = rows * 10.0 ** np.linspace(-power // 2, power // 2, rows.shape[1]).round()
    else:
        rows = rows * 10.0 ** (power if level else -power)
    return replace(problem, rows=rows, strain=strain)


def _tall(draw: Draw, options: Options, shape: Shape) -> Problem:
    """A running sum in float32 stops feeling the rows' differences long before the last of them."""
    problem = _ordinary(draw, options, shape, tables.plain)
    return replace(problem, rows=problem.rows + 1000, strain=TALL, repeats=TALL_ROWS // len(problem.rows))
