"""Finds the doors. From above a door is no gap, so it goes by the disc on its floor and by any view through it."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.camera import Floats, Picture
from calibration.colours import balanced
from calibration.plan import WALL_THICKNESS_MM, Plan
from calibration.table import BGR, Door
from calibration.view import Image, sample
from calibration.walls import DOOR_WIDTH_MM, SharedWall

DOOR_HEIGHT_MM: float = Door.model_fields["height_mm"].default
DISC_RADIUS_MM = 7.0
STEP_MM = 0.5
HALF_WIDTHS_MM = np.arange(28, 41, STEP_MM)


@dataclass(frozen=True)
class DoorSigns:
    """How much each place along a wall looks like the middle of a door, from 0 to about 1."""

    wall: SharedWall
    along_mm: Floats
    disc: Floats
    openings: Floats  # (half widths, places)

    def likeliest(self, width_mm: float, leeway_mm: float) -> tuple[float, float]:
        """The place and its evidence, for a door that is expected within the leeway of the wall's middle."""
        evidence = self.disc + 0.35 * self.openings[np.abs(HALF_WIDTHS_MM - width_mm / 2).argmin()]
        off_middle = np.abs(self.along_mm - self.wall.length_mm / 2)
        room = off_middle <= max(STEP_MM, (self.wall.length_mm - width_mm) / 2)
        best = int(np.argmax(np.where(room, evidence - 0.1 * (off_middle / leeway_mm) ** 2, -np.inf)))
        return float(self.along_mm[best]), float(evidence[best])


def door_signs(plan: Plan, picture: Picture, wall: SharedWall, white: BGR) -> DoorSigns:
    along = np.arange(0, wall.length_mm, STEP_MM)
    outwards = plan.normals[wall.boxes[0], wall.sides[0]]
    lean = float((wall.ends_mm.mean(0) - plan.camera.position_mm[:2]) @ outwards / plan.camera.position_mm[2])
    across, lean = outwards * np.copysign(1, lean), abs(lean)  # away from the camera
    line, half_depth = wall.at(along), WALL_THICKNESS_MM + max(0.0, float(wall.gaps_mm.mean())) / 2
    lintel = DOOR_HEIGHT_MM * lean - half_depth, plan.wall_height_mm * lean + half_depth
    disc = _disc(plan, picture, line, across, lintel, white)
    return DoorSigns(wall, along, disc, _openings(plan, picture, line - across * half_depth, lean))


def usual_width(signs: list[DoorSigns], leeway_mm: float) -> float:
    """The width of the doors that can be seen through; they are all cut alike."""
    votes = -0.05 * ((2 * HALF_WIDTHS_MM - DOOR_WIDTH_MM) / 6) ** 2
    for each in signs:
        middle = each.likeliest(DOOR_WIDTH_MM, leeway_mm)[0]
        votes += each.openings[:, np.abs(each.along_mm - middle) < 1.6].max(1)
    return float(2 * HALF_WIDTHS_MM[votes.argmax()])


def _disc(
    plan: Plan, picture: Picture, line: Floats, across: Floats, lintel: tuple[float, float], white: BGR
) -> Floats:
    """How well a dark ring explains the floor round each place. What a lintel or a fish hides counts for nothing."""
    rows = np.arange(-9, 9.1, STEP_MM)
    shades = balanced(sample(picture, plan.camera, line + rows[:, None, None] * across), white)
    _, saturation, level = np.moveaxis(shades, -1, 0)
    fish = (saturation > 0.62) & (level > 0.22)
    shows = ~fish & ((rows < lintel[0] - 0.5) | (rows > lintel[1] + 0.5))[:, None]
    level = np.where(fish, np.percentile(level, 70, axis=1, keepdims=True), level).astype(np.float32)
    floor = cv2.morphologyEx(level, cv2.MORPH_CLOSE, np.ones((1, round(17 / STEP_MM) + 1)))
    dark = ((1 - level / floor - 0.15) / 0.45).clip(0, 1)
    radii = np.hypot(rows[:, None], np.arange(-11, 11.1, STEP_MM))
    ring, beyond = abs(radii - DISC_RADIUS_MM + 1.5) < 1.2, abs(radii - DISC_RADIUS_MM - 2) < 1.5

    def total(values: Image, zone: NDArray[np.bool_]) -> Image:
        padded = np.pad(values * shows, ((0, 0), (zone.shape[1] // 2,) * 2)).astype(np.float32)
        return np.asarray(cv2.matchTemplate(padded, zone.astype(np.float32), cv2.TM_CCORR)[0], np.float32)

    in_sight = total(np.ones_like(dark), ring)
    return np.asarray((total(dark, ring) - 0.6 * total(dark, beyond)) / (in_sight + 0.25 * ring.sum()), float)


def _openings(plan: Plan, picture: Picture, face: Floats, lean: float) -> Floats:
    """How sharply the wall's dark face gives way to bright floor at both jambs of each possible door."""
    heights = np.linspace(6, DOOR_HEIGHT_MM - 6, 6)[:, None]
    colours = sample(picture, plan.camera, np.broadcast_to(face, (len(heights), *face.shape)), heights)
    levels = cv2.GaussianBlur(np.log(colours[..., 1:].sum(-1) + 30).mean(0)[None], (0, 0), 1.5)[0]
    steps = np.arange(len(face))
    rises = (levels.take(steps + 3, mode="clip") - levels.take(steps - 3, mode="clip")).clip(-0.8, 0.8) / 0.8
    halves = np.rint(HALF_WIDTHS_MM / STEP_MM).astype(int)[:, None]
    both = rises.take(steps - halves, mode="clip").clip(0) * (-rises).take(steps + halves, mode="clip").clip(0)
    return np.asarray(np.sqrt(both) * np.clip(lean * DOOR_HEIGHT_MM * plan.px_per_mm / 2 - 0.5, 0, 1), float)
