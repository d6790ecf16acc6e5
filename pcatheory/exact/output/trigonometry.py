"""Shorter ways to write formulas in angles. The normal form has 1 + sinh² φ where a reader expects cosh² φ.

sympy's `trigsimp` can take minutes on a short formula in several symbols. So it is given only small pieces,
which hold nothing but functions of angles.
"""

from collections import defaultdict
from functools import lru_cache
from typing import Any

import sympy

from pcatheory.exact.algebra.angles import FUNCTIONS

_MOST_TERMS = 60
_MOST_OPERATIONS_IN_A_PIECE = 24
_MOST_POWER_IN_A_PIECE = 6
_MOST_COEFFICIENT_IN_A_PIECE = 100


def tidy(found: Any) -> Any:
    """For a sum of terms, or a product of powers of such sums."""
    if found.is_Pow and found.exp.is_Integer and not _is_angular(found):
        return tidy(found.base) ** found.exp
    if found.is_Add and len(found.args) <= _MOST_TERMS:
        coefficients = defaultdict(list)
        for angular, rest in map(_split, found.args):
            coefficients[rest].append(angular)
        return sympy.Add(*(rest * _shortest(sympy.Add(*terms)) for rest, terms in coefficients.items()))
    if found.is_Mul:
        angular, rest = _split(found)
        return sympy.Mul(_shortest(angular), *map(tidy, sympy.Mul.make_args(rest)))
    return found


def _split(product: Any) -> tuple[Any, Any]:
    angular, rest = sympy.sift(sympy.Mul.make_args(product), _is_angular, binary=True)
    return sympy.Mul(*angular), sympy.Mul(*rest)


def _is_angular(found: Any) -> bool:
    """Whether it is a rational function of sines, cosines and exponentials alone."""
    if found.is_Add or found.is_Mul or (found.is_Pow and found.exp.is_Integer):
        return all(map(_is_angular, found.args))
    return bool(found.is_Rational or (isinstance(found, FUNCTIONS) and found.free_symbols))


@lru_cache(maxsize=1024)
def _shortest(piece: Any) -> Any:
    content, primitive = piece.as_content_primitive()
    if not _is_small(primitive):
        return piece
    if not piece.has(sympy.exp):
        return min(piece, content * sympy.trigsimp(primitive), key=sympy.count_ops)
    top, bottom = (part.expand() for part in primitive.as_numer_denom())
    hyperbolic = piece.expand().replace(sympy.exp, lambda angle: sympy.cosh(angle) + sympy.sinh(angle))
    return min(piece, hyperbolic, content * sympy.exptrigsimp(top / bottom), key=sympy.count_ops)


def _is_small(piece: Any) -> bool:
    powers = [power.exp for power in piece.atoms(sympy.Pow)]
    multiples = [function.exp.as_coeff_Mul()[0] / 2 for function in piece.atoms(sympy.exp)]
    return (
        0 < piece.count_ops() <= _MOST_OPERATIONS_IN_A_PIECE
        and all(abs(power) <= _MOST_POWER_IN_A_PIECE for power in (*powers, *multiples))
        and all(abs(number.p) <= _MOST_COEFFICIENT_IN_A_PIECE for number in piece.atoms(sympy.Rational))
    )
