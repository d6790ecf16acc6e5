"""Write an exercise's `check.py`, where none of the comparisons of `exercise.toml` will do.

The file defines a function `check`, with a parameter for each key of the answer that it judges. Each
receives a `Part`. Hand each part to a judge, such as `equal`, or test it yourself with `require`.
"""

from pcatheory.course.judges.chains import derives
from pcatheory.course.judges.eigenpairs import diagonalizes
from pcatheory.course.judges.functions import audited, tables, tried
from pcatheory.course.judges.parts import Part, judging, shown
from pcatheory.course.judges.values import along, chosen, equal, spans
from pcatheory.course.judges.verdicts import Wrong, require

__all__ = [
    "Part",
    "Wrong",
    "along",
    "audited",
    "chosen",
    "derives",
    "diagonalizes",
    "equal",
    "judging",
    "require",
    "shown",
    "spans",
    "tables",
    "tried",
]
