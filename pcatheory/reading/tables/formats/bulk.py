"""The rest of a long file, read by pandas a block at a time. Whatever is unusual goes back to `body`."""

import io
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from itertools import chain
from typing import Any, TextIO

import numpy as np

from pcatheory._support.threads import thread_pool
from pcatheory.reading.tables.body import Body, check_exact_size
from pcatheory.reading.tables.formats.lines import COMMENT, MAX_CELL, read_block, split_rows
from pcatheory.reading.tables.structure.plan import Plan

BLOCK = 2**21
MAX_THREADS = 4

_COMMENTS = re.compile(f"\n(?:{COMMENT.pattern})", re.MULTILINE)
# An exponent so low that pandas may have rounded the number to 0.
_TINY = re.compile(r"-(?<=[eE]-)\d{3}")
# Each entry costs pandas time in every column of every block. Rarer marks are left to `body`.
_USUAL_GAPS = ["", "NA", "NaN", "nan"]


def read_rest(text: TextIO, delimiter: str, line: int, body: Body) -> None:
    # pandas has a cost for each column of each block, so wide tables get long blocks.
    size = BLOCK * min(1 + body.plan.outline.width // 250, 16)
    first = read_block(text, size)
    if not first:  # a short file needs no pandas, which is slow to load
        return
    blocks = chain([first], iter(lambda: read_block(text, size), ""))
    parsed = ((block, None) for block in blocks) if body.exact else _with_frames(blocks, delimiter, body.plan)
    for block, frame in parsed:
        if body.exact:
            check_exact_size(body.values.size + block.strip().count("\n") * len(body.plan.chosen))
        if frame is not None and not body.notes and _add_frame(frame, block, delimiter, line, body):
            line += len(frame)
        else:
            body.add_rows(split_rows(block, delimiter, line))
            line += block.count("\n")


def _with_frames(blocks: Iterable[str], delimiter: str, plan: Plan) -> Iterator[tuple[str, Any]]:
    """Each block with its data frame, in order. Only a few are held at a time."""
    waiting: deque[tuple[str, Future[Any]]] = deque()
    threads = min(os.cpu_count() or 1, MAX_THREADS)
    # Older versions of pandas take the interpreter's lock for each number, and threads would queue for it.
    # Asking loads pandas before any thread runs. Ctrl-C in an import that threads share can crash Python.
    ahead = threads if _rounds_correctly() else 0
    with thread_pool(threads) as pool:
        for block in blocks:
            waiting.append((block, pool.submit(_frame, block, delimiter, plan)))
            if len(waiting) > ahead:
                oldest, frame = waiting.popleft()
                yield oldest, frame.result()
        yield from ((block, frame.result()) for block, frame in waiting)


def _rounds_correctly() -> bool:
    """Before 3.1, pandas gives the nearest float only if asked to."""
    import pandas as pd

    return tuple(int(part) for part in pd.__version__.split(".")[:2]) >= (3, 1)


def _frame(block: str, delimiter: str, plan: Plan) -> Any:
    """One row for each line of the block, or `None` if pandas might read it otherwise than `body`."""
    import pandas as pd

    if "\0" in block or (("#" in block or ":" in block) and _COMMENTS.search("\n" + block)):
        return None
    rounding: dict[str, Any] = {} if _rounds_correctly() else {"float_precision": "round_trip"}
    labels: dict[int, type] = {} if plan.label is None else {plan.label: object}
    try:
        frame = pd.read_csv(
            io.BytesIO(block.encode()),
            sep=r"\s+" if delimiter == " " else delimiter,
            decimal=plan.mark,
            header=None,
            dtype=labels or None,  # pandas is twice as fast on numbers if it is left to find them
            na_values={at: [""] if at in labels else _USUAL_GAPS for at in range(plan.outline.width)},
            keep_default_na=False,
            skipinitialspace=" " in block,
            skip_blank_lines=False,
            low_memory=False,
            engine="c",
            **rounding,
        )
    except ValueError:
        return None
    spans_lines = '"' in block and len(frame) != _count_lines(block)
    if spans_lines or frame.shape[1] != plan.outline.width:
        return None
    return frame if all(kind.kind in "fiu" for kind in frame.dtypes[plan.chosen]) else None


def _count_lines(block: str) -> int:
    ends = block.count("\n")
    return ends if block.endswith("\n") else ends + 1


def _add_frame(frame: Any, block: str, delimiter: str, line: int, body: Body) -> bool:
    """Add the samples, unless a label is too long or a number may have been rounded to 0."""
    plan = body.plan
    values = frame[plan.chosen].to_numpy(float)
    labels = np.array([]) if plan.label is None else frame[plan.label].to_numpy(dtype=object, na_value="")
    if max(map(len, labels), default=0) > MAX_CELL or (not values.all() and _TINY.search(block)):
        return False
    complete = np.isfinite(values).all(axis=1)
    # pandas pads a short row, so a gap in the last column needs a second look too.
    unusual = ~complete | frame[plan.outline.least - 1].isna().to_numpy()
    for position in plan.empty:
        unusual |= frame[position].notna().to_numpy()
    if unusual.any():
        lines = block.split("\n")
        waiting = complete.cumsum().tolist()
        for at in np.flatnonzero(unusual).tolist():
            for row in split_rows(lines[at], delimiter, line + at):
                body.sample(row, waiting[at])
        if body.notes and complete[body.notes[0].line - line :].any():
            body.refuse_notes()
        values = values[complete]
        if plan.label is not None:
            labels = labels[complete]
    body.append(values, labels.tolist())
    return True
