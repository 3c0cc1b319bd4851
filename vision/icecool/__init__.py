"""Watches ICECOOL: frames → sightings → paths → events."""
