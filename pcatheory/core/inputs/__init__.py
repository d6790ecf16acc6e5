"""Step 1: the covariance and the form, from what a user gave, with their hypotheses checked."""
