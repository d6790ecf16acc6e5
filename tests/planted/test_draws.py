"""A planted problem has its answer, by the definition and with no solver."""

import random

import pytest
import sympy

from pcatheory.planted import SIGNS, draw_case, draw_choice, draw_hermitian


@pytest.fixture(params=[range(4), pytest.param(range(4, 12), marks=pytest.mark.slow)], ids=str)
def seeds(request):
    """The first four are real and complex, each with and without mixed units."""
    return request.param


def case_of(seed, **options):
    draw = random.Random(seed).randint
    kinds = [draw_choice(draw, list(SIGNS)) for _ in range(draw(1, 3))]
    if options.get("euclidean"):
        kinds = ["space"] * len(kinds)
    if options.get("light"):
        kinds += ["space", "time"]
    return draw_case(draw, kinds, is_complex=seed % 2 == 1, units=10 if seed % 3 == 0 else 1, **options)


@pytest.mark.parametrize("options", [{}, {"euclidean": True}, {"light": True}, {"count": 11}], ids=str)
def test_the_rows_have_the_stated_mean_and_covariance(seeds, options):
    for case in (case_of(seed, **options) for seed in seeds):
        ones = sympy.ones(case.rows.rows, 1)
        centered = case.rows - ones * case.mean.T
        assert case.rows.rows == options.get("count", case.rows.rows)
        assert (ones.T * centered).expand().is_zero_matrix
        assert (centered.T * centered.conjugate() / len(ones)).expand() == case.covariance


@pytest.mark.parametrize("euclidean", [False, True])
def test_the_axes_are_an_ordered_orthonormal_eigenbasis(seeds, euclidean):
    for case in (case_of(seed, euclidean=euclidean) for seed in seeds):
        axes, signs = case.basis, [SIGNS[kind] for kind in case.kinds]
        assert (case.covariance * case.form * axes).expand() == (axes * case.diagonal).expand()
        assert (axes.H * case.form * axes).expand() == sympy.diag(*signs)
        order = [
            (list(SIGNS).index(k), -value) for k, value in zip(case.kinds, case.eigenvalues, strict=True)
        ]
        assert order == sorted(order)
        if euclidean:
            assert case.form == sympy.eye(len(signs))
            assert all(part.is_integer for entry in case.rows for part in entry.as_real_imag())


def test_a_light_like_span_holds_a_ray_orthogonal_to_all_of_it(seeds):
    for case in (case_of(seed, light=True) for seed in seeds):
        assert case.spreads[:, -1] == (case.light * case.ray).expand()
        assert (case.covariance * case.form * case.ray).expand().is_zero_matrix
        assert not (case.form * case.ray).expand().is_zero_matrix


def test_a_hermitian_matrix_has_the_signs_asked_for(seeds):
    for seed in seeds:
        matrix = draw_hermitian(random.Random(seed).randint, [1, -1, -1, 0], is_complex=seed % 2 == 1)
        assert matrix == matrix.H
        roots = sympy.Poly(matrix.charpoly().as_expr().expand()).real_roots()
        assert [sympy.sign(root) for root in roots] == [-1, -1, 0, 1]
