"""Exact instances of a claim. `evidence` is the way in.

`search` chooses sizes and recipes, and `attempts` follows one: `draws` gives values, `solver` meets the
hypotheses, and `instance` evaluates the step. `findings` weighs the results, and words them.
"""
