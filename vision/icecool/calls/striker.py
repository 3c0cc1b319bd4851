"""Which pawn the finger hit. A hand can hide the flicked pawn until it has sent another running."""

import math

from vision.icecool.calls.contact import detour_mm
from vision.icecool.calls.launch import FREE_MM, departure
from vision.icecool.school import RADIUS_MM
from vision.icecool.tracking.pawn import Pawn
from vision.icecool.tracking.sighting import PLAIN, Path, Sighting, speeds_mm_s

CLOSE_MM = 7 * RADIUS_MM  # two pawns that one hand can hide
HIDING_S = 0.7  # how long a hand may stay after its flick
HARDEST_MM_S = 3500.0  # of any flick
FINGERTIP_MM = 15.0  # of two pawns, one this much nearer the palm is plainly the one that the finger met


def first_mover(runner: Pawn, pawns: list[Pawn]) -> Pawn:
    """Goes back along the chain of blows from a pawn that is seen to move."""
    runs = {pawn: departure(pawn.path) for pawn in pawns if pawn is runner or (pawn.home and pawn.trail)}
    while (run := runs.pop(runner)) and (first := next((p for p in runs if struck_first(runs[p], run)), None)):
        runner = first
    return runner


def may_be_struck(run: Path, others: list[Pawn], now: float) -> bool:
    """Whether another pawn, not yet seen to stay or to go, may have sent it."""
    unseen = [(p.path or [p.home])[0] for p in others if p.home and sum(s.odds > PLAIN for s in p.path) < 3]
    if run[0].palm_mm == math.inf and any(home.palm_mm < math.inf and home.t < now for home in unseen):
        return True  # with no hand by it, a pawn was struck, by one that has left a hand and is yet to be found
    return any(_hides_behind(home, run) and _in_line(home, run) for home in unseen if home.covered or home.t < now)


def struck_first(own: Path, run: Path) -> bool:
    """A flicked pawn that stops dead against another is seen to run only through that other."""
    home, other = own[0], run[0]
    if sum(s.odds > PLAIN and s.mm_to(home) > RADIUS_MM / 2 for s in own) < 2 or not _behind(home, run):
        return False
    unhanded = other.palm_mm == math.inf and home.palm_mm < math.inf
    reach_mm = CLOSE_MM if unhanded else RADIUS_MM
    met = _hides_behind(home, run) or detour_mm(own, other.place_mm, other.t - 0.05, run[1].t) < reach_mm
    return met and other.t - 0.5 < home.t < other.t + (HIDING_S if home.covered else 0.04)


def _hides_behind(home: Sighting, run: Path) -> bool:
    """Whether a pawn at the hand stood where it could have struck the one that is seen to run."""
    return home.hand_mm < FREE_MM and home.mm_to(run[0]) < CLOSE_MM + 2 * RADIUS_MM and _behind(home, run)


def _behind(home: Sighting, run: Path) -> bool:
    """Nearer the hand or, if no hand was seen, on the side that the other runs away from."""
    if min(home.palm_mm, run[0].palm_mm) < math.inf:
        return home.palm_mm < run[0].palm_mm
    return bool((run[0].place_mm - home.place_mm) @ (run[1].place_mm - run[0].place_mm) > 0)


def _in_line(home: Sighting, run: Path) -> bool:
    """A struck pawn gets only the part of the striker's speed that points its way."""
    ahead = run[min(2, len(run) - 1)]
    line, way = run[0].place_mm - home.place_mm, ahead.place_mm - run[0].place_mm
    share = line @ way / (home.mm_to(run[0]) * ahead.mm_to(run[0]) + 1e-6)
    unclear = ahead.mm_to(run[0]) < FREE_MM or run[0].hand_mm > 1.5 * FREE_MM  # it may have come back off a wall
    return bool(unclear or share * HARDEST_MM_S > speeds_mm_s(run[:4]).max())
