"""Trains the network that tells a pass under a door from a flight over it."""
