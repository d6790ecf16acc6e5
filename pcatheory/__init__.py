"""Principal component analysis without coordinates.

A covariance is a bilinear form, so PCA needs a second form, and its answer depends on that choice.
`numeric` and `exact` run one algorithm, in floats and in sympy.
"""

import lazy_loader

# The public names are listed in __init__.pyi, and each is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
