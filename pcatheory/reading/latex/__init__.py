"""Formulas in LaTeX, read into the syntax trees that our own notation has too.

`atoms` keeps what a reader would see on the page. `statements` cuts that into relations and remarks, and
`expressions` parses their sides. What a name means is not known here, so the trees may still have the `nodes`
that only a document's declarations can settle.
"""

__all__: list[str] = []
