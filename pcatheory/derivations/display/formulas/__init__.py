"""Terms as formulas. `printer` takes a term apart into `factors`, and joins their `symbols` by `layout`."""
