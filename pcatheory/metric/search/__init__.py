"""The search behind `best_projection`. Start at `multistart`."""
