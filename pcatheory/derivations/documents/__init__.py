"""From a document in LaTeX or Markdown to the claims of our own notation.

`prose` reads the sentences, and `facts` keeps what they have said. For each display, `formulas` writes the
facts that bear on it as a derivation, which `notation` reads like any other. `reader` drives them.
"""
