"""Paths to calls: flick, pass, collision, stuck, out and rest."""
