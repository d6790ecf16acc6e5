"""Typed mathematics, read by a grammar and never executed.

`tokens` and `words` prepare the text, and `grammar.lark` and `parser` match it. `trees` and `lines` build the
tree that `syntax` describes. Nothing here knows what a name means or what shape it has.
"""

from pcatheory.reading.formulas.parser import parse_derivation as parse_derivation
from pcatheory.reading.formulas.parser import parse_expression as parse_expression

__all__: list[str] = []
