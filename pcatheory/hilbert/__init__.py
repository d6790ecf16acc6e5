"""PCA of random functions: the covariance is a kernel k(s, t), and the form is ⟨f, g⟩ = ∫ f̄ g.

The principal axes are then functions too: the eigenfunctions of the operator (Cf)(s) = ∫ k(s, t) f(t) dt.

- `pca` finds them from curves that were measured on a grid of points, under the form `l2_form`.
- `karhunen_loeve` finds them from a formula for the kernel, in floats.
- `polynomial_pca` finds them exactly, if the kernel is a polynomial.
- `verify_eigenpair` checks an eigenvalue and an eigenfunction that you have derived.

Only the last two load sympy.
"""

import lazy_loader

# The public names are listed in __init__.pyi, and each is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
