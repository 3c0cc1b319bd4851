"""Finds where a path goes from room to room, and whether it went under the door."""

import math
from dataclasses import dataclass
from itertools import pairwise, permutations

import numpy as np
import shapely
from shapely import LineString

from calibration.camera import Floats
from calibration.table import Door
from vision.icecool.flight import UNDER_MM, weigh_flights
from vision.icecool.school import RADIUS_MM, School
from vision.icecool.sighting import Sighting
from vision.icecool.trail import places_mm, times


@dataclass(frozen=True)
class Crossing:
    """A way from clear in one room to clear in the next."""

    door: int | None  # None where the rooms share none
    into: int
    t: float  # when it came clear
    at_mm: Floats
    clear_mm: float  # how far it got beyond the doorway
    steps: tuple[int, int]  # the last sighting before it and the first after


def crossings(school: School, path: list[Sighting], slack_mm: float = 0.0) -> list[Crossing]:
    """`slack_mm` of a pawn may still be in the doorway."""
    points = shapely.points(places_mm(path))
    clear = shapely.distance(points[:, None], school.doorways).min(1, initial=math.inf) - RADIUS_MM
    inside = shapely.distance(points[:, None], school.floors)
    stays = np.flatnonzero((clear > -slack_mm) & (inside.min(1) == 0))
    rooms = [school.table.rooms[index].number for index in inside.argmin(1)]
    found = []
    for k, (left, came) in enumerate(pairwise(stays.tolist())):
        if rooms[left] != rooms[came]:
            stay = next((step for step in stays[k + 1 :] if rooms[step] != rooms[came]), len(path))
            beyond = max(clear[step] for step in stays[k + 1 :] if step < stay)
            found += _route(school, path, (left, came), (rooms[left], rooms[came]), float(beyond))
    return found


def _route(
    school: School, path: list[Sighting], steps: tuple[int, int], rooms: tuple[int, int], clear_mm: float
) -> list[Crossing]:
    """The shortest way by one door or, for a pawn that is fast or was hidden, by two."""
    doors, way = school.table.doors, path[steps[0] : steps[1] + 1]
    start, end = way[0].place_mm, way[-1].place_mm
    routes: list[tuple[int, ...]] = [(k,) for k, door in enumerate(doors) if set(door.rooms) == set(rooms)]
    for (one, first), (two, second) in permutations(enumerate(doors), 2):
        if rooms[0] in first.rooms and set(first.rooms) ^ set(second.rooms) == set(rooms):
            routes.append((one, two))
    chord = LineString(places_mm(way))

    def through(route: tuple[int, ...]) -> Floats:
        gates = [shapely.shortest_line(_gate(doors[k]), chord).coords[0] for k in route]
        return np.array([start, *gates, end])

    if not routes:
        return [Crossing(None, rooms[1], way[-1].t, end, clear_mm, steps)]
    route = min(routes, key=lambda route: LineString(through(route)).length + 20 * len(route))
    corners = through(route)
    along = np.cumsum(np.linalg.norm(np.diff(corners, axis=0), axis=1))
    found, room = [], rooms[0]
    for k, door in enumerate(route):
        room = sum(doors[door].rooms) - room
        t = way[0].t + (way[-1].t - way[0].t) * min((along[k] + 1.3 * RADIUS_MM) / along[-1], 1)
        found.append(Crossing(door, room, max(t, way[-2].t), corners[k + 1], clear_mm, steps))
    return found


def _gate(door: Door) -> LineString:
    """Where the middle of a pawn can cross."""
    jambs = LineString(door.jambs_mm)
    return LineString([jambs.interpolate(RADIUS_MM), jambs.interpolate(-RADIUS_MM)])


def odds_under(school: School, path: list[Sighting], crossing: Crossing) -> float:
    """Log odds that the pawn went under the door, and not over it or the wall."""
    if crossing.door is None:
        return -math.inf
    door = school.table.doors[crossing.door]
    left, came = crossing.steps
    jambs = np.array(door.jambs_mm)
    half_mm = math.dist(*jambs) / 2
    along = (jambs[1] - jambs[0]) / (2 * half_mm)
    across = np.array([-along[1], along[0]])
    across *= np.sign((np.mean(school.table.room(crossing.into).corners_mm, axis=0) - door.middle_mm) @ across)

    way = path[left : came + 1]
    depth = (places_mm(way) - door.middle_mm) @ across
    about_t = float(np.interp(0, np.maximum.accumulate(depth), times(way)))
    flights = weigh_flights(school, path, about_t)
    offsets = flights.places_mm - door.middle_mm
    depths, sides = offsets @ across, offsets @ along
    # For each flight, the step nearest in time in which the pawn crosses the wall.
    lateness = np.abs((flights.t[1:] + flights.t[:-1]) / 2 - about_t)
    crosses = (depths[:, :-1] <= 0) & (depths[:, 1:] > 0)
    step = np.where(crosses, lateness, 9 + lateness).argmin(1)
    each = np.arange(len(step))
    before, after = depths[each, step], depths[each, step + 1]
    part = np.clip(before / (before - after - 1e-9), 0, 1)
    side = np.abs(sides[each, step] * (1 - part) + sides[each, step + 1] * part)
    lift = flights.lift_mm((flights.t[step] * (1 - part) + flights.t[step + 1] * part)[:, None])[:, 0]

    wide_mm = np.maximum(side - (half_mm - RADIUS_MM), 0)
    under = flights.odds - np.square(wide_mm / _leeway_mm(path, crossing)) / 2
    under -= np.square(np.maximum(lift - UNDER_MM, 0) / 6) / 2
    over = flights.odds - np.square(np.maximum(school.table.wall_height_mm - 4 - lift, 0) / 6) / 2
    near = [s for s in path[max(left - 1, 0) : came + 2] if math.dist(s.place_mm, door.middle_mm) < 2 * half_mm]
    seen_on_top = np.clip(sum(s.on_top for s in near), -6, 9)
    return float(np.logaddexp.reduce(under) - np.logaddexp.reduce(over) - seen_on_top)


def _leeway_mm(path: list[Sighting], crossing: Crossing) -> float:
    """How far the true way may lie from the line between sightings: not far, unless it bounced in between."""
    left, came = crossing.steps
    around = path[max(left - 1, 0) : came + 2]
    elapsed = np.diff(times(around))
    velocities = np.diff(places_mm(around), axis=0) / elapsed[:, None]
    swerve = np.linalg.norm(np.diff(velocities, axis=0), axis=1).max(initial=0)
    return float(4 + 0.25 * swerve * np.diff(times(path[left : came + 1])).max())
