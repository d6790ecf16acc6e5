"""Why an implementation failed: the known mistakes and conventions that reproduce its output."""
