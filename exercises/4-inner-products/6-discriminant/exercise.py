import numpy as np

from pcatheory import datasets

penguins = datasets.penguins()  # bill length, bill depth, flipper, mass
rows, species = penguins.values, np.array(penguins.labels)

answer = {
    "eigenvalues": ...,
    "coaxis": ...,  # four numbers
    "missed": ...,
    "missed_by_pca": ...,
    "units": ...,  # True or False
}
