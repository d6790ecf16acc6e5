"""Typed terms: what the reader builds, the kernel proves things about, and an instance gives values to.

`shapes` has dimensions and subscripts, `node` what all terms share, and `operations` one class for each
operation. `trees` walks and rebuilds terms.
"""
