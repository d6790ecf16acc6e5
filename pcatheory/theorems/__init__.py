"""The theory as a catalog: true statements with proofs, false ones with counterexamples, and checks of both.

`names` lists the statements, and `get` gives one as a `Theorem`. Its `check` tries it on your own covariance
and form, and gives a `Verdict`. Its `evidence` computes the catalog's own tests of it, as `Evidence`.

Examples
--------
>>> from pcatheory import theorems
>>> theorems.get("eigenbasis-always-exists").check([[1, 1], [1, 1]], "minkowski").outcome
'fails'
>>> [piece.kind for piece in theorems.get("eigenbasis-always-exists").evidence()]
['counterexample']
"""

from pcatheory.theorems.catalog import names
from pcatheory.theorems.results import Evidence, Verdict
from pcatheory.theorems.theorem import Theorem, get

__all__ = ["Evidence", "Theorem", "Verdict", "get", "names"]
