"""Flicks at doors, each seen by several cameras, with the truth about every crossing that the referee finds in them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from calibration.camera import Floats
from sample_videos.simulator import conditions
from sample_videos.simulator.doors.sketch import Viewpoint
from sample_videos.simulator.physics import STEP_S, Flick
from sample_videos.simulator.school import School, turned
from sample_videos.simulator.script import Script
from sample_videos.simulator.shots import aim, free_place, nearest_free
from vision.icecool.calls.approach import approach
from vision.icecool.calls.crossing import Crossing, crossings
from vision.icecool.calls.launch import departure
from vision.icecool.tracking.sighting import Path

STYLES = {"soft": 0.06, "tight": 0.03, "plain": 0.12, "curve": 0.1, "hard": 0.22, "jump": 0.22, "rebound": 0.25}
FLICKS = 120  # in one school
LONGEST_S = 0.8


@dataclass(frozen=True)
class Flicks:
    school: School
    radius_mm: float
    motions: list[Floats]


@dataclass(frozen=True)
class Lesson:
    measures: NDArray[np.float16]
    under: bool
    lifts_mm: NDArray[np.float16]  # for each slot; negative where it is empty


def flick_at_doors(rng: Generator, *, curling: bool) -> Flicks:
    """On a set that is more or less slippery and bouncy than the clips', by hands that are less exact."""
    chosen = conditions.choose(str(rng.choice(("plain", "mirrored", "homemade"))), rng)
    damping, wobble_s = np.exp(rng.uniform((-0.7, -2), (0.6, 0)))
    chosen = replace(chosen, friction=rng.uniform(0.1, 0.38), damping=damping, wobble_s=wobble_s)
    script, motions = Script(chosen, rng, ["red", "blue"]), list[NDArray[Any]]()
    school = script.school
    while len(motions) < FLICKS:
        door = school.doors[rng.integers(len(school.doors))]
        room, beyond = rng.permutation(door.rooms).tolist()
        script.stand("red", place := free_place(script, "red", room))
        if (place - door.middle_mm) @ school.through(door, room) < 0.35 * np.linalg.norm(place - door.middle_mm):
            continue
        behind = door.middle_mm + school.through(door, beyond) * rng.uniform(40, 130) + rng.normal(0, 10, 2)
        script.stand("blue", nearest_free(script, "blue", behind))
        style = str(rng.choice(list(STYLES), p=list(STYLES.values())))
        flick = aim(script, "red", door.middle_mm + rng.normal(0, 12, 2), style)
        velocity = flick.velocity_mm_s * (*[rng.uniform(0.85, 1.2)] * 2, rng.uniform(0.8, 1.35))
        velocity[2] += rng.exponential(250) * (rng.random() < 0.3)
        spin = flick.spin * rng.uniform(0.3, 1.6) + rng.normal(0, 110, 3) * (rng.random() < 0.3)
        flick = replace(flick, velocity_mm_s=velocity, spin=spin)
        if curling:
            flick = _curled(flick, float(np.linalg.norm(door.middle_mm - place)), rng)
        poses = {pawn: script.tracks[pawn].poses[-1] for pawn in ("red", "blue")[: 1 + (rng.random() < 0.15)]}
        motions.append(script.physics.start(poses, flick, LONGEST_S)["red"].astype(np.float32))
    return Flicks(school, script.radius_mm, motions)


def _curled(flick: Flick, far_mm: float, rng: Generator) -> Flick:
    """Spinning upright, and aimed off so that its arc leads to about the same place."""
    curl, ahead, rise = rng.uniform(-4200, 4200), flick.velocity_mm_s[:2], flick.velocity_mm_s[2]
    if flick.style != "jump":
        aside = np.clip(curl * far_mm / 2 / np.square(ahead).sum(), -0.5, 0.5)
        ahead, rise = turned(ahead, -aside), rise * (rng.random() < 0.3)
    spin = np.append(rng.normal(0, 12, 2), rng.uniform(-600, 600))
    return replace(flick, velocity_mm_s=np.append(ahead, rise), spin=spin, curl_mm_s2=curl)


def lessons(flicks: Flicks, rng: Generator) -> Iterator[Lesson]:
    """From one more camera. The referee asks a few frames after a crossing, and again later if it is in doubt."""
    view = Viewpoint(flicks.school, rng)
    for poses in flicks.motions:
        whole = departure(view.sketch(poses, flicks.radius_mm))
        for crossing in crossings(view.school, whole):
            if crossing.door is not None:
                now = max(crossing.t + rng.uniform(0.05, 0.42), whole[crossing.steps[1]].t)
                path = [sighting for sighting in whole if sighting.t <= now]
                near = approach(view.school, path, crossing, crossing.door, 1)
                lifts = np.full(len(near.measures), -1, np.float16)
                lifts[near.slots] = np.interp(near.t / STEP_S, range(len(poses)), poses[:, 2] - flicks.radius_mm).clip(
                    0
                )
                under = _went_under(flicks.school, poses, path, crossing, crossing.door)
                yield Lesson(near.measures.astype(np.float16), under, lifts)


def _went_under(school: School, poses: Floats, path: Path, crossing: Crossing, door_index: int) -> bool:
    door, (since, until) = school.doors[door_index], (path[step].t for step in crossing.steps)
    way = poses[max(int((since - 0.05) / STEP_S), 0) : int((until + 0.05) / STEP_S), :3]
    offsets = way[:, :2] - door.middle_mm
    steps = np.flatnonzero(np.diff(np.sign(offsets @ school.through(door, crossing.into))) > 0)
    between_jambs = np.linalg.norm(offsets[steps], axis=1) < school.door_width_mm / 2
    return bool((between_jambs & (way[steps, 2] < door.height_mm)).any())
