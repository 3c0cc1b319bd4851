"""Fits a plan, camera included, to points of its red lines and walls that were seen in a picture."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from calibration.camera import Floats
from calibration.plan import INSET_MM, NEXT, Plan
from calibration.pose import lens_doubts, pose_numbers, posed
from calibration.solve import solve
from calibration.table import WALL_HEIGHT_MM, WALL_THICKNESS_MM
from calibration.walls import shared_walls

LINE, RIM, FOOT = range(3)  # the red line, the middle of a wall's top, and where its inner face meets the floor


def outlines(plan: Plan) -> Floats:
    """(3, boxes, 4, 2): the corners of each kind of line."""
    reaches = plan.lines_mm, plan.walls_mm - WALL_THICKNESS_MM / 2, plan.walls_mm - WALL_THICKNESS_MM
    return np.array([plan.corners(reach) for reach in reaches])


@dataclass(frozen=True)
class Sightings:
    """Points of the plan's lines, each seen at a pixel and pinned down in one direction only."""

    kind: NDArray[np.intp]  # LINE, RIM or FOOT
    box: NDArray[np.intp]
    side: NDArray[np.intp]
    along: Floats  # from 0 to 1
    px: Floats  # (n, 2)
    across: Floats  # (n, 2): that direction, divided by the error to expect in pixels

    def __add__(self, other: Self) -> Self:
        return type(self)(*(np.concatenate([getattr(self, f.name), getattr(other, f.name)]) for f in fields(self)))

    def misses(self, plan: Plan) -> Floats:
        """How far the plan is from each, in standard deviations."""
        corners = outlines(plan)
        start, end = corners[self.kind, self.box, self.side], corners[:, :, NEXT][self.kind, self.box, self.side]
        px = plan.camera.to_px(start + (end - start) * self.along[:, None], (self.kind == RIM) * plan.wall_height_mm)
        return np.asarray(((px - self.px) * self.across).sum(1))


def fit(plan: Plan, seen: Sightings, rounds: int = 2, play_mm: float = 0.5) -> Plan:
    """Measures everything afresh. The plan keeps its place and its scale, of which a picture says nothing.

    A red line is taken to be the same distance from its wall all over the school, give or take `play_mm`.
    """
    count, anchors = len(plan.angles), plan.corners(plan.lines_mm)
    spread = anchors - anchors.mean((0, 1))
    spread /= np.linalg.norm(spread)
    walls = shared_walls(plan)
    facing = np.array([(wall.boxes, wall.sides) for wall in walls], int).reshape(-1, 2, 2)
    gaps_before = np.array([wall.gaps_mm.mean() for wall in walls])

    def unpack(numbers: Floats) -> Plan:
        boxes = numbers[9:].reshape(count, 9)
        camera = posed(numbers, plan.camera.size)
        return Plan(camera, plan.centres_mm, boxes[:, 0], boxes[:, 1:5], boxes[:, 5:], numbers[8])

    def residuals(numbers: Floats) -> Floats:
        trial = unpack(numbers)
        insets, moved = trial.walls_mm - trial.lines_mm, trial.corners(trial.lines_mm) - anchors
        gaps = gaps_before - (trial.walls_mm - plan.walls_mm)[facing[:, 0], facing[:, 1]].sum(1)
        return np.concatenate(
            [
                seen.misses(trial),
                lens_doubts(numbers),
                (insets - insets.mean()).ravel() / play_mm,
                (gaps - 1) / 4,  # these two place a side that is out of sight
                (trial.lines_mm - plan.lines_mm).ravel() / 15,
                np.minimum(gaps, 0) / 0.5,
                trial.angles / 0.02,
                moved.mean((0, 1)),
                [(moved * spread).sum(), (insets.mean() - INSET_MM) / 5, (numbers[8] - WALL_HEIGHT_MM) / 3],
            ]
        )

    boxes = np.column_stack([plan.angles, plan.lines_mm, plan.walls_mm])
    return unpack(solve(residuals, np.array([*pose_numbers(plan.camera), plan.wall_height_mm, *boxes.flat]), rounds))


def follow(plan: Plan, seen: Sightings, looseness_mm: float) -> Plan:
    """Moves the camera and slides the boxes, changing neither the lens nor a box's size."""
    pose = pose_numbers(plan.camera)

    def unpack(numbers: Floats) -> Plan:
        slides = numbers[6:].reshape(-1, 3)
        return replace(
            plan,
            camera=posed(np.append(numbers[:6], pose[6:]), plan.camera.size),
            centres_mm=plan.centres_mm + slides[:, :2],
            angles=plan.angles + slides[:, 2] / plan.walls_mm.max(1),
        )

    def residuals(numbers: Floats) -> Floats:
        return np.append(seen.misses(unpack(numbers)), numbers[6:] / looseness_mm)

    return unpack(solve(residuals, np.append(pose[:6], np.zeros(3 * len(plan.angles)))))
