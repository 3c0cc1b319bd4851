"""Where each pawn must be put before play goes on, and whether it is there yet."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import dist

from shapely import Geometry, LinearRing, Point, Polygon, shortest_line, union_all

from calibration.table import Table
from referee.icecool.phrases import Placed
from referee.icecool.reading import Reading
from referee.icecool.timeline import Shot, Spot, Timeline
from rules.icecool import Game
from rules.icecool.events import Event, Kind, Place

ELBOW_ROOM_MM = 23.0  # between the centres of two pawns that do not touch
NEAR_ENOUGH_MM = 10.0
ON_LINE_MM = 3.0


@dataclass(frozen=True, slots=True)
class Placing:
    pawn: str
    why: Placed
    to_mm: tuple[Place, ...]  # any one of them
    done: bool


def placings(timeline: Timeline, reading: Reading, game: Game | None) -> Iterator[Placing]:
    """`game` is None in practice."""
    table = timeline.table
    if table is None or (game and game.over):
        return
    for pawn in game.players if game else timeline.spots:
        others = [Point(spot.at_mm) for other, spot in timeline.spots.items() if other != pawn and spot.at_mm]
        floor = _Floor(table, pawn, timeline.spots.get(pawn, Spot(None, True)), union_all(others).buffer(ELBOW_ROOM_MM))
        if game and game.flicker is None and pawn == game.catcher:
            placing = floor.kitchen()
        elif game and pawn != game.catcher and pawn not in game.started:
            placing = floor.start() if pawn == game.turn else None
        else:
            placing = _after_play(floor, reading, game)
        if placing:
            yield placing


@dataclass(frozen=True, slots=True)
class _Floor:
    """The table as one pawn finds it."""

    table: Table
    pawn: str
    spot: Spot
    taken: Geometry  # by the other pawns

    def kitchen(self) -> Placing | None:
        area = next((Polygon(room.red_line_mm) for room in self.table.rooms if room.name == "kitchen"), None)
        return area and self._placing(Placed.KITCHEN, [area.centroid.coords[0]], area)

    def start(self) -> Placing:
        dot = Point(self.table.start_mm)
        free = self._nearest_free(dot.buffer(3 * ELBOW_ROOM_MM), self.table.start_mm)
        return self._placing(Placed.START, [free], Point(free))

    def unstick(self, stuck: Event, from_mm: Place) -> Placing | None:
        sides = stuck.sides or (() if stuck.door is None else self.table.doors[stuck.door].rooms)
        lines = [LinearRing(room.red_line_mm) for room in self.table.rooms if room.number in sides]
        places = [self._nearest_free(line, from_mm) for line in lines]
        return self._placing(Placed.STUCK, places, union_all(lines)) if lines else None

    def off_the_wall(self, from_mm: Place) -> Placing | None:
        room = min(self.table.rooms, key=lambda room: room.outline.distance(Point(from_mm)))
        if Polygon(room.red_line_mm).distance(Point(from_mm)) <= ON_LINE_MM:
            return None
        free = self._nearest_free(LinearRing(room.red_line_mm), from_mm)
        return self._placing(Placed.TOO_CLOSE, [free], Point(free).buffer(NEAR_ENOUGH_MM))

    def back(self, why: Placed, to_mm: Place) -> Placing:
        return self._placing(why, [to_mm], Point(to_mm))

    def _nearest_free(self, shape: Geometry, to_mm: Place) -> Place:
        free = shape.difference(self.taken)
        x, y = shortest_line(shape if free.is_empty else free, Point(to_mm)).coords[0]
        return x, y

    def _placing(self, why: Placed, places: list[Place], allowed: Geometry) -> Placing:
        at_mm = self.spot.at_mm
        done = self.spot.by_hand and at_mm is not None and allowed.distance(Point(at_mm)) <= NEAR_ENOUGH_MM
        return Placing(self.pawn, why, tuple(places), done)


def _after_play(floor: _Floor, reading: Reading, game: Game | None) -> Placing | None:
    pawn, spot, home_mm = floor.pawn, floor.spot, floor.spot.home_mm
    recent = ((one, one.step) for one in reading.chain() if isinstance(one.step, Shot))
    latest, shot = next(recent, (None, None))
    if latest is None or shot is None or home_mm is None or not shot.finished:
        return None
    stood_mm = shot.before[pawn].at_mm if pawn in shot.before else None
    if game and latest.before is None and stood_mm and stood_mm != spot.at_mm:
        return floor.back(Placed.MOVED, stood_mm)
    if shot.last(Kind.OUT, pawn) or (spot.at_mm is None and not spot.by_hand):
        return floor.back(Placed.OUT, stood_mm or home_mm)
    moved_in = shot if _moves(shot, pawn) else next((one for _, one in recent if _moves(one, pawn)), shot)
    stuck, rest = moved_in.last(Kind.STUCK, pawn), moved_in.last(Kind.REST, pawn)
    if stuck and rest and rest.at_mm == home_mm:
        return floor.unstick(stuck, home_mm)
    to_line = floor.off_the_wall(home_mm)
    its_turn = pawn == (game.turn if game else shot.pawn)
    if to_line and (to_line.done or (its_turn and not spot.by_hand)):
        return to_line
    if game and spot.by_hand and spot.at_mm != home_mm:
        still_there = spot.at_mm is not None and dist(spot.at_mm, home_mm) <= NEAR_ENOUGH_MM
        return to_line if to_line and its_turn and not still_there else floor.back(Placed.MOVED, home_mm)
    return None


def _moves(shot: Shot, pawn: str) -> bool:
    return shot.last(Kind.REST, pawn) is not None
