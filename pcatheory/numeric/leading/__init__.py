"""Step 3 for the first few axes alone. `route.py` chooses the way, and the other axes wait."""
