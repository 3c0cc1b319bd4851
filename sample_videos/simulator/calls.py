"""The true calls of one flick, from the exact motion. Nothing here is shared with the referee that it judges."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import shapely

from calibration.camera import Floats
from calibration.table import Door
from sample_videos.simulator.physics import BALL_RADII, STEP_S, balls_mm
from sample_videos.simulator.school import School

TOO_CLOSE_MM = 1.5  # nearer than this to another verdict, people would not agree either
TIGHT_MM = 6.0

Call = dict[str, Any]  # as in a truth file, with `t` from the flick


@dataclass(frozen=True)
class Outcome:
    motion: dict[str, Floats]
    calls: list[Call]
    near: list[str]  # the kinds of call that nearly happened
    rest_s: float

    def has(self, kind: str, **fields: Any) -> bool:
        return any(call["kind"] == kind and fields.items() <= call.items() for call in self.calls)


def _key(call: Call) -> tuple[Any, ...]:
    return call["kind"], call.get("pawn") or tuple(call["pawns"]), call.get("door")


def _passes(balls: Floats, radii: Floats, door: Door, normal: Floats) -> list[int]:
    """The steps at which the outline came clear of a door that it had gone under."""
    offsets = balls[..., :2] - door.middle_mm
    across = offsets @ normal
    reach = radii + door.depth_mm / 2
    side = (across > reach).all(1).astype(int) - (across < -reach).all(1)
    clear, steps = np.flatnonzero(side), []
    for k in np.flatnonzero(np.diff(side[clear])):
        crossing = clear[k] + np.argmin(np.abs(across[clear[k] : clear[k + 1], 0]))
        between_jambs = np.linalg.norm(offsets[crossing, 0]) < np.linalg.norm(np.subtract(*door.jambs_mm)) / 2
        if between_jambs and balls[crossing, 0, 2] < door.height_mm:
            steps.append(int(clear[k + 1]))
    return steps


def _gaps_mm(offsets: Floats, radii: Floats) -> Floats:
    return np.asarray((np.linalg.norm(offsets, axis=-1) - radii[:, None] - radii).min((1, 2)))


def _touch(one: Floats, two: Floats, radii: Floats) -> tuple[int, float, float]:
    """When two pawns came nearest or first touched, the gap then, and the gap at the end.

    At a touch the gap is negative: how far they would have overlapped had they flown on.
    """
    offsets = one[:, :, None] - two[:, None]
    gaps = _gaps_mm(offsets, radii)
    step = int(np.argmin(gaps.clip(0)))
    if gaps[step] > 0 or step < 2:
        return step, gaps[step], gaps[-1]
    onward = offsets[step - 1] + np.arange(0, 60, 0.5)[:, None, None, None] * (offsets[step - 1] - offsets[step - 2])
    return step, min(_gaps_mm(onward, radii).min(), 0), gaps[-1]


def _door_calls(pawn: str, balls: Floats, radii: Floats, school: School, rest_s: float) -> list[Call]:
    calls: list[Call] = []
    for k, door in enumerate(school.doors):
        steps = _passes(balls, radii, door, school.through(door, door.rooms[0]))
        calls += [{"t": step * STEP_S, "kind": "pass", "pawn": pawn, "door": k} for step in steps]
        if balls[-1, 0, 2] < door.height_mm and (door.doorway.distance(shapely.points(balls[-1, :, :2])) < radii).any():
            calls.append({"t": rest_s, "kind": "stuck", "pawn": pawn, "door": k})
    return calls


def _flight(pawn: str, centres: Floats, school: School) -> tuple[list[Call], bool]:
    """An `out` or a `jump`, if any, and whether it flew over a door."""
    high = centres[:, 2] > school.wall_height_mm
    inside = shapely.contains_xy(school.outline, centres[:, 0], centres[:, 1])
    if high[-1] or not inside[-1]:
        return [{"t": np.flatnonzero(inside & ~(high & high[-1]))[-1] * STEP_S, "kind": "out", "pawn": pawn}], False
    steps = np.flatnonzero(high)
    places = shapely.points(centres[steps, :2])
    over = steps[shapely.dwithin(shapely.union_all([room.outline.exterior for room in school.rooms]), places, 2)]
    over_door = any(shapely.dwithin(door.doorway, places, 2).any() for door in school.doors)
    return [{"t": step * STEP_S, "kind": "jump", "pawn": pawn} for step in over[:1]], over_door


def judge(motion: dict[str, Floats], flicked: str, school: School, radius_mm: float) -> Outcome | None:
    """None if the flick came too close to another verdict."""
    balls = {pawn: balls_mm(poses, radius_mm) for pawn, poses in motion.items()}
    radii = BALL_RADII * radius_mm
    away = np.max([np.linalg.norm(b[:, 0] - b[-1, 0], axis=1) for b in balls.values()], axis=0)
    rest_s = float(np.flatnonzero(away > 1).max(initial=0) * STEP_S)
    calls: list[Call] = []
    near, moved = [], {flicked}
    for a, b in combinations(balls, 2):
        step, gap, last_gap = _touch(balls[a], balls[b], radii)
        if min(abs(gap), last_gap) < TOO_CLOSE_MM:
            return None
        if gap < 0:
            calls.append({"t": step * STEP_S, "kind": "collision", "pawns": [a, b], "tight": bool(gap > -TIGHT_MM)})
            moved |= {a, b}
        elif gap < TIGHT_MM and flicked in (a, b):
            near.append("collision")
    for pawn in sorted(moved):
        # A verdict is as wide as the outline may grow or shrink without changing it.
        slacks = 0, -TOO_CLOSE_MM, TOO_CLOSE_MM, -TIGHT_MM, TIGHT_MM
        verdicts = [_door_calls(pawn, balls[pawn], radii + slack, school, rest_s) for slack in slacks]
        true, smaller, larger, smallest, largest = ([_key(call) for call in verdict] for verdict in verdicts)
        if not smaller == true == larger:
            return None
        calls += [call | {"tight": _key(call) not in smallest or _key(call) not in largest} for call in verdicts[0]]
        near += [key[0] for key in smallest + largest if key not in true]
        flight, over_door = _flight(pawn, balls[pawn][:, 0], school)
        calls += [call | {"tight": False} for call in flight]
        near += ["over a door"] * over_door
    return Outcome(motion, sorted(calls, key=lambda call: call["t"]), near, rest_s)
