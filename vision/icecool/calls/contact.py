"""How near two pawns came, between the frames as well as in them."""

import math

import numpy as np
from shapely import LineString, Point

from calibration.camera import Floats
from vision.icecool.school import RADIUS_MM
from vision.icecool.tracking.sighting import Path, places_mm, speeds_mm_s, times


def place_at(path: Path, t: Floats | float) -> Floats:
    at, places = times(path), places_mm(path)
    return np.stack([np.interp(t, at, places[:, axis]) for axis in (0, 1)], -1)


def closest(one: Path, other: Path, since: float, until: float) -> tuple[float, float]:
    """The least gap between two outlines in a span of time, and when."""
    at = np.unique(np.clip([since, *times(one), *times(other), until], since, until))
    at = at if len(at) > 1 else np.repeat(at, 2)
    apart = place_at(one, at) - place_at(other, at)
    way, origin = LineString(apart), Point(0, 0)
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(apart, axis=0), axis=1)))
    return float(way.distance(origin)) - 2 * RADIUS_MM, float(np.interp(way.project(origin), along, at))


def detour_mm(path: Path, place_mm: Floats, since: float, until: float) -> float:
    """How much farther than its speed allows a pawn would have had to go to touch one standing at a place."""
    at, places = times(path), places_mm(path)
    speeds = speeds_mm_s(path)
    allowed = np.maximum(speeds, np.append(speeds[0], speeds[:-1])) * np.diff(at)
    reach = np.maximum(np.linalg.norm(places - place_mm, axis=1) - 2 * RADIUS_MM, 0)
    detours = (reach[:-1] + reach[1:] - allowed)[(at[1:] >= since) & (at[:-1] <= until)]
    unseen = reach[-1] - speeds[-1] * (until - at[-1]) if at[-1] < until else math.inf
    return float(min(detours.min(initial=math.inf), unseen))


def swerve_mm_s(path: Path, t: float) -> float:
    """How much the velocity changed about a moment."""
    places = place_at(path, t + np.array([-0.09, -0.03, 0.03, 0.09]))
    return math.dist(places[1] - places[0], places[3] - places[2]) / 0.06
