"""Measurements of accuracy and speed. For development only: they are not in the wheel."""
