"""The pictures themselves, and what they share."""
