"""Deciding signs, which with symbols must follow from what is assumed."""
