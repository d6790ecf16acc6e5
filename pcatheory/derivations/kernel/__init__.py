"""The kernel, which alone can call a step proved. It imports nothing from the search for proofs.

`certificates` checks a proof line by line. Each line is one of the `givens` of the text, or follows by one of
the `rules`. Two lines say the same if `polynomials` multiplies them out alike, into the `monomials`.

Here every term has a value: an inverse, a root or a logarithm that does not exist counts as 0. So "A has an
inverse" is the equation A A⁻¹ = I, and no rule may use an inverse without asking for that. Only exp, sin and
cos go on in another way: of a complex number they have their usual complex values.
"""
