"""Terms as formulas.

`printer` takes a term apart into `factors`, recognizes `idioms`, and joins their `symbols` by `layout`.
"""
