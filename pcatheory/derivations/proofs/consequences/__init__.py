"""Further facts, which follow from the hypotheses but are no multiples that a search would meet."""
