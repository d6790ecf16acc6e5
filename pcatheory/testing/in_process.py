"""`audit`, which runs an implementation in the caller's process. The command uses `isolation` instead."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal

import numpy as np

from pcatheory.testing.auditor import Auditor
from pcatheory.testing.checks.trials import examine
from pcatheory.testing.exported_tests import binding_of
from pcatheory.testing.options import Estimator, FloatType, FormFamily, Options, inspect_subject
from pcatheory.testing.report import Report


def audit(
    implementation: Callable[..., object] | Estimator,
    *,
    forms: FormFamily | None = None,
    ddof: int = 1,
    accuracy: bool = False,
    rtol: float | None = None,
    dtype: FloatType = np.float64,
    shapes: Iterable[tuple[int, int]] | None = None,
    seed: int = 0,
    standardize: bool | Literal["population"] = False,
) -> Report:
    """Check a PCA against exact answers, on tables with ties, deficient rank and other traps.

    The implementation runs in this process. What it prints or warns of is dropped.

    Parameters
    ----------
    implementation
        A function `f(rows)` that returns a frame or the pair (eigenvalues, axes in columns), or an estimator
        in scikit-learn's style: an instance, a class or a pipeline. It may give only the leading axes.
    forms
        Call the function as `f(rows, form)`, with the matrices of forms that are `"definite"`,
        `"indefinite"` or `"any"`, which includes degenerate ones. The default is ordinary PCA.
    ddof
        0 or 1. The covariance of N rows should divide by N − `ddof`.
    accuracy
        Add tables that strain floating point: large means, poor conditioning, mixed units and extreme
        scales. In single precision and without `shapes`, also add a table of 2¹⁹ rows.
    rtol
        The error allowed in an eigenvalue, as a fraction of the largest. Raise it for an iterative solver.
        The default is 1e-9, or 1e-4 in single precision, and less on the tables that `accuracy` adds.
    dtype
        The type of the entries: float64, float32, complex128 or complex64. A complex covariance is as in
        `numpy.cov`.
    shapes
        The sizes to try in place of the usual 16, as pairs (rows, columns). A table may have 2 to 2,000
        rows, and up to 20 columns, or 10 if it is complex.
    seed
        Another seed gives other tables.
    standardize
        True for PCA of the correlation matrix, whose axes are the loadings. `"population"` if the standard
        deviations divide by N whatever `ddof` is, as in `StandardScaler`. It cannot go with `forms`.

    Returns
    -------
    Report
        The findings. It is true if there are none, so a test can say `assert audit(pca)`.

    Raises
    ------
    PCAError
        If an option is out of range, or the implementation cannot be called in the way that they ask for.

    Examples
    --------
    >>> import numpy as np
    >>> def pca(rows):
    ...     _, singular, axes = np.linalg.svd(rows - rows.mean(axis=0), full_matrices=False)
    ...     return singular**2 / len(rows), axes.T
    >>> audit(pca, shapes=[(5, 3)]).findings[0].cause
    'It divides by N, not by N − 1. To audit that, pass ddof=0.'
    >>> audit(pca, shapes=[(5, 3)], ddof=0).passed
    True
    """
    options = Options(forms, ddof, accuracy, rtol, dtype, shapes, seed, standardize)
    subject = inspect_subject(implementation, options)
    binding = binding_of(implementation)
    return Auditor(partial(examine, implementation), options, subject, binding).report()
