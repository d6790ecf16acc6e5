"""An instructor's tools: start a course, test it, and hand it out as folders or as notebooks."""

__all__: list[str] = []
