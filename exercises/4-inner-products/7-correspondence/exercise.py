answer = {
    "form": ...,  # three numbers
    "eigenvalue": ...,
    "axis": ...,  # three numbers
    "coaxis": ...,  # three numbers
    "chi2": ...,
}
