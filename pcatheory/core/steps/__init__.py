"""The steps of the algorithm that take more than a line. `core/algorithm.py` puts them in order."""
