"""Fits a pawn's outline to as much of it as shows between walls, lintels, fish and fingers."""

from dataclasses import dataclass

import numpy as np

from calibration.camera import Floats
from vision.icecool.picture.scene import Scene
from vision.icecool.school import LEVELS_MM, PITCH_MM, RADII_MM, RADIUS_MM, Pixels

EDGE_MM = 3.5  # the width of a sharp edge on the plan
REACHES_MM = (RADII_MM + EDGE_MM / 2).astype(np.float32)[:, None, None, None]
FINE_MM, COARSE_MM = 1.2, 3.6
CLOSE_BY, AROUND = (np.mgrid[-n : n + 1, -n : n + 1].T.reshape(-1, 2) for n in (1, 2))  # steps in x and y
PAWN_MM2 = np.pi * RADIUS_MM**2
PIXEL = PITCH_MM**2 / PAWN_MM2  # in pawns


@dataclass(frozen=True, slots=True)
class Outline:
    place_mm: Floats
    shown: float  # the paint inside it, in pawns
    missing: float  # the paint that should show inside it and does not, in pawns
    fingered: float  # the share of it that a hand covers


def fit_outline(scene: Scene, paint: int, near_mm: Floats, *, on_floor: bool) -> Outline:
    """The best outline within a radius of a place. A pawn on the floor cannot be inside a wall."""
    school, plan = scene.school, scene.school.plan
    levels = school.appears(near_mm, LEVELS_MM[:, None])
    box = plan.box((levels[0] + levels[1]) / 2, 2 * RADIUS_MM + 2)
    paints = scene.sharp_paint(box)
    own = paints[paint]
    covered = np.maximum(np.minimum(2 * (paints.max(0) - own), 1), scene.backdrop.fish[box])
    open_to_view = np.maximum((1 - school.hidden[:, *box]) * (1 - covered), own)[:, None]
    xs = np.arange(box[1].start, box[1].stop) * PITCH_MM + (plan.origin_mm[0] - levels[:, None, :1])
    ys = np.arange(box[0].start, box[0].stop) * PITCH_MM + (plan.origin_mm[1] - levels[:, None, 1:])
    on_floor = on_floor and bool(school.wall_gaps_mm(near_mm) < 2 * RADIUS_MM)

    def tried(shifts: Floats) -> tuple[Pixels, Pixels, Pixels]:
        """For each shift (n, 2): the misfit, the paint that would show, and the base."""
        across, down = np.square(xs - shifts[:, :1], dtype="f"), np.square(ys - shifts[:, 1:], dtype="f")
        inside = ((REACHES_MM - np.sqrt(across[..., None, :] + down[..., None])) / EDGE_MM).clip(0, 1)
        expected = (inside * open_to_view).max(0)
        misfit = np.square(expected - own).sum((1, 2)) + 0.004 * np.square(shifts).sum(1)
        if on_floor:
            misfit += 0.3 * np.square(np.maximum(RADIUS_MM - 1 - school.wall_gaps_mm(near_mm + shifts), 0))
        return misfit, expected, inside[0]

    shifts = CLOSE_BY * FINE_MM
    misfit, expected, bases = tried(shifts)
    if misfit.argmin() != len(shifts) // 2:  # mostly it is where it was
        shifts = AROUND * FINE_MM + COARSE_MM * AROUND[tried(AROUND * COARSE_MM)[0].argmin()]
        misfit, expected, bases = tried(shifts)
    best, side = int(misfit.argmin()), round(len(shifts) ** 0.5)
    (row, column), square = divmod(best, side), misfit.reshape(side, side)
    shift = shifts[best] + FINE_MM * np.array([_dip(square[row], column), _dip(square[:, column], row)])
    shown, base = float(np.minimum(expected[best], own).sum()) * PIXEL, bases[best] > 0.7
    fingered = float((paints[-1] * (1 - own) * base).sum() / max(base.sum(), 1))
    return Outline(near_mm + shift, shown, float(expected[best].sum()) * PIXEL - shown, fingered)


def _dip(values: Pixels, least: int) -> float:
    """How far between its neighbours the true minimum lies."""
    if not 0 < least < len(values) - 1:
        return 0.0
    before, at, after = values[least - 1 : least + 2].tolist()
    return float((before - after) / (2 * (before - 2 * at + after) + 1e-9))
