"""Whether a crossing was under the door: three witnesses, added up as log odds."""

import math

import numpy as np

from vision.icecool.calls.crossing import Crossing
from vision.icecool.calls.flight import Arcs, read_flights
from vision.icecool.school import RADIUS_MM, School
from vision.icecool.tracking.sighting import Path, places_mm, times

UNDER_MM = 18.0  # a pawn lifted more does not fit under a lintel


def weigh(school: School, path: Path, crossing: Crossing, bulk: float) -> tuple[float, Arcs | None]:
    """Log odds that the pawn went under the door, and not over it or the wall; and the likeliest flight over.

    `bulk` is how large this pawn usually looks.
    """
    if crossing.door is None:
        return -math.inf, None
    door, (left, came) = school.table.doors[crossing.door], crossing.steps
    jambs = np.array(door.jambs_mm)
    half_mm = math.dist(*jambs) / 2
    along = (jambs[1] - jambs[0]) / (2 * half_mm)
    across = np.array([-along[1], along[0]])
    across *= np.sign((np.mean(school.table.room(crossing.into).corners_mm, axis=0) - door.middle_mm) @ across)
    way = path[left : came + 1]
    about_t = float(np.interp(0, np.maximum.accumulate((places_mm(way) - door.middle_mm) @ across), times(way)))

    # Where and how high each slide or flight has the pawn cross the wall.
    readings = read_flights(school, path, about_t)
    t, offsets = readings.t, readings.places_mm - door.middle_mm
    depths, sides, each = offsets @ across, offsets @ along, np.arange(len(offsets))
    lateness = np.abs((t[1:] + t[:-1]) / 2 - about_t)
    step = np.where((depths[:, :-1] <= 0) & (depths[:, 1:] > 0), lateness, 9 + lateness).argmin(1)
    part = np.clip(depths[each, step] / (depths[each, step] - depths[each, step + 1] - 1e-9), 0, 1)
    side = np.abs(sides[each, step] * (1 - part) + sides[each, step + 1] * part)
    lift = readings.arcs.lift_mm((t[step] * (1 - part) + t[step + 1] * part)[:, None])[:, 0]

    too_wide = np.maximum(side - (half_mm - RADIUS_MM), 0) / _leeway_mm(path, crossing)
    too_high, too_low = np.maximum(lift - UNDER_MM, 0) / 6, np.maximum(school.table.wall_height_mm - 4 - lift, 0) / 6
    under = np.logaddexp.reduce(readings.odds - (too_wide**2 + too_high**2) / 2)
    over = readings.odds - too_low**2 / 2

    near = [s for s in path[max(left - 1, 0) : came + 2] if math.dist(s.place_mm, door.middle_mm) < 2 * half_mm]
    on_top = np.clip(sum(s.on_top for s in near), -6, 9)
    odds = under - np.logaddexp.reduce(over) - on_top - _odds_raised(path, about_t, bulk)
    return float(odds), readings.arcs.only(int(over.argmax()))


def _odds_raised(path: Path, t: float, bulk: float) -> float:
    """A flying pawn is nearer the camera and tumbles, and no lintel hides it, so it shows more paint."""
    bulks = [s.bulk for s in path[1:] if abs(s.t - t) < 0.07 and s.peak < 1]
    return float(15 * np.clip(np.log(np.median(bulks) / (1.03 * bulk)), -0.4, 0.4)) if bulks else 0.0


def _leeway_mm(path: Path, crossing: Crossing) -> float:
    """How far the true way may lie from the line between sightings: not far, unless it bounced in between."""
    left, came = crossing.steps
    around = path[max(left - 1, 0) : came + 2]
    velocities = np.diff(places_mm(around), axis=0) / np.diff(times(around))[:, None]
    swerve = np.linalg.norm(np.diff(velocities, axis=0), axis=1).max(initial=0)
    return float(4 + 0.25 * swerve * np.diff(times(path[left : came + 1])).max())
