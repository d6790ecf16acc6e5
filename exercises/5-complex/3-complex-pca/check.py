import numpy as np

from pcatheory import numeric
from pcatheory.course.judges import Part, Wrong, audited, diagonalizes, tables, tried


def check(answer: Part) -> None:
    inputs = [(rows, form_for(rows)) for rows in tables(complex_entries=True, each=1)]
    tried(answer, [(rows.real + 0j, form.real + 0j) for rows, form in inputs], judge)
    try:
        tried(answer, inputs, judge)
    except Wrong as wrong:
        raise Wrong(f"It is right for real rows and forms, so look at each conjugate. {wrong}") from None
    audited(answer, forms="definite", dtype=complex, shapes=[(2, 1), (3, 2), (5, 3), (2, 3)])


def form_for(rows: np.ndarray) -> np.ndarray:
    """The lesson's [[2, i], [−i, 2]], in any size."""
    size = rows.shape[1]
    return np.asarray(2 * np.eye(size) + 1j * (np.eye(size, k=1) - np.eye(size, k=-1)))


def judge(result: Part, rows: np.ndarray, form: np.ndarray) -> None:
    S, values = np.atleast_2d(np.cov(rows.T)), numeric.pca(rows, form).eigenvalues
    mistakes = {
        "one of S and G is conjugated. With samples as rows, YᴴY puts the bar on the wrong factor.": (
            numeric.pca(rows.conj(), form).eigenvalues
        ),
        "you divided by N, not by N − 1.": numeric.pca(rows, form, ddof=0).eigenvalues,
        "the mean was not subtracted.": numeric.pca(rows, form, center=False).eigenvalues,
        "the form is not used.": numeric.pca(rows).eigenvalues,
        "they are in increasing order, as `eigh` gives them.": values[::-1],
    }
    try:
        diagonalizes(result, S, form, values, mistakes)
    except Wrong as wrong:
        try:
            diagonalizes(result, S.conj(), form.conj(), values)
        except Wrong:
            raise wrong from None
        raise Wrong("The eigenvalues are right, but these are the conjugates of the axes.") from None
