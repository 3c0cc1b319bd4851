"""A table after one of its boxes has been pushed."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from calibration.camera import Floats
from calibration.table import Table


@dataclass(frozen=True)
class Nudge:
    room: int  # its index in the table
    push: Floats  # a 2×3 map of its places

    def moves(self, places_mm: ArrayLike) -> Floats:
        return np.asarray(np.asarray(places_mm) @ self.push[:, :2].T + self.push[:, 2])


def nudged(table: Table, nudge: Nudge) -> Table:
    """A doorway runs through the walls of both its rooms, so it follows by half, and deepens as they part."""
    room, data = table.rooms[nudge.room], table.model_dump(mode="json")
    data["rooms"][nudge.room] |= {
        name: nudge.moves(getattr(room, name)).tolist() for name in ("corners_mm", "red_line_mm")
    }
    for door, stored in zip(table.doors, data["doors"], strict=True):
        if room.number in door.rooms:
            jambs = np.array(door.jambs_mm)
            shift, along = nudge.moves(jambs) - jambs, (jambs[1] - jambs[0]) / np.linalg.norm(jambs[1] - jambs[0])
            inwards = np.array([-along[1], along[0]])
            inwards *= np.sign(inwards @ (np.mean(room.corners_mm, axis=0) - door.middle_mm))
            stored["jambs_mm"] = (jambs + shift / 2).tolist()
            stored["depth_mm"] = max(door.depth_mm + float(shift.mean(0) @ inwards), 2 * table.wall_thickness_mm)
    if room.name == "classroom":
        data["start_mm"] = nudge.moves(table.start_mm).tolist()
    return Table.model_validate(data)
