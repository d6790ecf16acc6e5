"""What the page writes in a few symbols, built out of terms. Nothing here knows how the page spelled it.

`ranges` makes subscripts and the conditions on them, `arrays` takes matrices apart and puts them together,
`runs` fills in dots, `moments` has inner products, E and Cov, `decompositions` has eigenvectors and the SVD,
and `gradients` differentiates. `measures` says how large a term is, and `signs` what its form makes plain.
"""
