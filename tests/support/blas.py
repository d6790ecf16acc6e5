"""A fixture for tests that make thousands of small products, between which BLAS's idle threads would spin."""

import pytest
import scipy.linalg  # noqa: F401  (it brings a BLAS of its own, which must be loaded to be limited)
from threadpoolctl import threadpool_limits


@pytest.fixture(scope="module", autouse=True)
def one_blas_thread():
    with threadpool_limits(1, "blas"):
        yield
