"""Classical scaling and kernel PCA. Each point is a basis vector, and the input is only the form."""

from __future__ import annotations  # so that `help` shows the short names of the types

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from pcatheory._support.arguments import ArrayLike
from pcatheory._support.containers import Array, first_true
from pcatheory._support.entries import Entries
from pcatheory._support.errors import PCAError
from pcatheory._support.layout import bracketed
from pcatheory._support.summary import Summarized, Summary
from pcatheory._support.text import counted
from pcatheory.core.frame import Frame
from pcatheory.core.inputs.hermitian import read_hermitian, read_real
from pcatheory.core.layer import Layer
from pcatheory.core.linear import hermitian_part
from pcatheory.core.tensors import Form, Signature
from pcatheory.numeric.layer import FLOATS
from pcatheory.numeric.tolerances import LARGEST_ROOT
from pcatheory.relatives.layers import layer_of, module, plain, read_numbers

# An entry of HKH is a sum of four terms, and the entries of K were themselves computed.
ROUNDINGS = 8


@dataclass(frozen=True, eq=False, repr=False)
class Embedding(Summarized):
    """The answer of `mds` and `kernel_pca`: points, and a form under which they reproduce the input.

    Attributes
    ----------
    frame
        The axes of the pair (S, G) whose eigenvalues are not 0. In its space, point i is the ith unit vector.

    Examples
    --------
    Three towns are each 1 from a crossing, and 2 from one another by road. No Euclidean picture shows that.

    >>> from pcatheory import relatives
    >>> relatives.mds([[0, 1, 1, 1], [1, 0, 2, 2], [1, 2, 0, 2], [1, 2, 2, 0]], exact=True)
    Embedding of 4 points, in 2 space and 1 time dimensions
    Space eigenvalues: (2, 2)
    Time eigenvalues, the largest first: (-1/4)
    A time axis subtracts from squared distances, so no Euclidean picture is exact.
    ...
    """

    frame: Frame

    @property
    def eigenvalues(self) -> Any:
        """Those of the double-centered matrix that are not 0, in decreasing order. Time axes have λ < 0."""
        return self.frame.eigenvalues

    @property
    def signature(self) -> Signature:
        """Of the double-centered matrix. Centering puts at least one direction in its kernel."""
        space, time = map(self.frame.kinds.count, ("space", "time"))
        return Signature(space, time, sum(self.frame.signature) - space - time)

    @cached_property
    def coordinates(self) -> Any:
        """One row a point, and one column for each eigenvalue. Their mean is 0."""
        # A unit vector's scores are a column of the coaxes. The mean lies in the kernel, and adds nothing.
        return self.frame._read_only(self.frame._coaxes.T)

    @cached_property
    def form(self) -> Form:
        """diag(1, …, 1, −1, …, −1). Under it the coordinates reproduce the distances, or HKH."""
        return Form.diagonal(self.frame._solution.signs[self.frame._kept])

    def _summary(self) -> Summary:
        space, time, _ = self.signature
        dimensions = f"{space} space and {time} time dimensions" if time else counted(space, "dimension")
        frame, write = self.frame, self.frame._layer.text
        values = frame._convert(frame._solution.eigenvalues[frame._kept])
        remarks = [f"Space eigenvalues: {bracketed(values[:space], write)}"]
        if time:
            remarks += [
                f"Time eigenvalues, the largest first: {bracketed(values[space:][::-1], write)}",
                "A time axis subtracts from squared distances, so no Euclidean picture is exact.",
                "Where its eigenvalue is tiny beside the others, errors in the input may be the only cause.",
            ]
        return Summary(f"Embedding of {counted(sum(self.signature), 'point')}, in {dimensions}", [], remarks)


