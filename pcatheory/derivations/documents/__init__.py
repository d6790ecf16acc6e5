"""From a document in LaTeX or Markdown to the claims of our own notation.

`reader` goes through the sentences of the `prose`. `descriptions`, `relations` and `comments` put what each
says into `notes`, and so into the context of `facts`. For each display, `steps` has `formulas` write the
facts that bear on it as a derivation, which `notation` reads like any other. `checking` makes the report.
"""
