"""A measured table: the school's rooms and doors in millimetres, the camera that sees them, the pawns' colours."""

from typing import Literal

import numpy as np
from shapely import LineString, Polygon

from calibration.camera import XY, Camera, Floats, Model

Corners = tuple[XY, XY, XY, XY]


class Room(Model):
    """One box."""

    number: int
    name: str  # "classroom" and "kitchen" matter to the rules
    corners_mm: Corners  # the outside of its walls
    red_line_mm: Corners  # in the same order

    @property
    def outline(self) -> Polygon:
        return Polygon(self.corners_mm)


class Door(Model):
    """An opening through the two walls between two rooms."""

    rooms: tuple[int, int]  # their numbers
    jambs_mm: tuple[XY, XY]  # midway between the two walls
    depth_mm: float = 4.0  # through both walls and the gap between them
    height_mm: float = 35.0
    fish: bool = False

    @property
    def middle_mm(self) -> Floats:
        return np.asarray(np.mean(self.jambs_mm, axis=0))

    @property
    def doorway(self) -> Polygon:
        """The floor under the lintel."""
        return LineString(self.jambs_mm).buffer(self.depth_mm / 2, cap_style="flat")


class Table(Model):
    """Everything that the referee knows of the table before play. Events name a door by its index in `doors`."""

    format: Literal["tableref-table"] = "tableref-table"
    version: Literal[1] = 1
    camera: Camera
    rooms: tuple[Room, ...]
    doors: tuple[Door, ...]
    start_mm: XY
    wall_height_mm: float = 50.0
    wall_thickness_mm: float = 2.0
    colours: dict[str, tuple[int, int, int]]  # each pawn's blue, green and red under this light
    confidence: float = 1.0  # from 0 to 1: how well the picture bore this out

    def room(self, number: int) -> Room:
        return next(room for room in self.rooms if room.number == number)
