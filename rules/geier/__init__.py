"""Hol's der Geier."""
