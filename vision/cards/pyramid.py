"""A picture at every size, from which turned and scaled crops are cut."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from calibration.camera import Picture

SMALLEST_PX = 24
# In numeral heights. The reader corrects this much in one look, so poses closer than that need only one.
SAME_PLACE, SAME_SIZE = 0.3, 0.7
ROOM = 0.75  # two numerals nearer than this cannot both show


class Pose(NamedTuple):
    """Where a numeral lies."""

    x: float
    y: float
    height: float
    angle: float  # of its baseline, in radians clockwise; which end is up is left open

    def beside(self, along: float, down: float) -> tuple[float, float]:
        """The point so many of its heights from its centre."""
        cos, sin = self.height * math.cos(self.angle), self.height * math.sin(self.angle)
        return self.x + along * cos - down * sin, self.y + along * sin + down * cos

    def turned(self, angle: float) -> "Pose":
        return self._replace(angle=self.angle + angle)

    def zoomed(self, zoom: float) -> "Pose":
        return self._replace(height=self.height * zoom)

    def apart(self, other: "Pose") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def covers(self, other: "Pose") -> bool:
        """Whether they have about the same place and size."""
        return self.apart(other) < SAME_PLACE * self.height and SAME_SIZE < self.height / other.height < 1 / SAME_SIZE

    def overlaps(self, other: "Pose") -> bool:
        """Whether they are too close to be two numerals that both show."""
        return self.apart(other) < ROOM * max(self.height, other.height)


class Pyramid:
    def __init__(self, picture: Picture) -> None:
        self.levels = [picture]  # each half as wide as the last
        while min(self.levels[-1].shape[:2]) >= 2 * SMALLEST_PX:
            rows, columns = (side // 2 for side in self.levels[-1].shape[:2])
            even = self.levels[-1][: 2 * rows, : 2 * columns]
            self.levels.append(np.asarray(cv2.resize(even, (columns, rows), interpolation=cv2.INTER_AREA), np.uint8))

    def crop(self, pose: Pose, height_px: float, side_px: int) -> Picture:
        """A square with the numeral level in its middle and `height_px` high; black beyond the picture."""
        step = pose.height / height_px
        level = min(max(math.floor(math.log2(step) + 0.4), 0), len(self.levels) - 1)
        shrink, middle = 2**level, (side_px - 1) / 2
        cos, sin = step / shrink * math.cos(pose.angle), step / shrink * math.sin(pose.angle)
        x, y = (pose.x + 0.5) / shrink - 0.5, (pose.y + 0.5) / shrink - 0.5
        to_level = np.array([[cos, -sin, x - middle * (cos - sin)], [sin, cos, y - middle * (sin + cos)]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpAffine(self.levels[level], to_level, (side_px, side_px), flags=flags), np.uint8)
