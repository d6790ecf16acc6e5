"""Tables for a page that has no script, and that may be printed."""

from collections.abc import Callable, Sequence

import numpy as np

from pcatheory._support.containers import Array
from pcatheory._support.text import Rows, column_blocks, counted, escape, table_html

# In letters: a line on paper, and the widest cell that does not wrap.
LINE, WIDEST = 100, 24
# Rows that are shown at once, and rows or cells that the page holds at all.
OPEN_ROWS, MOST_ROWS, MOST_CELLS = 20, 2000, 40_000


def paged(cells: Callable[[Array], Rows], shape: Sequence[int], rest: str) -> str:
    """`cells` gives a row of headings, and the rows at some places. `rest` says where any others are.

    Columns go on in a new block when a line is full. The rows after the first few are behind a fold.
    """
    count, width = shape
    heading, *body = cells(np.arange(min(count, MOST_ROWS, max(OPEN_ROWS, MOST_CELLS // width))))
    first = len(body) if len(body) <= OPEN_ROWS * 3 // 2 else OPEN_ROWS  # a fold should hide a good many
    parts = [_blocks([heading, *body[:first]])]
    if folded := body[first:]:
        parts.append(fold(f"The next {counted(len(folded), 'row')}", _blocks([heading, *folded])))
    if count > len(body):
        parts.append(f'<p class="aside">These are {len(body):,} of {count:,} rows. {escape(rest)}</p>')
    return "".join(parts)


def fold(title: str, html: str) -> str:
    return f"<details><summary>{escape(title)}</summary>{html}</details>"


def _blocks(rows: Rows) -> str:
    return "".join(map(table_html, column_blocks(rows, LINE, WIDEST)))
