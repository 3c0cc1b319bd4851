"""Close-ups of a pawn on its way under or over a made-up doorway, through a camera with faults of its own.

Speed, tilt and place are drawn alike for both, so only what height does to the picture can be learnt from them.
"""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from sample_videos.simulator.closeups.camera import Camera, on_plan
from sample_videos.simulator.closeups.doorway import Doorway, anywhere, colour
from sample_videos.simulator.closeups.patch import Balls, Patch
from sample_videos.simulator.physics import BALL_HEIGHTS, BALL_RADII
from vision.icecool.picture.closeup import CloseUp

FARTHEST_MM = 50.0  # from the wall


def closeups(rng: Generator, count: int) -> Iterator[tuple[CloseUp, bool]]:
    """At one doorway, each with whether the pawn goes under it."""
    doorway, camera = Doorway(rng), Camera(rng)
    for k in range(count):
        under = k % 2 == 0
        balls, paint = _passing(doorway, rng, under=under), doorway.paints[rng.integers(len(doorway.paints))]
        middle = doorway.appears(*balls[:2])[:, :2].mean() + anywhere(rng, 7)
        patch = Patch(doorway, middle, rng)
        empty = patch.light()
        if rng.random() < 0.25:
            patch.add(_bystander(balls[0].mean(), rng), doorway.paints[rng.integers(len(doorway.paints))])
        if rng.random() < 0.2:
            finger = _finger(balls[0].mean(), rng)
            patch.add(finger, colour(rng.uniform(10, 30), rng.uniform(0.2, 0.6), rng.uniform(0.3, 1)))
        patch.add(balls, paint)
        lit = paint * doorway.exposure * (doorway.ambient + sum(lamp.light.max() for lamp in doorway.lamps))
        misjudged = np.exp(rng.normal(0, 0.1) + rng.normal(0, 0.06, 3))
        believed = (255 * np.sqrt(lit + camera.veil) * misjudged).clip(0, 255)
        hidden, lintels, fish = (on_plan(plane[patch.box]) for plane in doorway.maps)
        yield CloseUp(*camera.film(patch.light(), empty), (hidden, lintels, fish.round()), believed), under


def _passing(doorway: Doorway, rng: Generator, *, under: bool) -> Balls:
    radius, side = rng.uniform(8.3, 11.8), rng.choice((-1, 1))
    heading = 1j * side * np.exp(1j * np.clip(rng.normal(0, 0.5), -1.1, 1.1))
    length = np.exp(rng.uniform(np.log(3), np.log(90)))
    along = rng.uniform(-1, 1) * FARTHEST_MM + np.linspace(-0.5, 0.5, int(min(2 + length / 3, 16))) * length
    gate = rng.uniform(-1, 1) * (doorway.width_mm / 2 - radius)
    if under:
        hop = rng.uniform(0, doorway.door_mm - 2.2 * radius) + along * rng.normal(0, 0.15)
        lift = hop * (rng.random() < 0.25)
    else:
        at_wall = doorway.wall_mm + rng.uniform(-2, 12) + rng.exponential(25)
        lift = at_wall + along * rng.normal(0, 0.3) - np.square(along / rng.uniform(8, 30))
    place = doorway.beneath(gate + heading * along, radius + lift.clip(0))
    tilt, turn = abs(rng.normal(0, rng.choice((0.25, 0.8, 1.4)))), rng.uniform(0, 7) + along * rng.normal(0, 0.015)
    tilt = min(tilt, 1.75) if under else tilt
    spots = place[:, None] + np.sin(tilt) * np.exp(1j * turn)[:, None] * BALL_HEIGHTS * radius
    heights = lift.clip(0)[:, None] + radius + np.cos(tilt) * BALL_HEIGHTS * radius
    return spots, heights.clip(4), BALL_RADII * radius * rng.uniform((1, 0.9, 0.85), (1, 1.25, 1.1))


def _bystander(near: complex, rng: Generator) -> Balls:
    place = near + rng.uniform(22, 55) * np.exp(7j * rng.random())
    return np.full((1, 3), place), 10 + 10 * BALL_HEIGHTS[None], 10 * BALL_RADII


def _finger(near: complex, rng: Generator) -> Balls:
    away, along = np.exp(7j * rng.random()), np.arange(0, 60, 6)
    spots = near + away * (rng.uniform(22, 60) + along * np.exp(1j * rng.normal(0, 0.4)))
    return spots[None], (rng.uniform(10, 90) + 0.7 * along)[None], 8 + along * rng.uniform(0, 0.5)
