answer = {
    "eigenvalues": ...,  # five numbers
    "explained": ...,
    "needed": ...,
    "kaiser": ...,
}
