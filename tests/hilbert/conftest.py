from tests.support.blas import one_blas_thread

__all__ = ["one_blas_thread"]
