"""How each row's squared length splits among the axes."""

from __future__ import annotations  # so that `help` shows the short names of the types

from functools import partial
from typing import Any

from pcatheory._support.arguments import ArrayLike
from pcatheory._support.errors import PCAError
from pcatheory.core.frame import Frame, require_frame
from pcatheory.numeric.frame import NumericFrame


def cos2(frame: Frame, points: ArrayLike) -> Any:
    """How well each axis represents each row: the squared cosine of the angle between them.

    It is |score|² over the row's squared distance from the mean. Over all the axes it sums to 1, so over the
    kept ones it says how much of the row their picture shows. A row exactly at the mean has no angle, and
    gets 0. So does a kernel axis.

    Parameters
    ----------
    frame
        The result of `pca`, or the part of it that was kept.
    points
        A table with one point a row, or a single point. They need not be those that the frame was made from.

    Returns
    -------
    array or matrix
        One row a point, and one column an axis.

    Raises
    ------
    PCAError
        If the form has both space and time, since it then measures no angles.

    Examples
    --------
    >>> from pcatheory import Covariance, exact
    >>> cos2(exact.pca(Covariance([[2, 0], [0, 1]])), [3, 4])
    (9/25, 16/25)
    """
    require_frame(frame)
    if frame._solution.form.is_indefinite:
        raise PCAError(
            f"the form has signature {tuple(frame.signature)}, so a row's squared length can be 0 or "
            "negative, and there is no angle between it and an axis. Compare the rows' `scores` instead."
        )
    if isinstance(frame, NumericFrame):
        return frame._by_blocks(partial(_cos2, frame), points, frame._solution.columns)
    return _cos2(frame, points)


def _cos2(frame: Frame, points: Any) -> Any:
    layer, (displacements, shape) = frame._layer, frame._displacements(points)
    scores = displacements @ frame._coaxes.T
    squares = layer.real(layer.conjugate(scores) * scores)
    squares[:, frame._solution.signs[frame._kept] == 0] = layer.zeros(1)
    lengths = frame._squared_lengths(displacements)
    lengths[layer.negligible(lengths, 0)] += 1
    return layer.show((squares * (1 / lengths)[:, None]).reshape(*shape, len(frame._kept)))
