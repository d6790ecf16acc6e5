"""Exact instances: `draws` gives values, `constraints` meets the hypotheses, and `search` tries many."""
