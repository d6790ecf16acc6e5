import sympy

from pcatheory.course.judges import Part, require, shown

S, LAST = sympy.Matrix([[5, 2], [2, 2]]), sympy.Matrix([-1, 2])


def lead(basis: sympy.Matrix) -> sympy.Expr | None:
    """How far w's eigenvalue is above the other, in this basis. None if w is no eigenvector there."""
    covariance, w = basis.inv() * S * basis.inv().T, basis.inv() * LAST
    if not w.row_join(covariance * w).det().equals(0):
        return None
    return sympy.radsimp(2 * w.dot(covariance * w) / w.dot(w) - covariance.trace()).expand()


def check(answer: Part) -> str:
    basis = answer.exact(2, 2)
    require(basis.det().expand() != 0, "B is not invertible, so its columns are no basis.")
    gap = lead(basis)
    if gap is None or gap <= 0:
        for other, cause in (basis.T, "the basis is in the rows of B."), (basis.inv(), "this is B⁻¹, not B."):
            require(not (lead(other) or 0) > 0, f"w does not come first. Likely cause: {cause}")
    inverse = basis.inv()
    found = (
        f"In your basis the covariance is {shown(inverse * S * inverse.T)} and w is {shown(inverse * LAST)}."
    )
    require(gap is not None, f"{found} So w is not an eigenvector.")
    require(gap != 0, f"{found} The eigenvalues tie, so there is no first axis.")
    require(
        (gap or 0) > 0, f"{found} So w is an axis, but still the last. Look at the basis vectors' lengths."
    )
    return f"{found} Which direction varies most is not a fact about S alone."
