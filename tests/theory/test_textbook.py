"""Both layers give what the specification in `core/textbook.py` gives."""

import inspect
import re
from pathlib import Path

import numpy as np
import pytest
import sympy
from hypothesis import example, given
from hypothesis import strategies as st

from pcatheory import Covariance, Form, NoEigenbasisError, Vector, exact, numeric
from pcatheory.core import algorithm, textbook
from tests.support.layers import assert_close, given_to, rounded
from tests.support.planted import SIGNS, floats, matrices, problems

pytestmark = pytest.mark.filterwarnings("ignore:an axis lies so near")


def eigenspaces(C):
    """By sympy alone, so that nothing is shared with the layers."""
    found, matrix = {}, C.matrix.expand()
    for value in sympy.roots(matrix.charpoly(simplify=sympy.expand)):
        shifted = (matrix - value * sympy.eye(C.dimension)).to_DM(extension=True).to_field()
        rows = shifted.nullspace().to_Matrix().expand()
        found[value] = [Vector(rows[k, :].T) for k in range(rows.rows)]
    return found


def assert_layers_follow_the_textbook(S, G):
    try:
        axes = textbook.principal_axes(Covariance(S), Form(G), eigenspaces)
    except NoEigenbasisError:
        for layer in (exact, numeric):
            with pytest.raises(NoEigenbasisError):
                layer.pca(Covariance(given_to(layer, S)), given_to(layer, G))
        return None
    values, kinds, vectors = zip(*axes, strict=True)
    form, signs = Form(G), np.diag([SIGNS[kind] for kind in kinds])
    assert_close([[form(u, v) for v in vectors] for u in vectors], signs)
    V = np.hstack([floats(vector.matrix) for vector in vectors])
    dual = np.linalg.inv(V / np.where(np.array(kinds) == "kernel", abs(V).max(axis=0), 1))
    for layer in (exact, numeric):
        frame = rounded(layer.pca(Covariance(given_to(layer, S)), given_to(layer, G)))
        assert frame.kinds == kinds
        assert_close(frame.eigenvalues, values)
        assert_close(frame.axes.conj().T @ floats(G) @ frame.axes, signs, 1e-7)
        # In the textbook's basis, an axis that is alone with its eigenvalue is a unit vector, sign and all.
        # Others may mix, but only within their eigenspace, and a kernel axis only within the kernel.
        found = dual @ frame.axes
        for j, (value, kind, _) in enumerate(axes):
            same = np.array([v == value and (kind != "kernel" or k == kind) for v, k, _ in axes])
            assert_close(found[~same, j], np.zeros(np.count_nonzero(~same)), 1e-7)
            if same.sum() == 1 and kind != "kernel":
                assert_close(found[j, j], 1, 1e-7)
    return axes


@given(problems(units=False))
def test_on_planted_problems(problem):
    axes = assert_layers_follow_the_textbook(problem.covariance, problem.form)
    assert [axis.eigenvalue for axis in axes] == problem.eigenvalues
    assert tuple(axis.kind for axis in axes) == problem.kinds


@given(problems(light=True, units=False))
def test_on_spans_that_touch_the_light_cone(problem):
    assert assert_layers_follow_the_textbook(problem.covariance, problem.form) is None


@given(matrices(2, 2), matrices(2, 2))
@example(sympy.Matrix([[1, 1], [1, 0]]), sympy.Matrix([[0, 1], [0, 0]]))
def test_on_free_problems_whose_eigenvalues_are_irrational(factor, half):
    assert_layers_follow_the_textbook(factor * factor.T, half + half.T)


@given(st.sampled_from([1, -1, sympy.I]), st.sampled_from([0, 1, -2]))
def test_an_eigenspace_may_begin_with_a_light_like_vector(coupling, corner):
    G = sympy.Matrix([[0, coupling, 0], [sympy.conjugate(coupling), corner, 0], [0, 0, 0]])
    axes = assert_layers_follow_the_textbook(sympy.zeros(3), G)
    assert [axis.kind for axis in axes] == ["space", "time", "kernel"]


def test_solve_and_the_manual_take_the_same_steps_under_the_same_names():
    def steps(text):
        return re.findall(r"^(?: *#)? ?(\d\. )\**([^.]+)\.", text, flags=re.MULTILINE)

    names = steps(inspect.getsource(textbook.principal_axes))
    concepts = Path(__file__).parents[2] / "docs/concepts.md"
    assert len(names) == 6
    assert steps(inspect.getsource(algorithm.solve)) == steps(concepts.read_text("utf-8")) == names


def test_the_architecture_page_opens_with_the_function_itself():
    page = (Path(__file__).parents[2] / "docs/architecture.md").read_text("utf-8")
    body = inspect.getsource(textbook.principal_axes).split('"""')[-1]
    assert page.split("```")[1].split('"""')[-1] == body
