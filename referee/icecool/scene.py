"""What the places of the pawns before a flick say about the game: is this the opening of a round?"""

from dataclasses import dataclass
from itertools import pairwise
from math import dist

from shapely import contains_xy

from calibration.table import Table
from referee.icecool.timeline import SAME_PLACE_MM, Shot, Spot
from rules.icecool.events import Kind, Place

ON_DOT_MM = 35.0  # with room for the nearest free point; the classroom's red line is 60 away
OFF_DOT_MM = 13.5  # the radius of a pawn and that of the dot
FAR_MM = 90.0  # further than any pawn is moved to a red line


@dataclass(frozen=True, slots=True)
class Scene:
    seen: bool = False  # the camera saw where the flick began; if not, the rest says nothing
    on_dot: bool = False
    fresh: bool = False  # a hand brought the pawn to the dot
    from_kitchen: bool = False  # a hand put the pawn in the kitchen
    on_board: frozenset[str] = frozenset()  # the other pawns
    waiting: frozenset[str] = frozenset()  # put in the kitchen by hand, as a Catcher is
    rolled: frozenset[str] = frozenset()  # lying where play left them
    rearranged: bool = False  # a hand has taken some pawn far from where play left it
    put_back: bool = False  # the pawn of the flick before was carried back to where that flick began
    habit: bool = False  # the same pawn again, or the one that followed that pawn the last time

    @property
    def opening(self) -> bool:
        return self.fresh and len(self.on_board) == 1 and self.waiting == self.on_board


def _in_kitchen(table: Table, at_mm: Place) -> bool:
    return any(room.name == "kitchen" and contains_xy(room.outline, *at_mm) for room in table.rooms)


def scene_of(shot: Shot, earlier: list[Shot]) -> Scene:
    """`earlier` is the few flicks before it."""
    table, origin = shot.table, shot.origin_mm
    if table is None or origin is None:
        return Scene()
    own = shot.before[shot.pawn]
    others = {pawn: spot for pawn, spot in shot.before.items() if pawn != shot.pawn and spot.at_mm}
    kitchen = frozenset(pawn for pawn, spot in others.items() if spot.at_mm and _in_kitchen(table, spot.at_mm))
    rolled = frozenset(pawn for pawn, spot in others.items() if not spot.by_hand)
    on_dot = dist(origin, table.start_mm) < ON_DOT_MM
    brought = own.by_hand and (own.home_mm is None or dist(own.home_mm, origin) > SAME_PLACE_MM)
    return Scene(
        seen=True,
        on_dot=on_dot,
        fresh=on_dot and brought,
        from_kitchen=own.by_hand and _in_kitchen(table, origin),
        on_board=frozenset(others),
        waiting=kitchen - rolled,
        rolled=rolled,
        rearranged=any(map(_taken_away, shot.before.values())),
        put_back=bool(earlier) and _put_back(earlier[-1], shot),
        habit=_habit([*(one.pawn for one in earlier), shot.pawn]),
    )


def _taken_away(spot: Spot) -> bool:
    return spot.by_hand and spot.home_mm is not None and (spot.at_mm is None or dist(spot.at_mm, spot.home_mm) > FAR_MM)


def _put_back(last: Shot, shot: Shot) -> bool:
    spot = shot.before.get(last.pawn)
    if not (spot and spot.at_mm and last.origin_mm) or last.last(Kind.OUT, last.pawn):
        return False
    return (last.travel_mm or 0) > FAR_MM and dist(spot.at_mm, last.origin_mm) < 2 * SAME_PLACE_MM


def _habit(pawns: list[str]) -> bool:
    followers = [second for first, second in pairwise(pawns[:-1]) if first == pawns[-2]]
    return followers[-1:] == pawns[-1:]
