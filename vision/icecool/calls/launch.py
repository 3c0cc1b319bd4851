"""Tells a flick from a carry: a flicked pawn starts abruptly and leaves the hand behind."""

from dataclasses import replace

import numpy as np

from vision.icecool.picture.hands import FAR_MM
from vision.icecool.school import RADIUS_MM
from vision.icecool.tracking.pawn import LEAP_MM
from vision.icecool.tracking.search import BOLD
from vision.icecool.tracking.sighting import CERTAIN, PERFECT, PLAIN, Path, speeds_mm_s, steps_mm, times

FREE_MM = 1.8 * RADIUS_MM  # from a pawn's middle to a hand that is not holding it
CLEAR_MM = 2 * FREE_MM  # and to one whose unseen fingertips cannot be touching it
FINGER_MM = 2.5 * FREE_MM  # and to one that could have flicked it: a curled finger's reach
OFF_MM = 0.4 * RADIUS_MM  # a pawn so far from its place has left it
OFF_IN_FINGERS_MM = 1.4 * RADIUS_MM  # what shows of one between fingers is hard to place
NUDGE_MM = 0.6 * RADIUS_MM  # the shortest roll that can be told from a pawn's rocking
SLOWEST_MM_S = 120.0  # a slower pawn stops within its own width
PAUSED_MM_S = SLOWEST_MM_S / 3  # a hand that holds a pawn still is not quite still
GATHERS = 1.4  # a flicked pawn is fastest at first; one that gets so many times faster is being carried
SHOT_MM_S = 500.0  # no pawn that has been rolling slowly goes so fast without a blow
FASTEST_HAND_MM_S = 1000.0  # of one that carries a pawn
EARLIEST_S = 0.099  # three frames at 30 a second, however their times are rounded
PROMPT_S = 0.085  # two frames at 25 a second: even a soft flick shows by then
BURST_S = 0.1  # its speed in so long is the launch's
SOFT_S = 0.25  # how long a soft flick is watched, to see the hand left behind
FIRST_SEEN_S = 0.3  # a pawn that is unseen for longer was not seen to be launched
UNDER_HAND_S = 0.35  # a flicked pawn is out from under the hand by then
UNBROKEN_S = 0.15  # specks of noise that are farther apart are no run
LATEST_S = 0.8  # a launch that is not plain by then was none


def departure(path: Path) -> Path:
    """The path from the moment when the pawn left its place, which lies between two frames."""
    home = path[0]
    gone = (s.mm_to(home) > (OFF_MM if s.hand_mm >= FREE_MM or s.mostly_shown else OFF_IN_FINGERS_MM) for s in path)
    away = next((k for k, is_gone in enumerate(gone) if is_gone), None)
    if away is None:
        return path
    last, first = path[away - 1 : away + 1]
    t = last.t
    if away + 1 < len(path):
        speed = first.mm_to(path[away + 1]) / (path[away + 1].t - first.t)
        t = max(t - 0.01, first.t - max(first.mm_to(home) / max(speed, 1), 1e-3))
    return [replace(home, t=t, hand_mm=last.hand_mm), *path[away:]]


def launched_at(path: Path) -> float:
    """When it left its place. One that seems to dawdle by the fingers and then shoots off left only then."""
    run = departure(path)
    shots = np.flatnonzero(speeds_mm_s(run) > SHOT_MM_S)
    dawdle = run[: shots[0] + 1] if len(shots) else run[:1]
    stayed = all(sighting.mm_to(run[0]) < CLEAR_MM for sighting in dawdle) and dawdle[-1].hand_mm < CLEAR_MM
    return dawdle[-1].t if stayed and dawdle[-1].t - run[0].t > SOFT_S else run[0].t


def last_pause(path: Path) -> int:
    """The last sighting at which a pawn that has been carried was put down, with the hand still by it."""
    paused = (speeds_mm_s(path) < PAUSED_MM_S) & [s.hand_mm < CLEAR_MM and s.whole for s in path[1:]]
    return int(np.flatnonzero(paused[1:] & paused[:-1]).max(initial=-2)) + 2


def launch_speed_mm_s(path: Path, *, vacated: bool, indoors: bool = True) -> float | None:
    """How fast a pawn was launched, if a path from `departure` shows that it was.

    Unless its place is seen to be `vacated`, doubtful sightings may be shadows of the hand that hides it.
    Unless it is still `indoors`, a slow pawn may be in fingers that do not show against the table.
    """
    home, *later = path
    if len(later) < 3 or later[0].t - home.t > FIRST_SEEN_S or not EARLIEST_S < later[-1].t - home.t < LATEST_S:
        return None
    far_mm = max(s.mm_to(home) for s in later)
    if later[-1].mm_to(home) < RADIUS_MM / 3 or far_mm < RADIUS_MM:  # it was only hidden
        return None
    if _halts(path) and not (home.covered and any(sighting.unmistakable for sighting in later)):
        return None  # the pawn was found again, after something else was taken for it
    at, steps, speeds = times(later) - home.t, steps_mm(path), speeds_mm_s(path)
    if home.covered:  # it may have been carried to where it first shows
        steps[0] = speeds[0] = 0
    hands, odds, peaks = np.array([(s.hand_mm, s.odds, s.peak) for s in later]).T

    # A carried pawn stays at the fingertips for as long as it moves.
    let_go = np.append(True, hands[:-1] > 0) | (steps > 3 * RADIUS_MM)
    clear = odds > (PERFECT / 2 if vacated else PERFECT - 0.7)
    unbroken = np.diff(at, prepend=at[0]) < UNBROKEN_S
    free = clear & let_go & unbroken & (hands > FREE_MM) & (speeds > PAUSED_MM_S)
    if not free.any() or at[free][0] > UNDER_HAND_S:
        return None
    bold = (odds > PLAIN + 0.5) & (peaks > BOLD / 1.5)
    if not (free & ((odds > CERTAIN) | (hands == FAR_MM))).any():  # sleeves and shadows stay by the arm
        return None
    if (bold & free).sum() + vacated * (free & (speeds > FASTEST_HAND_MM_S)).sum() / 2 < 2:
        return None

    by_hand = min(home.hand_mm, later[0].hand_mm) < FINGER_MM
    shown_s = at - (at[0] if home.covered else 0)
    launch = float(speeds[: max(2, int((shown_s < BURST_S).sum()))].max())
    abrupt = launch > SLOWEST_MM_S and np.percentile(speeds, 80) < GATHERS * launch
    runs = abrupt and free.sum() >= 3 and steps[free].sum() > FREE_MM and (by_hand or far_mm > 3 * FREE_MM)
    rolls = abrupt and by_hand and at[0] < PROMPT_S and at[-1] > SOFT_S and steps[free].sum() > NUDGE_MM
    rolls = rolls and indoors and hands[free].max() > min(home.hand_mm, FREE_MM) + NUDGE_MM
    # A pawn sent steeply upwards seems to start slowly.
    soars = by_hand and (free & bold & (hands > CLEAR_MM) & (speeds > SLOWEST_MM_S)).sum() >= 4
    return round(max(launch, SLOWEST_MM_S)) if runs or rolls or soars else None


def _halts(path: Path) -> bool:
    """Whether it leaps and then all but stops dead, as no pawn does."""
    steps, speeds = steps_mm(path), speeds_mm_s(path)
    return bool((steps[:-1] > LEAP_MM).any() and speeds[steps.argmax() + 1 :].max(initial=0) < speeds.max() / 10)
