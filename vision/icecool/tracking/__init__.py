"""Scenes to paths: where each pawn is, frame after frame."""
