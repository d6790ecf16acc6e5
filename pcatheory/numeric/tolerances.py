"""The tolerances of the numeric layer, each with its reason.

Most depend on `epsilon`, the relative size of one rounding, so that they also hold with more digits.
The figures in the docstrings are for float64, where it is 2.2e-16.
"""

from typing import Any

# Zero, equality and rank.


def zero(epsilon: Any) -> Any:
    """What is left of an exact 0 after a short elimination, beside the entries that it worked on."""
    return 100 * epsilon


def equal_sums(epsilon: Any) -> Any:
    """Sums of eigenvalues that are this close are equal, so that `fraction=0.9` is met by exactly 90%."""
    return 1000 * epsilon


def equal_entries(epsilon: Any) -> Any:
    """An eigenvector can be far less accurate than its eigenvalue, so nine digits make two entries tie."""
    return epsilon**0.6


def asymmetry(epsilon: Any) -> Any:
    """A matrix that was computed, say by inverting another, may be Hermitian to only eleven digits."""
    return epsilon**0.7


def rank(size: int, epsilon: Any) -> Any:
    """Rounding each entry moves an eigenvalue by up to size·ε of the largest, and the solver adds a few ε."""
    return (8 + size) * epsilon


def kernel_error(form_error: Any) -> Any:
    """The most that an entry of a form's kernel is taken to err, however near the form is to a lower rank."""
    return form_error**0.25


# A covariance that was computed in floats may dip this many times further below 0 than `rank` explains.
NEGATIVE_VARIANCE = 1000

# The errors of a covariance that is measured from samples.


def correlation_error(size: int, epsilon: Any) -> Any:
    """Of one pass over the samples. Roundings are of either sign, so they grow as a square root."""
    return (8 + 4 * size**0.5) * epsilon


def sum_error(terms: float, epsilon: Any, *, in_pieces: bool = True) -> Any:
    """But repeated rows round alike, so in a long sum of them the roundings add up.

    That stops at some hundreds of terms, if a longer sum is added in pieces, as BLAS does.
    """
    return (min(terms, 512) if in_pieces else terms) / 4 * epsilon


def factor_roundings(size: int, passes: int) -> float:
    """How many roundings of its own length each row of the factor has gathered."""
    return float(16 * (size + passes / 16) ** 0.5)


# An entry is rounded when it is stored, which costs more the larger the mean is. But entries may also be
# exact, so the mean is counted only up to this many standard deviations.
MOST_STORED_MEAN = 1e4

# Eigenvalues, and when a more careful method is needed. Each keeps about eleven digits or more.


def solver_error(epsilon: Any) -> Any:
    """Of each eigenvalue that LAPACK finds, beside the largest."""
    return 4 * epsilon


def possible_tie(epsilon: Any) -> Any:
    """Eigenvalues that differ in the first five digits never tie, however large their error bounds are."""
    return epsilon**0.35


# If the correlation matrix has no eigenvalue below this, S determines all of PCA to about 1e-12.
WELL_CONDITIONED = 3e-4
# Below this variance, even a score computed in plain float64 would err by more than 1e-12 of it.
CANCELLING_VARIANCE = 1e-8
# Down to this variance it errs by 1e-11 at worst, and by far less if the errors of many rows average out.
FAINT_NOISE = 1e-10
# Any solver errs by a rounding of the largest eigenvalue, which is harmless up to this ratio to the least.
HARMLESS_SPREAD = 1e4
# A second pass, in the eigenbasis that the first found, resolves eigenvalues up to this ratio.
TWO_PASS_SPREAD = 1e10
# Eigenvectors are accepted when their cosines are below the first. Perturbation theory can mend them if its
# angles are below the second, whose square is a rounding.
ORTHOGONAL, SMALL_ANGLE = 1e-11, 1e-8
# Lanczos's method stops when each residual is this small beside its eigenvalue.
CONVERGED = 3e-14
# One run of it finds eigenvalues up to this ratio, so that its rounding stays below `ORTHOGONAL`.
STAGE_SPREAD = 1e3
# A form adds coordinates. Up to this ratio between their sizes, its square costs few digits.
HARMLESS_MISMATCH = 100
# Past this ratio half of the digits may be gone, which deserves a warning if it cannot be helped.
HARMFUL_MISMATCH = 1e4
# An inverse whose pivots are within this ratio loses too few digits to try another scaling for.
GOOD_PIVOTS = 1e-3
# A diagonal entry of this size, once rows are scaled to 1, leaves its coordinate's scale little freedom.
FIRM_DIAGONAL = 0.01
# Sums of the same squares, taken twice, agree this well unless the data have changed.
UNCHANGED = 1e-13

# The light cone. These bound the ratio of ⟨v, v⟩ to v's squared length, which is 0 on the cone.


def radical_error(epsilon: Any) -> Any:
    """What the test's own QR and eigenvalues add to the error of the data."""
    return 16 * epsilon


def off_cone(epsilon: Any) -> Any:
    """A vector with a larger ratio is never put on the cone, however large its error bound is."""
    return epsilon**0.35


def on_cone(epsilon: Any) -> Any:
    """Below this, rounding decides the sign of ⟨v, v⟩, and so the kind of the axis."""
    return 64 * epsilon


def near_cone(epsilon: Any) -> Any:
    """An eigenvalue's error grows as 1/ratio², so here half of its digits may be gone."""
    return epsilon**0.25


def magnified_error(epsilon: Any) -> Any:
    """Where the eigenvalues' relative errors are known, one that leaves six digits also warns of the cone."""
    return epsilon**0.4


# The range of float64, which is about 1e±308.

# A variance between this and its reciprocal leaves room to sum many squares, and to resolve their errors.
SAFE_VARIANCE = 1e200


def is_safe(variances: Any) -> Any:
    return (variances > 1 / SAFE_VARIANCE) & (variances < SAFE_VARIANCE)


# The same for an entry whose fourth power is taken.
SAFE_ENTRY = 1e50
# The square of anything larger overflows.
LARGEST_ROOT = 1e154
# Entries that differ by more cannot all be squared in one unit.
MOST_SPREAD = 1e290
# Two numbers below this can be subtracted without overflow.
SAFE_DIFFERENCE = 1e300
