"""How a bot takes one turn: it moves the pawn out of a tight spot, picks a style and aims."""

from collections.abc import Callable

import numpy as np
from shapely import LinearRing, Point, Polygon

from calibration.camera import Floats
from sample_videos.simulator.calls import Outcome
from sample_videos.simulator.physics import GRAVITY_MM_S2, Flick
from sample_videos.simulator.school import turned
from sample_videos.simulator.script import Script

Wish = Callable[[Outcome], bool]
ORDINARY = "soft", "plain", "plain", "curve", "hard"
# Each hard call, and what a flick must do to be one.
HARD: dict[str, Wish] = {
    "tight": lambda o: o.has("stuck") or o.has("pass", tight=True) or bool({"pass", "stuck"} & set(o.near)),
    "graze": lambda o: o.has("collision", tight=True) or "collision" in o.near,
    "jump": lambda o: "over a door" in o.near,
    "rebound": lambda o: o.has("jump") or o.has("out"),
    "knock": lambda o: o.has("collision") and (o.has("pass") or o.has("stuck")),
}


def free_place(script: Script, pawn: str, room: int) -> Floats:
    box = script.school.boxes[room]
    while True:
        place = box.to_plan(script.rng.uniform(-1, 1, 2) * np.subtract(box.half_mm, script.school.inset_mm + 4))
        if script.is_free(place, pawn):
            return place


def nearest_free(script: Script, pawn: str, place_mm: Floats) -> Floats:
    tries = (place_mm + turned((away, 0), away) for away in np.arange(0, 200, 2.0))
    return next(place for place in tries if script.is_free(place, pawn))


def make_room(script: Script, pawn: str) -> None:
    """A pawn in a doorway or close to a wall goes to the red line."""
    place = Point(script.place_of(pawn))
    room = script.school.boxes[script.school.room_at(script.place_of(pawn))]
    if not Polygon(room.corners_mm(script.radius_mm + script.rng.uniform(6, 14))).contains(place):
        line = LinearRing(room.corners_mm(script.school.inset_mm))
        along = line.project(place)
        spots = (np.array(line.interpolate((along + step) % line.length).coords[0]) for step in range(0, 400, 5))
        script.carry(pawn, next(spot for spot in spots if script.is_free(spot, pawn)))


def aim(script: Script, pawn: str, target_mm: Floats, style: str) -> Flick:
    rng, offset = script.rng, target_mm - script.place_of(pawn)
    far_mm, heading = float(np.linalg.norm(offset)), float(np.arctan2(offset[1], offset[0]))

    def sliding(distance_mm: float) -> float:
        return float(np.sqrt(2 * script.conditions.friction * GRAVITY_MM_S2 * max(distance_mm, 25)))

    speed, rise = sliding(far_mm + rng.uniform(80, 450)), 0.0
    roll, pitch, twirl = rng.normal(0, (6, 12, 25))
    heading += rng.normal(0, 0.04)
    if style == "soft":
        speed = sliding(far_mm + rng.uniform(0, 90))
    elif style == "tight":
        speed = sliding(far_mm + rng.uniform(-12, 24))
    elif style == "hard":
        speed = rng.uniform(2000, 3400)
    elif style == "curve":
        side = rng.choice((-1, 1))
        roll, twirl, heading = side * rng.uniform(20, 55), side * rng.uniform(80, 220), heading + side * 0.08
    elif style == "graze":
        heading += rng.choice((-1, 1)) * np.arcsin(min((2 * script.radius_mm + rng.uniform(-5, 4)) / far_mm, 1))
    elif style == "knock":
        speed *= 1.3
    elif style == "jump":
        rise = float(np.sqrt(2 * GRAVITY_MM_S2 * rng.uniform(62, 115)))
        speed, pitch = min(far_mm * GRAVITY_MM_S2 / rise * rng.uniform(0.8, 1.15), 2200), rng.uniform(5, 45)
    elif style == "rebound":
        speed, rise, pitch = rng.uniform(1700, 3200), rng.uniform(350, 900), rng.uniform(30, 120)
        heading += rng.normal(0, 0.3)
    velocity, spin = np.append(turned((speed, 0), heading), rise), np.append(turned((roll, pitch), heading), twirl)
    return Flick(pawn, style, velocity, spin)


def shoot(script: Script, pawn: str, target_mm: Floats, style: str, wish: Wish, tries: int) -> Outcome:
    """Plays the first of a few rehearsed flicks that fulfils the wish, or else the next that can be called."""
    for attempt in range(200):
        astray = script.rng.normal(0, 60, 2) * (attempt > tries + 6)  # nothing that way can be called
        flick = aim(script, pawn, target_mm + astray, style if attempt <= tries + 6 else "plain")
        outcome = script.rehearse(flick)
        if (
            outcome
            and np.linalg.norm(np.ptp(outcome.motion[pawn][:, :2], axis=0)) > 22
            and (attempt >= tries or wish(outcome))
        ):
            script.play(flick, outcome)
            return outcome
    raise RuntimeError("No flick from here can be called; try another seed.")


def fetch_strays(script: Script, outcome: Outcome) -> None:
    """A pawn that went out goes back to where it stood."""
    for call in outcome.calls:
        if call["kind"] == "out":
            script.carry(call["pawn"], nearest_free(script, call["pawn"], outcome.motion[call["pawn"]][0, :2]))
