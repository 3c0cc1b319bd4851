"""Whether two pawns touched. They are seldom seen in contact, so it is known by what each does next."""

import math
from typing import NamedTuple

import numpy as np

from calibration.camera import Floats
from vision.icecool.calls.contact import closest, detour_mm, place_at, swerve_mm_s
from vision.icecool.calls.hidden import PALM_MM
from vision.icecool.calls.launch import CLEAR_MM, FREE_MM, departure
from vision.icecool.calls.passes import NEAR_MM
from vision.icecool.calls.run import Run
from vision.icecool.calls.striker import CLOSE_MM, FINGERTIP_MM
from vision.icecool.school import RADIUS_MM
from vision.icecool.tracking.pawn import STILL_S, Pawn
from vision.icecool.tracking.sighting import PLAIN, Path, Sighting, places_mm

KNOCK_MM = 2.5  # a standing pawn that moves so far as another goes by was hit
BUDGE_MM, PLAIN_KNOCK_MM, SHOVE_MM = KNOCK_MM / 1.5, 1.5 * KNOCK_MM, 2 * KNOCK_MM  # the first sign, and plainer ones
REACH_MM = 25.0  # how far a path may be out
LEAN_MM = 3.0  # a rocking pawn's head reaches about so far past its base
HALF_HIDDEN_MM = 0.7 * RADIUS_MM  # how far off a pawn is placed when another hides part of it
MOSTLY = 0.8  # of what showed at home: with less, something hides part of it
SWERVE_MM_S = 40.0  # a smaller change in velocity is the noise of the sightings
PLAIN_SWERVE_MM_S = 100.0
CORNER_S = 1 / 60  # a path drawn from frame to frame cuts the corner of a bounce, by its swerve over so long
WAIT_S = 0.1  # for the frames that show what came of a meeting
EARLY_S, LATE_S = 0.03, 0.02  # a frame is exposed for a while, so a blow may fall outside the two that bracket it
AT_ONCE_S = 0.2  # the time that a soft flick takes to reach the next pawn
BEFORE_S = 0.25  # what moved so long before the launch was not moved by this flick
GLIMPSE_S = 0.4  # a blow that cannot be timed better than this was not really seen


class Touch(NamedTuple):
    by: Run
    t: float
    gap_mm: float  # between the two outlines; below 0 if they seem to overlap
    sure: bool


def knock(pawn: Pawn, runs: list[Run], flick_t: float, now: float, reach_mm: float) -> Touch | None:
    """The blow that has moved a pawn from where it stood. The first of the runs is the flicked pawn's."""
    path = pawn.path if pawn.home else []
    if len(path) < 3 or (len(path) < 4 and now - path[1].t < WAIT_S) or (moved := _moved_mm(path, flick_t)) is None:
        return None
    home, start, first = path[0], runs[0].path[0], int(np.argmax(moved > BUDGE_MM))
    if moved[-1] < PLAIN_KNOCK_MM and now - path[first].t < 1.5 * WAIT_S:
        return None
    since = min(path[max(first - 2, 0)].t, pawn.seen_at if first == 1 else now) - EARLY_S
    until = path[first].t + LATE_S
    rolled_out = home.covered and path[-1].hand_mm > FREE_MM and moved[-1] > CLEAR_MM  # as from under a head
    at_the_finger = abs(until - flick_t) < AT_ONCE_S and home.mm_to(start) < (PALM_MM if rolled_out else CLOSE_MM)
    if at_the_finger:  # where the hand hides the blow
        until = max(until, start.t + EARLY_S + LATE_S)
    elif moved[-1] < FREE_MM and all(s.covered for s in path[1:]):
        return None

    rivals = [r for r in runs if r.pawn is not pawn and len(r.path) > 1 and r.path[-1].t > since - AT_ONCE_S]
    detours = [detour_mm(run.path, home.place_mm, since, until) for run in rivals]
    if not rivals or (min(detours) > reach_mm and not (at_the_finger and moved[-1] > SHOVE_MM)):
        return None
    gaps = [closest(run.path, [home], since, until) for run in rivals]
    best = int(np.argmin([max(detour, 0) + gap / 3 for detour, (gap, _) in zip(detours, gaps, strict=True)]))
    gap_mm, t = gaps[best]
    if moved[-1] > FREE_MM and not home.covered:
        t = departure(path)[0].t

    seen = until - max(since, rivals[best].path[0].t) < GLIMPSE_S and min(detours) < REACH_MM
    finger_first = at_the_finger and len(runs) == 1 and home.palm_mm < start.palm_mm - FINGERTIP_MM / 2
    either_of_two = sum(detour < NEAR_MM for detour in detours) > 1
    sure = seen and not finger_first and not either_of_two and moved[-1] > PLAIN_KNOCK_MM
    return Touch(rivals[best], t, gap_mm, bool(sure))


def meeting(one: Run, other: Run, now: float) -> Touch | None:
    """Two pawns that are both moving touched if they met and were turned by it."""
    since = max(one.path[0].t, other.path[0].t, now - 3 * WAIT_S)
    if since >= now - WAIT_S:
        return None
    gap_mm, t = closest(one.path, other.path, since, min(one.path[-1].t, other.path[-1].t))
    swerve = min(swerve_mm_s(run.path, t) for run in (one, other))
    before_mm = math.dist(*(place_at(run.path, t - WAIT_S) for run in (one, other))) - 2 * RADIUS_MM
    met = gap_mm < min(np.clip(swerve * CORNER_S, LEAN_MM, NEAR_MM), before_mm - LEAN_MM)
    if t < now - WAIT_S and met and swerve > SWERVE_MM_S:
        return Touch(one, t, gap_mm, sure=swerve > PLAIN_SWERVE_MM_S and gap_mm < 0)
    return None


def _moved_mm(path: Path, flick_t: float) -> Floats | None:
    """How widely this flick has made a pawn range by each sighting, if it has. A grazed one only rocks to and fro."""
    home, first, last = path[0], path[1], path[-1]
    unhanded = all(sighting.hand_mm > CLEAR_MM for sighting in path)
    lasting = unhanded and last.t - first.t > STILL_S and last.mm_to(home) > SHOVE_MM
    places = np.where([[_tells(sighting, home, lasting)] for sighting in path], places_mm(path), home.place_mm)
    ranged = np.linalg.norm(np.maximum.accumulate(places) - np.minimum.accumulate(places), axis=1)
    rocking = max((mm for mm, s in zip(ranged, path, strict=True) if s.t < flick_t - BEFORE_S), default=0)
    return np.asarray(ranged - rocking) if ranged[-2] - rocking >= KNOCK_MM and rocking <= FREE_MM else None


def _tells(sighting: Sighting, home: Sighting, lasting: bool) -> bool:
    """A finger or a pawn that hides part of a standing one shifts its outline, until it has gone by."""
    shift_mm = FREE_MM if sighting.hand_mm < FREE_MM else HALF_HIDDEN_MM
    in_view = sighting.sharp and (sighting.size > MOSTLY * home.size or lasting)
    return sighting.odds > PLAIN - 1 and (in_view or sighting.mm_to(home) > shift_mm)
