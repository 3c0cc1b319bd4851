"""Tells a flick from a carry: a flicked pawn starts abruptly and leaves the hand behind."""

import math
from dataclasses import replace

import numpy as np

from vision.icecool.school import RADIUS_MM
from vision.icecool.sighting import PERFECT, Sighting
from vision.icecool.trail import places_mm, times

FREE_MM = 2.2 * RADIUS_MM  # from a pawn's middle to a hand that is not holding it
SLOWEST_MM_S = 120.0


def departure(path: list[Sighting]) -> list[Sighting]:
    """The path from the moment when the pawn left its place, which lies between two frames."""
    home = path[0]
    away = next((k for k, s in enumerate(path) if math.dist(s.place_mm, home.place_mm) > 0.4 * RADIUS_MM), None)
    if away is None:
        return path
    t, first = path[away - 1].t, path[away]
    if away + 1 < len(path):
        second = path[away + 1]
        speed = math.dist(first.place_mm, second.place_mm) / (second.t - first.t)
        t = max(t - 0.01, first.t - math.dist(home.place_mm, first.place_mm) / max(speed, 1))
    return [replace(home, t=t), *path[away:]]


def launch_speed_mm_s(path: list[Sighting]) -> float | None:
    """How fast a pawn was launched, if a path from `departure` shows that it was."""
    if len(path) < 4:
        return None
    at, places = times(path), places_mm(path)
    steps = np.linalg.norm(np.diff(places, axis=0), axis=1)
    speeds = steps / np.diff(at)
    if at[1] - at[0] > 0.3 or at[-1] - at[0] < 0.1:
        return None
    early = at[1:] < at[1] + 0.6
    free = np.array([s.hand_mm > FREE_MM and s.odds > PERFECT / 3 for s in path[1:]]) & early
    if free.sum() < 3 or steps[free & (speeds > SLOWEST_MM_S / 2)].sum() < 2 * RADIUS_MM:
        return None
    launch = float(speeds[: max(2, int((at[1:] < at[0] + 0.07).sum()))].max())
    held = at[1:][free][0] - at[0]
    gathers = np.percentile(speeds[early], 80) > 1.5 * launch
    if launch < SLOWEST_MM_S or gathers or held > 0.35:
        return None
    return launch
