"""People's own documents, cut into words, formulas and comments. Nothing in them is run, TeX included.

`latex` and `markdown` each give the `pieces` of a document. Both get their formulas from `tokens`, with the
author's `macros` written out. What a formula says is for `reading.latex`.
"""

__all__: list[str] = []
