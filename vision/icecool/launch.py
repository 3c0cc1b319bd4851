"""Tells a flick from a carry: a flicked pawn starts abruptly and leaves the hand behind."""

import math
from dataclasses import replace

import numpy as np

from vision.icecool.school import RADIUS_MM
from vision.icecool.sighting import BOLD, PERFECT, Sighting
from vision.icecool.trail import places_mm, speeds_mm_s, times

FREE_MM = 1.8 * RADIUS_MM  # from a pawn's middle to a hand that is not holding it
SLOWEST_MM_S = 120.0


def departure(path: list[Sighting]) -> list[Sighting]:
    """The path from the moment when the pawn left its place, which lies between two frames."""
    home = path[0]
    # What shows of a pawn between fingers is hard to place.
    gone = (
        math.dist(s.place_mm, home.place_mm) > (0.4 if s.hand_mm or s.size > 0.7 else 1.4) * RADIUS_MM for s in path
    )
    away = next((k for k, is_gone in enumerate(gone) if is_gone), None)
    if away is None:
        return path
    last, first = path[away - 1 : away + 1]
    t = last.t
    if away + 1 < len(path):
        second = path[away + 1]
        speed = math.dist(first.place_mm, second.place_mm) / (second.t - first.t)
        t = max(t - 0.01, first.t - max(math.dist(home.place_mm, first.place_mm) / max(speed, 1), 1e-3))
    return [replace(home, t=t, hand_mm=last.hand_mm), *path[away:]]


def last_pause(path: list[Sighting]) -> int:
    """The last sighting at which a pawn that has been carried was put down, with the hand still by it."""
    paused = (speeds_mm_s(path) < SLOWEST_MM_S / 3) & np.array([s.hand_mm < 2 * FREE_MM for s in path[1:]])
    return int(np.flatnonzero(paused[1:] & paused[:-1]).max(initial=-2)) + 2


def launch_speed_mm_s(path: list[Sighting], *, vacated: bool) -> float | None:
    """How fast a pawn was launched, if a path from `departure` shows that it was.

    Unless its place is seen to be `vacated`, faint sightings may be shadows of the hand that hides it.
    """
    if len(path) < 4:
        return None
    at, places = times(path) - path[0].t, places_mm(path)
    steps = np.linalg.norm(np.diff(places, axis=0), axis=1)
    speeds = steps / np.diff(at)
    if at[1] > 0.3 or not 0.099 < at[-1] < 1:
        return None
    if path[0].hand_mm == 0:  # it may have been carried to where it first shows
        steps[0] = speeds[0] = 0
    launch = float(speeds[: max(2, int((at[1:] < 0.1).sum()))].max())
    if launch < SLOWEST_MM_S or np.percentile(speeds, 80) > 1.4 * launch:
        return None
    hands = np.array([s.hand_mm for s in path[1:]])
    clear = np.array([s.odds > (PERFECT / 2 if vacated else PERFECT - 0.7) for s in path[1:]])
    bold = clear & np.array([s.peak > BOLD / 1.5 for s in path[1:]])
    # A carried pawn stays at the fingertips for as long as it moves.
    let_go = np.append(True, hands[:-1] > 0) | (steps > 3 * RADIUS_MM)
    free = clear & (hands > FREE_MM) & (speeds > SLOWEST_MM_S / 3) & let_go
    if not free.any() or at[1:][free][0] > 0.35:
        return None
    plain = (bold & free).sum() >= 2 or (vacated and (bold & free).sum() + (free & (speeds > 1000)).sum() / 2 >= 2)
    by_hand = path[0].hand_mm < 2 * FREE_MM
    far_mm = np.linalg.norm(places - places[0], axis=1).max()
    runs = free.sum() >= 3 and steps[free].sum() > FREE_MM and (by_hand or far_mm > 3 * FREE_MM)
    rolls = at[-1] > 0.25 and steps[free].sum() > 0.6 * RADIUS_MM and by_hand and bold[0]
    return round(launch) if plain and (runs or rolls) else None
