"""Pictures of a frame, which is the result of PCA.

Each function draws on the matplotlib `ax` that it is given, or on a new pyplot figure, and returns the `ax`.
None changes matplotlib's settings. An exact frame is rounded to float64 first.

- `scree` shows how much variance each axis has.
- `scores` shows the samples, `correlation_circle` the columns, and `biplot` both.
- `geometry` shows how the form decides the axes, for data with two columns.
- `modes` and `images` show the axes, for samples that are curves or pictures.

The argument `which` chooses axes by their places in the frame, counting from 0. The pictures number them
from 1, as a printed frame does.
"""

import lazy_loader

# The public names are listed in __init__.pyi, and each is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
