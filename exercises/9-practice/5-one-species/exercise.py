import numpy as np

from pcatheory import datasets

penguins = datasets.penguins()  # bill length, bill depth, flipper, mass
gentoos = penguins.values[np.array(penguins.labels) == "Gentoo"]

answer = {
    "explained": ...,
    "correlations": ...,  # four numbers
    "steady": ...,
    "odd": ...,
    "reason": ...,  # "sign", "chance" or "species"
}
