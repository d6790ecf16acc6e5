"""Exact scalars, and the polynomials and matrices over them. Start at `scalars`."""
