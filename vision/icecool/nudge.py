"""A table after one of its boxes has been pushed."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.camera import Floats
from calibration.table import Table


def pushed(places_mm: ArrayLike, push: Floats) -> Floats:
    """`push` is a 2×3 map of places."""
    places = np.asarray(places_mm, float)
    return np.asarray(cv2.transform(places.reshape(1, -1, 2), push), float).reshape(places.shape)


def nudged(table: Table, index: int, push: Floats) -> Table:
    """A doorway runs through the walls of both its rooms, so it follows by half, and deepens as they part."""
    room, data = table.rooms[index], table.model_dump()
    data["rooms"][index] |= {name: pushed(getattr(room, name), push).tolist() for name in ("corners_mm", "red_line_mm")}
    for door, stored in zip(table.doors, data["doors"], strict=True):
        if room.number in door.rooms:
            jambs = np.array(door.jambs_mm)
            shift, along = pushed(jambs, push) - jambs, (jambs[1] - jambs[0]) / np.linalg.norm(jambs[1] - jambs[0])
            inwards = np.array([-along[1], along[0]])
            inwards *= np.sign(inwards @ (np.mean(room.corners_mm, axis=0) - door.middle_mm))
            stored["jambs_mm"] = (jambs + shift / 2).tolist()
            stored["depth_mm"] = max(door.depth_mm + float(shift.mean(0) @ inwards), 2 * table.wall_thickness_mm)
    if room.name == "classroom":
        data["start_mm"] = pushed(table.start_mm, push).tolist()
    return Table.model_validate(data)
