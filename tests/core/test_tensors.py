import copy
import pickle
from fractions import Fraction
from inspect import signature

import numpy as np
import pytest
import sympy

from pcatheory import Covariance, Covector, Form, Operator, PCAError, Vector, exact, numeric
from tests.support.layers import assert_close

S, G = Covariance([[2, 1], [1, 1]]), Form.minkowski(1)
TENSORS = [Vector([1, 2]), Covector([1, 2]), S, G, Form([[0, 1], [1, 0]]), Operator([[1, 2], [3, 4]])]


def test_each_tensor_says_where_it_lives():
    assert [t.space for t in TENSORS] == ["V", "V*", "V ⊗ V", "V* ⊗ V*", "V* ⊗ V*", "V ⊗ V*"]


@pytest.mark.parametrize("tensor", TENSORS, ids=repr)
def test_a_tensor_is_an_immutable_value(tensor):
    with pytest.raises(AttributeError, match="immutable"):
        tensor.matrix = None
    for same in (eval(repr(tensor)), pickle.loads(pickle.dumps(tensor)), copy.deepcopy(tensor)):
        assert same == tensor
        assert hash(same) == hash(tensor)
        with pytest.raises(ValueError, match="read-only"):
            same.matrix[0] = 7
    assert [other == tensor for other in TENSORS].count(True) == 1


def test_entries_are_copied_and_kept_as_given():
    source = np.eye(2, dtype=np.float32)
    form = Form(source)
    source[0, 0] = 9
    assert (form.matrix.dtype, form.matrix[0, 0]) == (np.float32, 1)
    assert Vector([Fraction(1, 3), 2**70, 0.5]).matrix.tolist() == [Fraction(1, 3), 2**70, 0.5]
    assert Form(sympy.eye(2)).matrix == sympy.ImmutableMatrix(sympy.eye(2))
    assert Form.diagonal([1, -1]) == Form([[1, 0], [0, -1]]) == G
    assert Covariance([[1]], [2]) != Covariance([[1]])


def test_tensors_combine_with_the_first_argument_conjugated():
    u, v = Vector([1j, 2]), Vector([1, 1j])
    assert Form([[1, 0], [0, 1]])(u, v) == 1j
    assert Covector([1j, 2])(v) == 3j
    assert Operator([[0, 1], [1, 0]]) @ u == Vector([2, 1j])
    assert Operator([[1, 1], [0, 1]]) @ Operator([[1, 0], [1, 1]]) == Operator([[2, 1], [1, 1]])
    z = Vector(sympy.Matrix([1 + sympy.I]))
    assert Form([[1]])(z, z) == 2


def test_integers_do_not_wrap_around():
    big = Vector(np.array([2**40], np.int64))
    assert Form(np.array([[100]], np.int8))(big, big) == 100 * 2**80


@pytest.mark.parametrize(
    ("combine", "reason"),
    [
        (lambda: G(Covector([1, 2]), Vector([1, 2])), "takes a Vector .* not a Covector"),
        (lambda: Covector([1, 2])([1, 2]), "not a bare list"),
        (lambda: S(Vector([1, 2]), Vector([1, 2])), "takes a Covector"),
        (lambda: Operator(np.eye(2)) @ Covector([1, 2]), "pairs only with one in V"),
        (lambda: S @ G, r"lower_index\(S, G\)"),
        (lambda: S @ Vector([1, 2]), "not a map from V to V"),
        (lambda: np.eye(2) @ Vector([1, 2]), "unsupported|does not support"),
        (lambda: Form(S), "indices differ"),
    ],
)
def test_mismatched_indices_are_a_type_error_that_says_why(combine, reason):
    with pytest.raises(TypeError, match=reason):
        combine()


def test_an_index_cannot_be_moved_the_wrong_way(layer):
    with pytest.raises(TypeError, match=r"lower_index\(S, G\).*start from V\*"):
        layer.raise_index(S, G)
    with pytest.raises(TypeError, match="no lower index"):
        layer.raise_index(Vector([1, 2]), G)
    with pytest.raises(TypeError, match="no upper index"):
        layer.lower_index(G, G)
    with pytest.raises(TypeError, match="does not say which indices"):
        layer.lower_index([[1, 0], [0, 1]], G)
    with pytest.raises(TypeError, match="table or a Covariance"):
        layer.pca(G)
    with pytest.raises(TypeError, match="indices differ"):
        layer.pca(S, S)


