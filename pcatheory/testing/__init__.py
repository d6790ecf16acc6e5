"""Test any implementation of PCA, whoever wrote it.

`audit` runs a PCA on tables whose answers are known exactly, and says what is wrong and why.
`assert_same_pca` compares two results, and allows for the signs and rotations that PCA leaves free.
`samples`, `covariances`, `forms` and `cases` are Hypothesis strategies, which draw hard inputs for tests of
your own.
"""

import lazy_loader

# The public names are listed in __init__.pyi, and each is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
