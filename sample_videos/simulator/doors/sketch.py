"""What a tracker would see of a motion, worked out from geometry alone: a hundred times as fast as filming it.

Its faults are drawn widely, from a clean camera to one worse than any in the clips, so that nothing learnt from it
leans on one renderer.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from calibration.camera import Camera, Floats
from calibration.table import Table
from sample_videos.simulator.physics import BALL_RADII, STEP_S, balls_mm
from sample_videos.simulator.school import WOOD, School, pair, turned
from vision.icecool import school as seen
from vision.icecool.picture.hands import FAR_MM
from vision.icecool.tracking.pawn import SLOW_MM_S
from vision.icecool.tracking.sighting import Path, Sighting

MOMENTS = np.linspace(-0.4, 0.4, 5)  # of an exposure
REACH_MM = 400  # of the map of what hides a pawn, from the middle of the school
# Points spread evenly over the pawn's three balls: the ball of each, its place in radii, and the area it stands for.
COUNTS = np.array([19, 7, 7])
BALL = np.repeat(range(3), COUNTS)
_TURN = np.concatenate([np.arange(count) for count in COUNTS])
POINTS = np.sqrt((_TURN + 0.5) / COUNTS[BALL]) * np.exp(2.4j * _TURN)
SHARES = (BALL_RADII**2 / COUNTS)[BALL]

Spots = NDArray[np.complexfloating]  # places on the plan, as x + iy


@dataclass(frozen=True)
class Exposures:
    """What a flawless tracker would find in each frame."""

    t: Floats
    frame_s: float
    bases: Spots
    heads: Spots
    middles: Spots  # of the paint that shows
    streaks: Spots  # how far the base went while the shutter was open
    heights_mm: Floats
    area: Floats  # of the paint that shows, in pawns
    share: Floats  # of the whole pawn, that shows
    covered: NDArray[np.bool_]


class Viewpoint:
    """One camera over a school, and its slightly wrong calibration."""

    def __init__(self, school: School, rng: Generator) -> None:
        self._rng, self._height_mm = rng, rng.uniform(580, 1350)
        lean = turned((np.tan(np.radians(rng.uniform(0, 26))) * self._height_mm, 0), rng.uniform(0, 7))
        self._nadir = complex(*lean)
        believed = *pair(lean + rng.normal(0, 8, 2)), self._height_mm * rng.normal(1, 0.03)
        jambs = (np.add(d.jambs_mm, np.subtract(*d.jambs_mm) * rng.normal(0, 0.035, (2, 1))) for d in school.doors)
        doors = zip(school.doors, jambs, strict=True)
        table = Table(
            camera=Camera(size=(1280, 720), focal_px=1000, rotation=(0, 0, 0), position_mm=believed),
            rooms=school.rooms,
            doors=tuple(door.model_copy(update={"jambs_mm": tuple(map(pair, ends))}) for door, ends in doors),
            start_mm=school.start_mm,
            wall_height_mm=school.wall_height_mm + rng.normal(0, 1.5),
            colours={},
        )
        self.school = seen.School(table, seen.Plan(table))
        fish = [(door, along) for door in school.doors for along in (-27, -9, 9, 27) if door.fish]
        clips = [block for door, along in fish if rng.random() < 0.6 for block in school.clip(door, along, WOOD)]
        slices = [
            (height, block)
            for block in (*school.walls, *school.wooden_clips, *clips)
            for height in np.append(np.arange(max(block.heights_mm[0], 6), block.heights_mm[1], 4), block.heights_mm[1])
        ]
        self._tops = np.zeros((2 * REACH_MM, 2 * REACH_MM), np.uint8)  # whatever is lower than this is hidden
        for height, block in sorted(slices, key=lambda piece: piece[0]):
            spots = self._appears(block.corners_mm[:4, :2] @ (1, 1j), height) + REACH_MM * (1 + 1j)
            corners = (np.column_stack([spots.real, spots.imag]) * 16).astype(np.int32)
            cv2.fillConvexPoly(self._tops, corners, round(height), shift=4)

    def _spread(self, height_mm: Floats) -> Floats:
        return np.asarray((self._height_mm - seen.RADIUS_MM) / (self._height_mm - height_mm))

    def _appears(self, spots: Spots, height_mm: Floats) -> Spots:
        return np.asarray(self._nadir + (spots - self._nadir) * self._spread(height_mm))

    def sketch(self, poses: Floats, radius_mm: float) -> Path:
        """The sightings of a pawn that starts from rest, by a camera with settings of its own."""
        rng = self._rng
        frame_s = 1 / rng.choice((15, 20, 25, 30, 50, 60), p=(0.02, 0.03, 0.2, 0.55, 0.05, 0.15))
        exposure_s = min(np.exp(rng.uniform(-5.5, -3.2)), frame_s)
        noise = np.exp(rng.uniform(-0.9, 0.3) + rng.exponential(0.3))
        return _tracked(self._expose(poses, radius_mm, frame_s, exposure_s), noise, rng)

    def _expose(self, poses: Floats, radius_mm: float, frame_s: float, exposure_s: float) -> Exposures:
        rng, balls = self._rng, balls_mm(poses, radius_mm)
        t = np.arange(rng.uniform(0.002, frame_s), (len(poses) - 1) * STEP_S, frame_s)
        t = np.append(0, t + rng.normal(0, 0.0008, len(t)).clip(-0.001, 0.001))

        def at(moments: Floats) -> Floats:
            return np.asarray(balls[np.rint(moments / STEP_S).astype(int).clip(0, len(poses) - 1)])

        # A rolling shutter takes one side of the board later than the other.
        lateness = turned((rng.uniform(0, min(frame_s, 0.03)) / 680, 0), rng.uniform(0, 7))
        moments = t[:, None] + MOMENTS * exposure_s
        moments[0] = -1
        then = at(moments + at(moments + at(moments)[..., 0, :2] @ lateness)[..., 0, :2] @ lateness)
        centres = self._appears(then[..., :2] @ (1, 1j), then[..., 2])
        radii = self._spread(then[..., 2]) * BALL_RADII * radius_mm
        points = centres[..., BALL] + radii[..., BALL] * POINTS * np.exp(1j * rng.uniform(0, 7, (*moments.shape, 1)))
        inside = np.abs(points[..., None] - centres[..., None, :]) < radii[..., None, :]
        areas = SHARES * self._spread(then[..., 2])[..., BALL] ** 2 / inside.sum(-1).clip(1) / len(MOMENTS)
        rows, columns = (
            (axis + REACH_MM + 0.5).astype(int).clip(0, 2 * REACH_MM - 1) for axis in (points.imag, points.real)
        )
        tops = self._tops[rows, columns]
        shows = tops < then[..., BALL, 2] + 3
        # Bricks and fish of its own colour swallow some of a pawn that flies over them.
        contrast = np.where(tops > 0, 1 - rng.random() * (rng.random() < 0.35), 1)

        bases, heads = centres[:, 2, 0], centres[:, 2, 2]
        streaks = (centres[:, -1, 0] - centres[:, 0, 0]) / np.ptp(MOMENTS)
        hand = bases[0] + rng.normal(0, 14, 2) @ (1, 1j)
        in_hand = (np.abs(points - hand) < rng.exponential(16)) & (t < rng.uniform(0.1, 0.4))[:, None, None]
        # Of a streak that is cut in two, only one piece may be found.
        cut = (~shows).mean((1, 2)) > 0.1
        gap = np.average(points, (1, 2), ~shows + 1e-9)
        ways = streaks * rng.choice((-1, 0, 1), len(t), p=(0.1, 0.8, 0.1)) * cut * (np.abs(streaks) > 8)
        lost = ((points - gap[:, None, None]) * ways.conj()[:, None, None]).real < 0
        shown = areas * contrast * (shows & ~in_hand & ~lost) + 1e-9
        area, middles, covered = shown.sum((1, 2)), np.average(points, (1, 2), shown), in_hand.mean((1, 2)) > 0.2
        heights_mm, share = then[:, 2, 0, 2], area / areas.sum((1, 2))
        return Exposures(t, frame_s, bases, heads, middles, streaks, heights_mm, area, share, covered)


def _tracked(true: Exposures, noise: float, rng: Generator) -> Path:
    """With a real tracker's faults. `noise` is about 1 for an ordinary camera."""
    t, count, blur, share = true.t, len(true.t), np.abs(true.streaks), true.share

    def wander(spread: float | Floats) -> Floats:
        """Factors that differ from frame to frame, and less so between neighbours."""
        return np.asarray(np.exp(np.convolve(rng.standard_normal(count + 2), (0.4, 0.82, 0.4), "valid") * spread))

    peak = 0.92 * (1 + (blur / 28) ** 2.2) ** -0.45 * share**0.5 * wander(0.05 * noise)
    peak = (peak * np.exp(-rng.exponential(0.1))).clip(0.05, 0.98)
    sharp = (blur + rng.normal(0, 4, count) < 21) & (peak > 0.5) & (rng.random(count) > 0.04 * noise)
    slow = np.append(True, np.abs(np.diff(true.bases)) < SLOW_MM_S * true.frame_s)
    outlined = np.append(True, slow[:-1] & slow[1:]) & (rng.random(count) < 0.9)

    shadow = 1 + rng.uniform(0, 0.12) * (np.exp(-true.heights_mm / 40) - 0.8)
    # Faint paint is measured too small by most cameras and too large by some.
    gain = np.exp(0.06 * rng.standard_t(4) + rng.normal(-0.08, 0.15) * (1 - peak))
    size = true.area * gain * shadow * wander((0.04 + 0.07 * (1 - peak)) * noise) * (1 + 0.4 * peak) / 1.26
    size = np.where(outlined, np.minimum(true.area, share * 1.1) * rng.normal(0.95, 0.07), size)
    sharp, peak = sharp | outlined, np.where(outlined, 1, peak)

    outlines = true.bases + rng.uniform(0, 0.25) * (true.heads - true.bases)
    places = np.where(sharp, outlines + (true.middles - outlines) * (1 - share) * ~outlined, true.middles)
    jitter = rng.standard_t(4, (count, 2)) * noise * np.column_stack([0.35 + 0.03 * blur, 0.3 + 0.015 * blur])
    jitter[:, 0] += rng.normal(0, 0.09, count) * blur * (rng.random() < 0.15 * noise)
    places += jitter @ (1, 1j) * np.exp(1j * np.angle(true.streaks)) * (2.5 - 1.5 * share)
    astray = rng.random(count) < 0.012 * noise * ~outlined
    places += astray * (rng.normal(0, 10, (count, 2)) @ (1, 1j))
    size *= np.exp(astray * rng.normal(-0.2, 0.4, count))

    found = (size > 0.14) & (rng.random(count) > noise * (0.01 + 0.1 * np.exp(-size * peak * 4)))
    found &= np.maximum(np.abs(places.real), np.abs(places.imag)) < 350
    if rng.random() < 0.06:  # an arm or a head is in the way
        found &= np.abs(t - rng.uniform(0, 0.5)) > rng.uniform(0.02, 0.1)
    found[0], places[0] = True, true.bases[0]
    xy, hands_mm = np.column_stack([places.real, places.imag]), FAR_MM * ~true.covered
    return [
        Sighting(t[k], xy[k], size=size[k], sharp=sharp[k], peak=peak[k], hand_mm=hands_mm[k])
        for k in np.flatnonzero(found)
    ]