def mds(distances: ArrayLike, *, exact: bool = False) -> Embedding:
    """Classical multidimensional scaling: points that have the given distances.

    It is PCA of the pair S = H and G = −½HΔH, where Δ has the squared distances and H = I − 11ᵀ/N is the
    centering matrix. If the distances are those of points in a Euclidean space, G is semidefinite. If not, G
    has negative eigenvalues, and the points need time axes.

    Parameters
    ----------
    distances
        A symmetric matrix of distances, not squared, with 0 on its diagonal.
    exact
        Whether to use the exact layer.

    Returns
    -------
    Embedding
        The `eigenvalues` and the `signature` of G, the points' `coordinates`, and the `form` of ±1s under
        which those have the given distances.

    Examples
    --------
    >>> line = mds([[0, 1, 3], [1, 0, 2], [3, 2, 0]], exact=True)
    >>> line.eigenvalues, line.coordinates.T.tolist()
    ((14/3,), [[-4/3, -1/3, 5/3]])
    """
    layer = layer_of(exact)
    given = _read_square(distances, "the matrix of distances", layer)
    signs = layer.signs(read_real(given, layer).ravel()).reshape(given.values.shape)
    if index := first_true(signs < 0):
        raise PCAError(f"{given.place(index)} is negative, and no distance is.")
    if index := first_true(np.diag(signs.diagonal() != 0)):
        raise PCAError(
            f"{given.place(index)} is {given.values[index]!s}, but a point is at the distance 0 from itself. "
            "If it is only rounding, set the diagonal to 0. If these are similarities, use kernel_pca."
        )
    entries = plain(layer.real(read_hermitian(given, layer)), layer)
    if not exact and entries.any() and not 1 / LARGEST_ROOT < entries.max() < LARGEST_ROOT / len(entries):
        raise PCAError("the squares of these distances are past the range of float64. Rescale them.")
    return _embed(-(entries**2) / 2, given, exact)


def kernel_pca(gram: ArrayLike, *, exact: bool = False) -> Embedding:
    """Kernel PCA: points that have the given inner products, once they are centered.

    It is PCA of the pair S = H and G = HKH, where K is the Gram matrix and H = I − 11ᵀ/N is the centering
    matrix. For K = XXᵀ, the coordinates are the scores of ordinary PCA of X, and the eigenvalues are N − 1
    times its variances. A kernel that is not positive semidefinite may give time axes.

    Parameters
    ----------
    gram
        The symmetric, or Hermitian, matrix of the kernel's values k(xᵢ, xⱼ). It need not be centered.
    exact
        Whether to use the exact layer.

    Returns
    -------
    Embedding
        The `eigenvalues` and the `signature` of G, the points' `coordinates`, and the `form` of ±1s under
        which their inner products are the entries of G.

    Examples
    --------
    >>> kernel_pca([[0, 0, 0], [0, 1, 3], [0, 3, 9]], exact=True).coordinates.T.tolist()
    [[-4/3, -1/3, 5/3]]
    """
    layer = layer_of(exact)
    given = _read_square(gram, "the Gram matrix", layer)
    return _embed(plain(read_hermitian(given, layer), layer), given, exact)


def _read_square(matrix: Any, name: str, layer: Layer) -> Entries:
    given = Entries.of(matrix, name, decimals=layer.reads_decimals)
    if given.values.shape != given.values.shape[:1] * 2:
        advice = " scipy's squareform makes one from what pdist gives." if given.values.ndim == 1 else ""
        raise PCAError(
            f"{name} must be square, with a row and a column for each point, not of shape "
            f"{given.values.shape}.{advice}"
        )
    return read_numbers(given, name, layer)


def _embed(gram: Array, given: Entries, exact: bool) -> Embedding:
    count = len(gram)
    form = Entries(_double_centered(gram), "the double-centered matrix")
    if not exact:
        # Centering cancels digits. What rounding leaves must not pass for more axes, least of all time axes.
        error = ROUNDINGS * FLOATS.epsilon_of(given) * abs(gram).max()
        form = replace(form, values=hermitian_part(form.values, FLOATS), error=error)
    # The unit vectors have the sum of squares H, which this ddof leaves undivided.
    frame = module(exact).pca(np.eye(count, dtype=int), Form(form), ddof=count - 1)
    return Embedding(frame._varying)


def _double_centered(matrix: Array) -> Array:
    """HKH."""
    centered = matrix - matrix.sum(axis=1, keepdims=True) / len(matrix)
    return np.asarray(centered - centered.sum(axis=0) / len(matrix))
