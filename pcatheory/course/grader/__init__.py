"""What `pcatheory grade` does: find the students, copy each one's work, judge it, and report."""

__all__: list[str] = []
