"""Simplifying inverses, roots, determinants and the other functions.

Each function here is given an argument that is already simplified. It gives a line that equates the value
with something simpler. If there is none it gives None, and learns the equations that the value meets.
"""
