"""Flicks whose launch a hand or a head hid, known by what the pawns did afterwards."""

from dataclasses import replace
from itertools import permutations
from typing import Literal

import numpy as np

from vision.icecool.calls.launch import CLEAR_MM, FREE_MM, SLOWEST_MM_S, departure
from vision.icecool.calls.striker import FINGERTIP_MM, struck_first
from vision.icecool.picture.hands import FAR_MM
from vision.icecool.school import RADIUS_MM, School
from vision.icecool.tracking.pawn import ROLL_MM, STIR_MM, Pawn
from vision.icecool.tracking.sighting import CERTAIN, PLAIN, Path, Sighting, places_mm, speeds_mm_s, times

MOVED_MM = 4.0  # less is no move
PALM_MM = 120.0  # how much of a pawn's way a hand can hide
ROLLING_S = 0.7  # the longest that a pawn takes over so short a way
ALONE_S = 0.2  # a pawn that runs for so long with no hand near is not being carried
FRAME_S = 0.04  # the longest between frames, at 25 a second
USUAL_MM_S = 2000.0  # of a flick that goes far


def unseen_launch(path: Path, now: float) -> Path | None:
    """The path from a guessed launch, if the pawn turned up running by itself, or was out of sight in a moment."""
    home, *later = path
    shown = [s for s in later if s.odds > CERTAIN and s.mm_to(home) > ROLL_MM]
    late = [s for s in shown if s.t > path[-1].t - ALONE_S - FRAME_S]
    if len(late) < 2 or any(s.hand_mm < (FAR_MM if s in late else CLEAR_MM) for s in shown):
        return None
    speed = np.median(speeds_mm_s(late))
    runs = len(late) > 4 and np.ptp(times(late)) > ALONE_S and speed > SLOWEST_MM_S
    flew_off = speed > USUAL_MM_S / 2 and now - path[-1].t > ALONE_S and late[0].t - home.t < ALONE_S
    if not (runs or flew_off):
        return None
    return [replace(home, t=max(home.t, shown[0].t - shown[0].mm_to(home) / USUAL_MM_S)), *shown]


def left_by_flick(school: School, pawn: Pawn, pawns: list[Pawn]) -> Literal["surely", "perhaps", "no"]:
    """Whether a pawn that now stands still, a little way from where it did, was flicked there."""
    path = pawn.path
    if not _short_and_quick(path):
        return "no"
    # A hand moves one pawn at a time: two that left at once, from side by side, met in a flick.
    left = [p for p in pawns if p.home and p.last and p.last.odds > PLAIN and p.last.mm_to(p.home) > MOVED_MM]
    runs = [departure(p.path) for p in left if len(p.path) > 2 and pawn in left]
    for one, other in permutations(runs, 2):
        if len(other) > 1 and struck_first(one, other):
            return "surely" if other[0].palm_mm - one[0].palm_mm > FINGERTIP_MM else "perhaps"
    hidden = [run[0].t for run in runs if run[0].covered and run[0].mm_to(run[-1]) > CLEAR_MM]
    if len(hidden) > 1 and np.ptp(hidden) < ALONE_S:  # a head hid all of it
        return "perhaps"
    home, end, rocked_mm = pawn.home or path[0], path[-1], _rocked_mm(path)
    if _rolled_into_door(school, home, end):
        seen_to_roll = any(s.whole and s.hand_mm > FREE_MM and s.mm_to(end) > RADIUS_MM / 2 for s in path[1:])
        return "surely" if rocked_mm > STIR_MM or seen_to_roll else "perhaps"
    # The rules have a pawn moved a little by hand only from a doorway or from close by a wall.
    at_large = min(float(school.wall_gaps_mm(home.place_mm)), school.doorway_gap_mm(home.place_mm)) > 3 * RADIUS_MM
    return "perhaps" if at_large and FREE_MM < home.mm_to(end) < ROLL_MM and rocked_mm > STIR_MM else "no"


def _short_and_quick(path: Path) -> bool:
    """A hand hides no long flick. And what shows at a door well after the pawn has gone is a fish being hung."""
    start, *later = departure(path)
    arrived_t = min(s.t for s in later if s.mm_to(path[-1]) < FREE_MM)
    return arrived_t - start.t < ROLLING_S and all(s.mm_to(start) < PALM_MM for s in later)


def _rolled_into_door(school: School, home: Sighting, end: Sighting) -> bool:
    """Nobody puts a pawn down in a doorway."""
    in_door, was_in_door = (school.doorway_gap_mm(sighting.place_mm) < RADIUS_MM for sighting in (end, home))
    return in_door and not was_in_door and home.mm_to(end) > RADIUS_MM


def _rocked_mm(path: Path) -> float:
    """A pawn that has rolled rocks to and fro, more than one that is put down."""
    there = [s for s in path[1:] if s.size and not s.covered and s.mm_to(path[-1]) < RADIUS_MM]
    return float(np.ptp(places_mm(there), axis=0).max()) if len(there) > 3 else 0.0
