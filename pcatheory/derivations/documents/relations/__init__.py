"""What a relation in a document is: a definition, a hypothesis or a claim.

`roles` decides. `definitions`, `factorizations` and `hypotheses` note what is no claim, with the `conditions`
on its indices. `stationary` reads "setting the gradient to zero".
"""
