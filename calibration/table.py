"""A measured table: the school's rooms and doors in millimetres, the camera that sees them, the pawns' colours."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator
from shapely import LineString, Polygon

from calibration.camera import XY, Camera, Floats, Model

Corners = tuple[XY, XY, XY, XY]
Level = Annotated[int, Field(ge=0, le=255)]
BGR = tuple[Level, Level, Level]
Length = Annotated[float, Field(gt=0, le=500)]

MAX_ROOMS = 40
MAX_DOORS = 100
WALL_HEIGHT_MM, WALL_THICKNESS_MM, DOOR_HEIGHT_MM = 50.0, 2.0, 35.0  # of the standard school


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
    depth_mm: Length = 2 * WALL_THICKNESS_MM  # through both walls and the gap between them
    height_mm: Length = DOOR_HEIGHT_MM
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
    rooms: Annotated[tuple[Room, ...], Field(min_length=1, max_length=MAX_ROOMS)]
    doors: Annotated[tuple[Door, ...], Field(max_length=MAX_DOORS)]
    start_mm: XY
    wall_height_mm: Length = WALL_HEIGHT_MM
    wall_thickness_mm: Length = WALL_THICKNESS_MM
    colours: dict[str, BGR]  # each pawn's blue, green and red under this light
    white: BGR | None = None  # the ice's white under the same light
    confidence: float = 1.0  # from 0 to 1: how well the picture bore this out

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        numbers = {room.number for room in self.rooms}
        if 1 not in numbers:
            raise ValueError("room 1, the classroom, is missing")
        if len(numbers) < len(self.rooms) or not all(room.outline.is_valid for room in self.rooms):
            raise ValueError("each room needs a number and an outline of its own")
        if not all(numbers >= set(door.rooms) and door.jambs_mm[0] != door.jambs_mm[1] for door in self.doors):
            raise ValueError("each door needs two jambs and two of the table's rooms")
        if min(*self.camera.size, self.camera.focal_px, self.camera.position_mm[2] - self.wall_height_mm) <= 0:
            raise ValueError("the camera needs a picture, a lens and a place above the walls")
        return self

    def room(self, number: int) -> Room:
        return next(room for room in self.rooms if room.number == number)
