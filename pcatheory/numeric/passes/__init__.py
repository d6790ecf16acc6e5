"""Step 1 in floats: the passes over a table that measure its mean and covariance."""
