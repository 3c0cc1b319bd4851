"""Frames to scenes: each frame flattened, held steady and compared with the empty board."""
