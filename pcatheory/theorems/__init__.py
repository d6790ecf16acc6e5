"""The theory as a catalog: true statements with proofs, false ones with counterexamples, and checks of both.

>>> get("eigenbasis-always-exists").check([[1, 1], [1, 1]], "minkowski").outcome
'fails'
>>> [piece.kind for piece in get("boost").evidence() if piece.agrees]
['identity', 'sample']
"""

from pcatheory.theorems.catalog import names
from pcatheory.theorems.results import Evidence, Verdict
from pcatheory.theorems.theorem import Theorem, get

__all__ = ["Evidence", "Theorem", "Verdict", "get", "names"]
