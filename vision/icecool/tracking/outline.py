"""Fits a pawn's outline to as much of it as shows between walls, lintels, fish and fingers."""

from dataclasses import dataclass

import numpy as np

from calibration.camera import Floats
from vision.icecool.picture.scene import Scene
from vision.icecool.school import LEVELS_MM, PITCH_MM, RADIUS_MM

RADII_MM = np.array([RADIUS_MM, 7.0, 5.5], np.float32)  # of the base, the body and the head
EDGE_MM = 3.5  # the width of a sharp edge on the plan
STEPS = np.arange(-2, 3)
GRID = np.stack(np.meshgrid(STEPS, STEPS), -1).reshape(-1, 2)
PAWN_MM2 = np.pi * RADIUS_MM**2


@dataclass(frozen=True, slots=True)
class Outline:
    place_mm: Floats
    shown: float  # the paint inside it, in pawns
    missing: float  # the paint that should show inside it and does not, in pawns
    fingered: float  # the share of it that a hand covers


def fit_outline(scene: Scene, paint: int, near_mm: Floats, *, on_floor: bool) -> Outline:
    """The best outline within a radius of a place. A pawn on the floor cannot be inside a wall."""
    school, plan = scene.school, scene.school.plan
    levels = np.array([school.appears(near_mm, height) for height in LEVELS_MM])
    box = plan.box(levels[:2].mean(0), 2 * RADIUS_MM + 2)
    paints = scene.sharp_paint(box)
    own = paints[paint]
    covered = np.maximum(np.minimum(2 * (paints.max(0) - own), 1), scene.backdrop.fish[box])
    open_to_view = np.maximum((1 - school.hidden[:, *box]) * (1 - covered), own)[:, None]
    xs, ys = (np.arange(box[1 - axis].start, box[1 - axis].stop) * PITCH_MM + plan.origin_mm[axis] for axis in (0, 1))

    shift = np.zeros(2)
    for step_mm in (3.6, 1.2):
        shifts = shift + GRID * step_mm
        middles = levels[:, None] + shifts
        across, down = (
            np.square(line - middles[..., axis, None], dtype=np.float32) for axis, line in enumerate((xs, ys))
        )
        inside = (
            RADII_MM[:, None, None, None] + EDGE_MM / 2 - np.sqrt(across[..., None, :] + down[..., None])
        ) / EDGE_MM
        expected = (np.clip(inside, 0, 1) * open_to_view).max(0)
        misfit = np.square(expected - own).sum((1, 2)) + 0.004 * np.square(shifts).sum(1)
        if on_floor:
            misfit += 0.3 * np.square(np.maximum(RADIUS_MM - 1 - school.wall_gaps_mm(near_mm + shifts), 0))
        best = int(misfit.argmin())
        shift = shifts[best]
    row, column = divmod(best, len(STEPS))
    misfit = misfit.reshape(len(STEPS), -1)
    shift = shift + step_mm * np.array([_dip(misfit[row], column), _dip(misfit[:, column], row)])
    shown = float(np.minimum(expected[best], own).sum()) * PITCH_MM**2 / PAWN_MM2
    missing = float(expected[best].sum()) * PITCH_MM**2 / PAWN_MM2 - shown
    fingered = float((paints[-1] * (1 - own))[inside[0, best] > 0.7].mean()) if (inside[0, best] > 0.7).any() else 0
    return Outline(near_mm + shift, shown, missing, fingered)


def _dip(values: Floats, least: int) -> float:
    """How far between its neighbours the true minimum lies."""
    if not 0 < least < len(values) - 1:
        return 0.0
    before, at, after = values[least - 1 : least + 2].tolist()
    return float((before - after) / (2 * (before - 2 * at + after) + 1e-9))
