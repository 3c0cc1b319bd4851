"""Finds where a path goes from room to room."""

import math
from dataclasses import dataclass
from itertools import pairwise, permutations

import numpy as np
import shapely
from shapely import LineString

from calibration.camera import Floats
from vision.icecool.school import RADIUS_MM, School
from vision.icecool.tracking.sighting import Path, places_mm


@dataclass(frozen=True)
class Crossing:
    """A way from clear in one room to clear in the next."""

    door: int | None  # None where the rooms share none
    into: int
    t: float  # when it came clear
    at_mm: Floats
    clear_mm: float  # how far it got beyond the doorway
    steps: tuple[int, int]  # the last sighting before it and the first after

    def repeats(self, other: "Crossing") -> bool:
        """Whether it is one found before, in a path that has since been revised."""
        return (self.door, self.into) == (other.door, other.into) and abs(self.t - other.t) < 0.25


def crossings(school: School, path: Path, after_t: float = -math.inf, slack_mm: float = 0.0) -> list[Crossing]:
    """Those that start after a moment. `slack_mm` of a pawn may still be in the doorway."""
    indexes = school.rooms_at(places_mm(path))
    if len({index for index, s in zip(indexes.tolist(), path, strict=True) if index >= 0 and s.t > after_t}) < 2:
        return []
    # The middle of what shows of a pawn that a lintel cuts lies farther out than its own.
    bias = np.array([0 if s.sharp else 8 * max(1.3 - s.size, 0) for s in path])
    clear = school.doorway_gaps_mm(places_mm(path)).min(1, initial=math.inf) - RADIUS_MM - bias
    stays = np.flatnonzero((clear > -slack_mm) & (indexes >= 0))
    rooms = [school.table.rooms[index].number for index in indexes]
    found = []
    for k, (left, came) in enumerate(pairwise(stays.tolist())):
        if rooms[left] != rooms[came] and path[left].t > after_t:
            stay = next((step for step in stays[k + 1 :] if rooms[step] != rooms[came]), len(path))
            beyond = max(clear[step] for step in stays[k + 1 :] if step < stay)
            found += _route(school, path, (left, came), (rooms[left], rooms[came]), float(beyond))
    return found


def _route(
    school: School, path: Path, steps: tuple[int, int], rooms: tuple[int, int], clear_mm: float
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
        gates = [shapely.shortest_line(school.gates[k], chord).coords[0] for k in route]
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
