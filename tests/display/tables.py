"""A small table for the pages, and the same with names that try to be markup."""

ROWS = [[0, 1], [2, 2], [3, 5], [7, 4], [1, -1]]
MARKUP = "</script><img src=x onerror=alert(1)>"
HOSTILE = f"id,{MARKUP},$a_$ {{{{7*7}}}}\n" + "".join(
    f"<b>{k % 2}</b>,{x},{y}\n" for k, (x, y) in enumerate(ROWS)
)
