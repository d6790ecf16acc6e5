"""The one error of this package."""


class ConstructionError(Exception):
    """What was asked for cannot be built. The message is for the user, and the reader adds its place."""
