"""Finds the fish that hang over doors."""

import cv2
import numpy as np

from calibration.camera import Camera, Floats, Picture
from calibration.colours import balanced, looks_like
from calibration.light import white_for
from calibration.table import BGR, Table
from calibration.view import sample

ABOVE_WALL_MM = 7.0  # the middle of a fish
REACH_MM = 42  # from the middle of its door


def learn_fish(table: Table, picture: Picture) -> Table:
    """The table with every door over which a fish hangs marked as a fish door; the same object if that is no news."""
    white, colours, doors = white_for(table, picture), list(table.colours.values()), []
    for door in table.doors:
        direction = np.subtract(*door.jambs_mm) / np.hypot(*np.subtract(*door.jambs_mm))
        line = door.middle_mm + np.outer(np.arange(-REACH_MM - 12, REACH_MM + 13), direction)
        fish = door.fish or bool(fish_along(picture, table.camera, line, table.wall_height_mm, colours, white))
        doors.append(door.model_copy(update={"fish": fish}))
    return table if tuple(doors) == table.doors else table.model_copy(update={"doors": tuple(doors)})


def fish_along(
    picture: Picture, camera: Camera, line_mm: Floats, wall_height_mm: float, colours: list[BGR], white: BGR
) -> list[int]:
    """The steps of a line along a wall, a millimetre apart, at which a fish hangs.

    A fish is narrow and sticks out on both sides of the wall, unlike a poster, a sleeve or a pawn in the doorway.
    """
    across = (line_mm[1] - line_mm[0])[::-1] * (1, -1)
    places = line_mm + np.arange(-6, 7)[:, None, None] * across
    shades = balanced(sample(picture, camera, places, wall_height_mm + ABOVE_WALL_MM), white)
    lean = abs((line_mm.mean(0) - camera.position_mm[:2]) @ (line_mm[1] - line_mm[0])) / camera.position_mm[2]
    widest = 17 + 35 * lean  # seen along the wall, its height adds to its width
    steps = []
    for colour in colours:
        alike = looks_like(shades, colour, white).astype(np.float32)
        both_sides = np.minimum(alike[:5].mean(0), alike[-5:].mean(0)) * (alike.mean(0) > 0.7)
        covered = np.pad(cv2.blur(both_sides[None], (3, 1))[0] > 0.5, 1)
        for start, end in np.flatnonzero(np.diff(covered)).reshape(-1, 2).tolist():
            if 4 <= end - start <= widest and start > 0 and end < len(line_mm):
                steps.append((start + end) // 2)
    return steps
