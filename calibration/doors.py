"""Finds the doors. From above a door is no gap, so it goes by the disc on its floor and by any view through it."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.camera import Floats, Picture
from calibration.colours import balanced
from calibration.plan import Plan
from calibration.table import BGR, DOOR_HEIGHT_MM, WALL_THICKNESS_MM
from calibration.view import Image, sample
from calibration.walls import DOOR_WIDTH_MM, SharedWall

DISC_RADIUS_MM = 7.0
STEP_MM = 0.5
HALF_WIDTHS_MM = np.arange(28, 41, STEP_MM)
ACROSS_MM = np.arange(-13, 13.1, STEP_MM)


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
        room = off_middle <= np.clip((self.wall.length_mm - width_mm) / 2, STEP_MM, 1.2 * leeway_mm)
        best = int(np.argmax(np.where(room, evidence - 0.1 * (off_middle / leeway_mm) ** 2, -np.inf)))
        return float(self.along_mm[best]), float(evidence[best])


def door_signs(plan: Plan, picture: Picture, wall: SharedWall, white: BGR) -> DoorSigns:
    along = np.arange(0, wall.length_mm, STEP_MM)
    outwards = plan.normals[wall.boxes[0], wall.sides[0]]
    lean = float((wall.ends_mm.mean(0) - plan.camera.position_mm[:2]) @ outwards / plan.camera.position_mm[2])
    across, lean = outwards * np.copysign(1, lean), abs(lean)  # away from the camera
    line, gap = wall.at(along), max(0.0, float(wall.gaps_mm.mean()))
    half_depth = WALL_THICKNESS_MM + gap / 2
    lintel = (DOOR_HEIGHT_MM * lean - half_depth <= ACROSS_MM) & (plan.wall_height_mm * lean + half_depth >= ACROSS_MM)
    dark, fish = _darkness(sample(picture, plan.camera, line + ACROSS_MM[:, None, None] * across), white)
    disc = _disc(dark, ~fish & ~(lintel | (np.abs(ACROSS_MM) < gap / 2))[:, None], gap)
    return DoorSigns(wall, along, disc, _openings(plan, picture, line - across * half_depth, lean))


def usual_width(signs: list[DoorSigns], leeway_mm: float) -> float:
    """The width of the doors that can be seen through; they are all cut alike."""
    votes = -0.05 * ((2 * HALF_WIDTHS_MM - DOOR_WIDTH_MM) / 6) ** 2
    for each in signs:
        middle = each.likeliest(DOOR_WIDTH_MM, leeway_mm)[0]
        votes += each.openings[:, np.abs(each.along_mm - middle) < 1.6].max(1)
    return float(2 * HALF_WIDTHS_MM[votes.argmax()])


def _darkness(colours: Image, white: BGR) -> tuple[Image, NDArray[np.bool_]]:
    """How much darker than the floor to its left and right each pixel of a strip is, and which are a fish's."""
    _, saturation, level = np.moveaxis(balanced(colours, white), -1, 0)
    fish = (saturation > 0.6) & (level > 0.28)
    level = np.where(fish, np.percentile(level, 70, axis=1, keepdims=True), level).astype(np.float32)
    floor = cv2.morphologyEx(level, cv2.MORPH_CLOSE, np.ones((1, round(2.4 * DISC_RADIUS_MM / STEP_MM) + 1)))
    return ((1 - level / floor - 0.25) / 0.4).clip(0, 1), fish


def _disc(dark: Image, shows: NDArray[np.bool_], gap_mm: float) -> Floats:
    """How well a dark ring explains the floor round each place. What is hidden counts neither for nor against.

    Each box has half of the disc, so the halves may be as far apart as the boxes are, and a little out of line.
    """

    def total(values: Image, zone: NDArray[np.bool_]) -> Image:
        padded = np.pad(values * shows, ((0, 0), (zone.shape[1] // 2,) * 2)).astype(np.float32)
        return np.asarray(cv2.matchTemplate(padded, zone.astype(np.float32), cv2.TM_CCORR)[0], np.float32)

    scores = []
    for parted_mm in (0, gap_mm / 2):
        halves = []
        for rows in (ACROSS_MM[:, None] - parted_mm, -ACROSS_MM[:, None] - parted_mm):
            edge = np.where(rows > 0, np.hypot(rows, np.arange(-11, 11.1, STEP_MM)) - DISC_RADIUS_MM, np.inf)
            ring, beyond = abs(edge + 1.4) < 1.2, abs(edge - 2) < 1.5
            halves.append(
                [total(dark, ring) - total(dark, beyond) * 0.7, total(np.ones_like(dark), ring) + ring.sum() / 4]
            )
        for slip in (0, -3, 3, -6, 6):
            explained, in_sight = np.roll(halves[0], slip, 1) + np.roll(halves[1], -slip, 1)
            scores.append(explained / in_sight - 0.025 * abs(slip))
    return np.asarray(np.max(scores, axis=0), float)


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
