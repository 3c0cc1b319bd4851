"""Where two boxes stand wall to wall, which is where a door can be."""

from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
from numpy.typing import ArrayLike

from calibration.camera import Floats
from calibration.plan import NEXT, Plan
from calibration.table import WALL_THICKNESS_MM, Door

DOOR_WIDTH_MM = 68.0
MAX_GAP_MM = 25.0


@dataclass(frozen=True)
class SharedWall:
    """A stretch along which two boxes face each other."""

    boxes: tuple[int, int]
    sides: tuple[int, int]
    ends_mm: Floats  # (2, 2), midway between the two walls
    gaps_mm: Floats  # between them, at each end

    @property
    def length_mm(self) -> float:
        return float(np.linalg.norm(self.ends_mm[1] - self.ends_mm[0]))

    @property
    def direction(self) -> Floats:
        return np.asarray((self.ends_mm[1] - self.ends_mm[0]) / self.length_mm)

    def along_mm(self, places_mm: ArrayLike) -> Floats:
        return np.asarray((np.asarray(places_mm) - self.ends_mm[0]) @ self.direction)

    def at(self, along_mm: ArrayLike) -> Floats:
        return np.asarray(self.ends_mm[0] + np.multiply.outer(along_mm, self.direction))

    def distance_mm(self, place_mm: Floats) -> float:
        return float(np.linalg.norm(self.at(np.clip(self.along_mm(place_mm), 0, self.length_mm)) - place_mm))

    def door(self, numbers: list[int], jambs_along_mm: ArrayLike, fish: bool) -> Door:
        (ax, ay), (bx, by) = self.at(jambs_along_mm).round(3).tolist()
        gap = np.interp(np.mean(np.asarray(jambs_along_mm)), (0, self.length_mm), self.gaps_mm)
        first, second = sorted(numbers[box] for box in self.boxes)
        depth = round(2 * WALL_THICKNESS_MM + max(0.0, float(gap)), 3)
        return Door(rooms=(first, second), jambs_mm=((ax, ay), (bx, by)), depth_mm=depth, fish=fish)


def shared_walls(plan: Plan) -> list[SharedWall]:
    """Every stretch that is long enough for a door."""
    corners, normals, found = plan.corners(plan.walls_mm), plan.normals, []
    for (a, b), side in product(combinations(range(len(corners)), 2), range(4)):
        facing = (side + 2) % 4
        edges = corners[a, [side, NEXT[side]]], corners[b, [NEXT[facing], facing]]
        direction = normals[a, NEXT[side]]
        spans = [edge @ direction for edge in edges]
        shared = np.array([max(spans[0][0], spans[1][0]), min(spans[0][1], spans[1][1])])
        if shared[1] - shared[0] < DOOR_WIDTH_MM:
            continue
        near, far = (
            edge[0] + np.outer((shared - span[0]) / (span[1] - span[0]), edge[1] - edge[0])
            for edge, span in zip(edges, spans, strict=True)
        )
        gaps = (far - near) @ normals[a, side]
        if abs(gaps.mean()) < MAX_GAP_MM:
            found.append(SharedWall((a, b), (side, facing), (near + far) / 2, gaps))
    return found
