"""The rest of a long file, read by pandas a block at a time. Whatever is unusual goes back to `body`."""

import io
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, TextIO

import numpy as np

from pcatheory._support.threads import thread_pool
from pcatheory.reading.quotes import all_clean
from pcatheory.reading.tables.body import Body, check_exact_size
from pcatheory.reading.tables.formats.lines import COMMENT, MAX_CELL, read_block, split_rows

BLOCK = 2**22
MAX_THREADS = 4

_COMMENTS = re.compile(f"\n(?:{COMMENT.pattern})", re.MULTILINE)
# An exponent so low that pandas may have rounded the number to 0.
_TINY = re.compile(r"-(?<=[eE]-)\d{3}")
# Each entry costs pandas time in every column of every block. Rarer marks are left to `body`.
_USUAL_GAPS = ["", "NA", "NaN", "nan"]


def read_rest(text: TextIO, delimiter: str, line: int, body: Body) -> None:
    # pandas has a cost for each column of each block, so wide tables get long blocks.
    size = BLOCK * min(1 + body.plan.outline.width // 500, 8)
    first = read_block(text, size)
    if not first:  # a short file needs no pandas, which is slow to load
        return
    with suppress(OSError, MemoryError):  # a file's size shows about how many lines it has
        count = int(os.fstat(text.fileno()).st_size * 1.02 * first.count("\n") / len(first))
        body.reserve(0 if body.options.exact else count)
    blocks = chain([first], iter(lambda: read_block(text, size), ""))
    for block, future in _in_parallel(blocks, delimiter, body):
        if (parsed := future.result()) is None or body.options.exact:
            check_exact_size((body.count + block.strip().count("\n")) * len(body.plan.chosen), body.options)
            body.add_rows(split_rows(block, delimiter, line))
            line += block.count("\n")
            continue
        values, texts, unusual = parsed
        lines = block.split("\n") if unusual else []
        for before, at in zip([-1, *unusual], [*unusual, len(values)], strict=True):
            if at > before + 1:
                body.append(values[before + 1 : at], [column[before + 1 : at] for column in texts])
            if at < len(values):
                body.add_rows(split_rows(lines[at], delimiter, line + at))
        line += len(values)


def _in_parallel(blocks: Iterable[str], delimiter: str, body: Body) -> Iterator[tuple[str, Any]]:
    """Each block with the future of `_parse`, in order. Only a few are held at a time."""
    import pandas as pd  # before any thread runs: Ctrl-C in an import that threads share can crash Python

    waiting: deque[Any] = deque()
    threads = min(os.cpu_count() or 1, MAX_THREADS)
    # Before 3.1, pandas gives the nearest float only if asked to, and then makes threads queue for each one.
    is_old = [int(part) for part in pd.__version__.split(".")[:2]] < [3, 1]
    rounding = {"float_precision": "round_trip"} if is_old else {}
    with thread_pool(threads) as pool:
        for block in blocks:
            waiting.append((block, pool.submit(_parse, block, delimiter, body, **rounding)))
            if is_old or len(waiting) > threads:
                yield waiting.popleft()
        yield from waiting


def _parse(block: str, delimiter: str, body: Body, **rounding: Any) -> Any:
    """The numbers and texts of each line, and the lines that need a second look.

    It is `None` if pandas might read the block otherwise than `body` does.
    """
    import pandas as pd

    plan = body.plan
    if "\0" in block or (("#" in block or ":" in block) and _COMMENTS.search("\n" + block)):
        return None
    try:
        frame = pd.read_csv(
            io.BytesIO(block.encode()),
            sep=r"\s+" if delimiter == " " else delimiter,
            decimal=plan.mark,
            header=None,
            dtype=dict.fromkeys(body.texts, object) or None,  # it is twice as fast on numbers that it finds
            na_values={at: [] if at in body.texts else _USUAL_GAPS for at in range(plan.outline.width)},
            keep_default_na=False,
            skipinitialspace=" " in block,
            skip_blank_lines=False,
            low_memory=False,
            engine="c",
            **rounding,
        )
    except ValueError:
        return None
    spans_lines = '"' in block and len(frame) != block.removesuffix("\n").count("\n") + 1
    columns = [column.to_numpy() for _, column in frame.items()]
    numeric = {position for position, column in enumerate(columns) if column.dtype.kind in "fiu"}
    if spans_lines or len(columns) != plan.outline.width or not numeric.issuperset(plan.chosen):
        return None
    values = np.array([columns[at] for at in plan.chosen], float).T
    texts = [frame[at].to_numpy(na_value="").tolist() for at in body.texts]
    too_long = any(max(map(len, cells)) > MAX_CELL for cells in texts)
    may_be_tiny = not values.all() and any(e in block and f"{e}-" in block for e in "eE")
    if too_long or (may_be_tiny and _TINY.search(block)):
        return None
    # pandas pads a short row, so a gap in the last column needs a second look too.
    last = columns[plan.outline.least - 1]
    unusual = ~np.isfinite(values).all(axis=1) | pd.isna(last) | (last == "")
    for position in plan.empty:
        unusual |= pd.notna(columns[position])
    return values, [*map(all_clean, texts)], np.flatnonzero(unusual).tolist()
