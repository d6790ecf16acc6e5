answer = {
    "form": ...,  # four rows of four numbers
    "eigenvalues": ...,  # four numbers
    "signature": ...,  # [space, time, kernel]
    "time": ...,  # four numbers
    "drawn": ...,
}
