import numpy as np


def whiten(rows: np.ndarray, k: int) -> np.ndarray:
    """The scores on the first k axes, each divided by its standard deviation."""
    raise NotImplementedError


answer = whiten
