"""Principal component analysis on one screen.

This is the specification. It is slow, and it trusts `==`, so it needs exact numbers. Users never run it:
`algorithm.py` takes the same steps faster, and `tests/theory/test_textbook.py` holds both layers to it.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from pcatheory._support.errors import NoEigenbasisError
from pcatheory.core.tensors import KINDS, Covariance, Form, Kind, Operator, Vector

# A way to find each eigenvalue of an operator, with any basis of its eigenspace.
Eigenspaces = Callable[[Operator], Mapping[Any, Sequence[Vector]]]


class Axis(NamedTuple):
    eigenvalue: Any
    kind: Kind
    vector: Vector


def principal_axes(covariance: Covariance, form: Form, eigenspaces: Eigenspaces) -> list[Axis]:
    """An eigenbasis of the covariance operator C = SG that is orthogonal for the form G.

    Where several axes share an eigenvalue, and in the kernel of G, other choices are as good.

    >>> from sympy import Matrix
    >>> def eigenspaces(C):
    ...     return {value: [*map(Vector, basis)] for value, _, basis in C.matrix.eigenvects()}
    >>> S, G = Covariance(Matrix([[59, 45], [45, 43]]) / 16), Form(Matrix([[1, 0], [0, -1]]))
    >>> principal_axes(S, G, eigenspaces)
    [Axis(eigenvalue=2, kind='space', vector=Vector([5/4, 3/4])),
     Axis(eigenvalue=-1, kind='time', vector=Vector([3/4, 5/4]))]
    """
    # 1. Take a covariance and a form. S says how the data spread, and G(u, v) = ⟨u, v⟩ measures vectors.
    S, G = covariance, form

    # 2. Lower an index. S alone has no eigenvalues, but C does. It sends v to E[x ⟨x, v⟩].
    C = Operator(S.matrix @ G.matrix)

    # 3. Find the eigenspaces. C is self-adjoint for G, so they are orthogonal to one another.
    spectrum = eigenspaces(C)

    # 4. Test the light cone. The eigenspaces fill V unless the data's span touches it.
    if sum(map(len, spectrum.values())) < C.dimension:
        raise NoEigenbasisError("the data's span touches the light cone, so there are no principal axes.")

    # 5. Orthogonalize. This is Gram–Schmidt within each eigenspace, and ⟨v, v⟩ gives each axis its kind.
    axes = []
    for eigenvalue, rest in spectrum.items():
        while rest:
            v, *rest = rest
            for w in rest:
                if G(v, v) == 0:  # mixing in a w with ⟨w, v⟩ ≠ 0 moves v off the light cone
                    v += w * G(w, v) * (1 if G(w, w) >= 0 else -1)
            if G(v, v) == 0:  # there was no such w, so v is orthogonal to everything
                axes.append(Axis(eigenvalue, "kernel", v))
            else:
                rest = [w - v * G(v, w) / G(v, v) for w in rest]
                length = abs(G(v, v)) ** Fraction(1, 2)
                axes.append(Axis(eigenvalue, "space" if G(v, v) > 0 else "time", v / length))

    # 6. Order the axes and fix their signs. The entry of largest |Gᵢᵢ||vᵢ|² becomes real and positive.
    axes.sort(key=lambda axis: (KINDS.index(axis.kind), -axis.eigenvalue))
    for k, (eigenvalue, kind, v) in enumerate(axes):
        sizes = [abs(G.matrix[i, i]) * abs(entry) ** 2 for i, entry in enumerate(v.matrix)]
        if not any(sizes):
            sizes = [abs(entry) for entry in v.matrix]
        lead = v.matrix[sizes.index(max(sizes))]
        axes[k] = Axis(eigenvalue, kind, v * lead.conjugate() / abs(lead))
    return axes