@pytest.mark.parametrize(
    ("build", "reason"),
    [
        (lambda: Form([[1, 2, 3], [4, 5, 6]]), "square"),
        (lambda: Operator([1, 2]), "square"),
        (lambda: Vector([[1, 2], [3, 4]]), "one list"),
        (lambda: Covariance([[1]], [1, 2]), "mean has 2 entries"),
        (lambda: G(Vector([1]), Vector([1])), "size 1, but there are 2"),
        (lambda: Form.minkowski(-1), "count coordinates"),
        (lambda: Form.minkowski(1, c=0), "positive"),
        (lambda: Form.minkowski(1, c="3"), "text"),
    ],
)
def test_shapes_are_checked(build, reason):
    with pytest.raises(PCAError, match=reason):
        build()


def test_what_cannot_be_inverted_is_refused(layer):
    with pytest.raises(PCAError, match="degenerate form has no inverse"):
        layer.raise_index(Covector([1, 2]), [[1, 1], [1, 1]])
    with pytest.raises(PCAError, match="basis is singular"):
        layer.change_basis(S, [[0.1, 0.2], [0.3, 0.6]])
    with pytest.raises(PCAError, match="2 vectors of 2 entries"):
        layer.change_basis(S, [[1, 0]])


def test_the_speed_of_light_is_squared_without_rounding():
    assert Form.minkowski(1, c=0.1).matrix[1, 1] == Fraction(-1, 100)
    assert Form.minkowski(1, c=np.int32(299_792_458)).matrix[1, 1] == -(299_792_458**2)
    for layer in (exact, numeric):
        assert layer.signature(Form.minkowski(3, c=299_792_458.0)) == (3, 1, 0)


def test_a_diagonal_form_is_never_stored_dense():
    form = Form.diagonal(np.ones(200_000))
    ones = Vector(np.ones(200_000))
    assert form(ones, ones) == 200_000
    assert numeric.signature(form) == (200_000, 0, 0)
    assert len(repr(form)) < 100


def test_a_covariance_takes_its_mean_into_the_new_basis(layer):
    assert_close(layer.change_basis(Covariance(S, [2, 6]), [[2, 0], [0, 3]]).mean, [1, 2])


def test_the_layers_have_equal_signatures():
    assert {*exact.__all__, "Moments"} == {*numeric.__all__}
    for name in exact.__all__:
        first, second = ([*signature(getattr(layer, name)).parameters] for layer in (exact, numeric))
        assert set(first) ^ set(second) == ({"assume", "digits", "keep"} if name == "pca" else set())


def test_a_diagonal_form_must_be_real_wherever_it_is_used(layer):
    with pytest.raises(PCAError, match="not real"):
        layer.change_basis(Form.diagonal([1, 1j]), np.eye(2))
    with pytest.raises(PCAError, match="not real"):
        layer.lower_index(Vector([1, 2]), Form.diagonal([1, 1j]))


def test_vectors_add_and_scale_in_their_own_numbers():
    u, v = Vector([1, 2]), Vector([3, 5])
    assert [u + v, u - v, -u, 2 * u, u * 2, v / 2] == [
        *map(Vector, ([4, 7], [-2, -3], [-1, -2], [2, 4], [2, 4], [1.5, 2.5]))
    ]
    assert np.float64(2) * u == Vector([2, 4])
    assert (Vector([2**62]) * 4).matrix[0] == 2**64
    w = Vector(sympy.Matrix([1 + sympy.I, 1]))
    assert (w * (1 - sympy.I) / 3).matrix == sympy.Matrix([2, 1 - sympy.I]) / 3
    assert sympy.sqrt(2) * w == w * sympy.sqrt(2)


def test_a_vector_adds_only_to_a_vector_and_scales_only_by_a_number():
    u = Vector([1, 2])
    with pytest.raises(TypeError, match="not a Covector"):
        u + Covector([1, 2])
    with pytest.raises(TypeError, match=r"meet as form\(u, v\)"):
        u * u
    with pytest.raises(PCAError, match="size 3"):
        u - Vector([1, 2, 3])
    with pytest.raises(PCAError, match="is the text"):
        u * "2"
