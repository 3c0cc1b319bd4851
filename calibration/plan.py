"""The school's geometry as arrays, the form in which it is fitted.

Corners run top left, top right, bottom right, bottom left on the plan; side k joins corner k to the next.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from calibration.camera import Camera, Floats
from calibration.table import WALL_HEIGHT_MM, Corners, Room, Table

INSET_MM = 42.0  # from the outside of a wall to the red line
ROOM_NAMES = {1: "classroom", 2: "kitchen", 3: "canteen", 4: "gym", 5: "lounge"}
NEXT, PREVIOUS = [1, 2, 3, 0], [3, 0, 1, 2]


@dataclass(frozen=True)
class Plan:
    """Rectangular boxes on a floor, and the camera over them."""

    camera: Camera
    centres_mm: Floats  # (boxes, 2)
    angles: Floats  # (boxes,) in radians
    lines_mm: Floats  # (boxes, 4): from the centre to each side of the red line
    walls_mm: Floats  # (boxes, 4): and to the outside of each wall
    wall_height_mm: float = WALL_HEIGHT_MM

    @classmethod
    def upright(cls, camera: Camera, bounds_mm: ArrayLike) -> Self:
        """Boxes square to the plan, from each red line's (left, top, right, bottom)."""
        low, high = np.hsplit(np.asarray(bounds_mm, float), 2)
        lines = ((high - low) / 2)[:, [1, 0, 1, 0]]
        return cls(camera, (low + high) / 2, np.zeros(len(low)), lines, lines + INSET_MM)

    @classmethod
    def of(cls, table: Table) -> Self:
        outlines = np.array([room.corners_mm for room in table.rooms])
        lines = np.array([room.red_line_mm for room in table.rooms])
        centres, edge = outlines.mean(1), outlines[:, 1] - outlines[:, 0]
        angles = (np.arctan2(edge[:, 1], edge[:, 0]) + np.pi / 4) % (np.pi / 2) - np.pi / 4
        normals = _normals(angles).transpose(0, 2, 1)
        reach = [((corners - centres[:, None]) @ normals).max(1) for corners in (lines, outlines)]
        return cls(table.camera, centres, angles, reach[0], reach[1], table.wall_height_mm)

    @property
    def normals(self) -> Floats:
        """(boxes, 4, 2): outwards through each side."""
        return _normals(self.angles)

    def corners(self, reach_mm: Floats) -> Floats:
        """(boxes, 4, 2): the corners of rectangles whose sides are that far from the centres."""
        sides = self.normals * reach_mm[..., None]
        return np.asarray(self.centres_mm[:, None] + sides + sides[:, PREVIOUS])

    @property
    def px_per_mm(self) -> float:
        return self.camera.px_per_mm(self.centres_mm.mean(0))

    def scaled(self, factor: float, shift_mm: ArrayLike = (0, 0)) -> Self:
        """The same picture, explained by a larger school further from the camera."""
        position = np.multiply(self.camera.position_mm, factor) + np.append(shift_mm, 0)
        return replace(
            self,
            camera=self.camera.model_copy(update={"position_mm": tuple(position.tolist())}),
            centres_mm=self.centres_mm * factor + np.asarray(shift_mm, float),
            lines_mm=self.lines_mm * factor,
            walls_mm=self.walls_mm * factor,
            wall_height_mm=self.wall_height_mm * factor,
        )

    def rooms(self, numbers: list[int]) -> tuple[Room, ...]:
        return tuple(
            Room(number=n, name=ROOM_NAMES.get(n, f"room {n}"), corners_mm=_four(walls), red_line_mm=_four(line))
            for n, walls, line in zip(numbers, self.corners(self.walls_mm), self.corners(self.lines_mm), strict=True)
        )


def _normals(angles: Floats) -> Floats:
    turns = angles[:, None] + np.pi / 2 * np.arange(-1, 3)
    return np.stack([np.cos(turns), np.sin(turns)], -1)


def _four(corners: Floats) -> Corners:
    a, b, c, d = ((x, y) for x, y in corners.round(3).tolist())
    return a, b, c, d
