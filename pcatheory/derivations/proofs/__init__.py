"""Proofs. `translations` makes a term a polynomial in matrix words, which its `equations` must make 0."""

from pcatheory.derivations.proofs.prover import is_identity as is_identity
from pcatheory.derivations.proofs.prover import prove as prove
