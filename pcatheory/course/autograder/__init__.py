"""Gradescope's autograder. `bundle` builds its zip, and `results` is what runs on Gradescope."""

__all__: list[str] = []
