"""Trains the network that judges from one close-up whether a pawn by a door is low or high."""
