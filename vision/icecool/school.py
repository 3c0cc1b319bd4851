"""The school as shapes in millimetres, and as the camera sees it on the plan.

The plan is the picture flattened at the height of the middle of a pawn's base. A pawn on the floor appears there
where it is; anything higher appears pushed away from the point below the camera.
"""

from functools import cached_property
from typing import Any

import cv2
import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely import LineString, Polygon
from shapely.ops import substring

from calibration.camera import XY, Floats
from calibration.pawns import BALLS_MM
from calibration.table import Table

LEVELS_MM, RADII_MM = np.array(BALLS_MM).T  # of a pawn's base, body and head
RADIUS_MM = float(RADII_MM[0])
FISH_MM = 17.0  # how far a fish stands above the wall
PITCH_MM = 2.0  # the side of a pixel of the plan
SURROUND_MM = 50.0  # how much of the table round the boxes is watched

Pixels = NDArray[Any]  # a picture, a mask or a map of shares, as OpenCV gives it
Box = tuple[slice, slice]


def place(xy: Floats) -> XY:
    return round(float(xy[0]), 1), round(float(xy[1]), 1)


class Plan:
    """The grid of pixels laid over the table."""

    def __init__(self, table: Table) -> None:
        corners = np.concatenate([room.corners_mm for room in table.rooms])
        self.origin_mm: Floats = corners.min(0) - SURROUND_MM
        width, height = np.ceil((np.ptp(corners, axis=0) + 2 * SURROUND_MM) / PITCH_MM / 16).astype(int) * 16
        self.shape = int(height), int(width)
        self.whole: Box = slice(0, self.shape[0]), slice(0, self.shape[1])

    def to_px(self, places_mm: ArrayLike) -> Floats:
        return np.asarray((np.asarray(places_mm) - self.origin_mm) / PITCH_MM)

    def to_mm(self, px: ArrayLike) -> Floats:
        return np.asarray(np.asarray(px, float) * PITCH_MM + self.origin_mm)

    def box(self, place_mm: Floats, reach_mm: float) -> Box:
        """The pixels within reach of a place; never none."""
        (x, y), (height, width) = (place_mm - self.origin_mm).tolist(), self.shape
        return _span(y - reach_mm, y + reach_mm, height), _span(x - reach_mm, x + reach_mm, width)

    def read(self, values: Pixels, places_mm: Floats) -> Floats:
        """A map's values at places (…, 2), between its pixels too."""
        px = self.to_px(places_mm).astype(np.float32).reshape(1, -1, 2)
        found = cv2.remap(values, px[..., 0], px[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        return found.reshape(places_mm.shape[:-1]).astype(float)

    def cover(self, shape: shapely.Geometry) -> Pixels:
        """How much of each pixel a shape covers."""
        fine = np.zeros((self.shape[0] * 4, self.shape[1] * 4), np.uint8)
        rings = shapely.get_rings(shapely.get_parts(shapely.buffer(shape, -PITCH_MM / 8)))
        outlines = [np.round((self.to_px(ring.coords) * 4 + 1.5) * 16).astype(np.int32) for ring in rings]
        cv2.fillPoly(fine, outlines, 255, shift=4)
        return cv2.resize(fine, self.shape[::-1], interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def _span(start_mm: float, stop_mm: float, size: int) -> slice:
    return slice(min(max(round(start_mm / PITCH_MM), 0), size - 2), max(min(round(stop_mm / PITCH_MM) + 1, size), 2))


class School:
    """Rooms, walls and doorways, and what they hide."""

    def __init__(self, table: Table, plan: Plan) -> None:
        self.table, self.plan = table, plan
        *nadir, height = table.camera.position_mm
        self.nadir_mm, self.camera_mm = np.array(nadir), height - RADIUS_MM
        self.rooms = np.array([room.outline for room in table.rooms])
        self.floors = shapely.buffer(self.rooms, -table.wall_thickness_mm)
        self.doorways = np.array([door.doorway for door in table.doors], object)
        jambs = [LineString(door.jambs_mm) for door in table.doors]
        self.gates = [substring(line, RADIUS_MM, -RADIUS_MM) for line in jambs]  # where a pawn's middle can cross
        self.grounds = shapely.union_all(shapely.buffer(self.rooms, 5, join_style="mitre")).buffer(-5)
        self.rims = self.grounds - shapely.union_all(self.floors)
        openings = [LineString(door.jambs_mm).buffer(door.depth_mm / 2 + 4, cap_style="flat") for door in table.doors]
        self.walls = self.rims - shapely.union_all(openings)
        shapely.prepare([self.grounds, *self.floors])

    def appears(self, places_mm: ArrayLike, height_mm: float | Floats) -> Floats:
        """Where on the plan something at that height appears."""
        return np.asarray(self.nadir_mm + (np.asarray(places_mm) - self.nadir_mm) * self._spread(height_mm))

    def beneath(self, seen_mm: Floats, lift_mm: Floats) -> Floats:
        """Where a pawn is that appears at places (…, 2) while lifted so far off the floor."""
        return np.asarray(self.nadir_mm + (seen_mm - self.nadir_mm) * (1 - lift_mm / self.camera_mm)[..., None])

    def holds(self, place_mm: Floats) -> bool:
        """Whether a place is within the outer walls."""
        return bool(shapely.contains_xy(self.grounds, *place_mm))

    def has_floor(self, place_mm: Floats) -> bool:
        """Whether a hand could have put a pawn down here: in the school, and not where fish hang."""
        return self.holds(place_mm) and not self.perches[self.plan.box(place_mm, 0)].any()

    def rooms_at(self, places_mm: Floats) -> NDArray[np.intp]:
        """The index of the room on whose floor each place (…, 2) is, or -1."""
        inside = shapely.contains_xy(self.floors, places_mm[..., :1], places_mm[..., 1:])
        return np.where(inside.any(-1), inside.argmax(-1), -1)

    def doorway_gap_mm(self, place_mm: Floats) -> float:
        return float(self.doorway_gaps_mm(place_mm).min(initial=np.inf))

    def doorway_gaps_mm(self, places_mm: Floats) -> Floats:
        """From places (…, 2) to each doorway."""
        return np.asarray(shapely.distance(shapely.points(places_mm[..., None, :]), self.doorways))

    def wall_gaps_mm(self, places_mm: Floats) -> Floats:
        """From places (…, 2) to the nearest wall, to about half a millimetre."""
        return self.plan.read(self._wall_gaps_mm, places_mm)

    @cached_property
    def _wall_gaps_mm(self) -> Pixels:
        free = (self.plan.cover(self.walls.buffer(PITCH_MM / 2)) < 0.5).astype(np.uint8)
        return cv2.distanceTransform(free, cv2.DIST_L2, cv2.DIST_MASK_PRECISE) * np.float32(PITCH_MM)

    @cached_property
    def hidden(self) -> Pixels:
        """For each of a pawn's levels, how much of each pixel the walls and lintels hide."""
        top, lintel = self.table.wall_height_mm, min((door.height_mm for door in self.table.doors), default=0)
        walls, rims = self.plan.cover(self.walls), self.plan.cover(self.rims)
        heights = np.append(np.arange(top, RADIUS_MM, -2.0), RADIUS_MM)
        hidden, levels = np.zeros_like(rims), np.zeros((len(LEVELS_MM), *rims.shape), np.float32)
        for height in heights:
            hidden = np.maximum(hidden, self._raised(rims if height >= lintel else walls, height))
            levels[height >= LEVELS_MM] = hidden
        return levels

    @cached_property
    def lintels(self) -> Pixels:
        """How much of each pixel the top of the walls takes. A pawn's head shows in a wide gap between two boxes."""
        solid = shapely.union_all(shapely.buffer(shapely.difference(self.rooms, self.floors), 0.75)).buffer(-0.75)
        cover, top = self.plan.cover(solid), self.table.wall_height_mm
        bottom = min(top, *(door.height_mm for door in self.table.doors))
        return np.asarray(np.max([self._raised(cover, height) for height in np.linspace(bottom, top, 8)], axis=0))

    @cached_property
    def shade(self) -> Pixels:
        """About how much they hide of a whole pawn that stands at each pixel."""
        return np.asarray(cv2.GaussianBlur(self.hidden[:2].mean(0), (0, 0), RADIUS_MM / 2 / PITCH_MM))

    @cached_property
    def perches(self) -> Pixels:
        """Where fish may hang: above any door."""
        top, zones = self.table.wall_height_mm, []
        for door in self.table.doors:
            ends = np.concatenate([self.appears(door.jambs_mm, height) for height in (top - 10, top + FISH_MM)])
            zones.append(shapely.MultiPoint(ends).convex_hull.buffer(13))
        return (self.plan.cover(shapely.union_all([Polygon(), *zones])) > 0.5).astype(np.uint8)

    def _spread(self, height_mm: float | Floats) -> float | Floats:
        return self.camera_mm / (self.camera_mm + RADIUS_MM - height_mm)

    def _raised(self, cover: Pixels, height_mm: float) -> Pixels:
        spread = self._spread(height_mm)
        x, y = self.plan.to_px(self.nadir_mm) * (1 - spread)
        return cv2.warpAffine(cover, np.array([[spread, 0, x], [0, spread, y]]), cover.shape[::-1])
