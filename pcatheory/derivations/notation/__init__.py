"""From a derivation in our notation to claims about terms.

`statements` goes through the lines, and `scope` keeps the names. `kinds`, `families` and `factors` read what
`let` declares. `expressions` reads a formula with the help of a `reader`, and hands its parts to `functions`,
`subscripts`, `sums` and `lists`. `letters` finds the range of each index, and `notes` explains a reading.
"""

from pcatheory.derivations.notation.statements import read_claims as read_claims
