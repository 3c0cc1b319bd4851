"""A pawn that stands in a doorway is cut in two by the lintel. A fish of its colour hides the lintel instead."""

import cv2
import numpy as np

from calibration.camera import Floats
from vision.icecool.picture.scene import Scene
from vision.icecool.school import PITCH_MM

REACH_MM = 40.0  # a streak whose middle is farther from a doorway does not touch it
SUREST = 9.0  # the log odds of a whole lintel's width of paint, or of none
SPECKS_MM2 = 32.0  # a tenth of a pawn: so little counts for half
BRIDGE = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9))


def odds_on_top(scene: Scene, paint: int, place_mm: Floats) -> float:
    """Log odds that something is above the wall: its paint on the lintel, against the gap that the lintel cuts."""
    school = scene.school
    if school.doorway_gap_mm(place_mm) >= REACH_MM:
        return 0.0
    box = school.plan.box(place_mm, REACH_MM)
    share = scene.sharp_paint(box)[paint]
    smooth = cv2.GaussianBlur(share, (0, 0), 2)
    if smooth.max() < 0.05:
        return 0.0
    share = share / np.percentile(share[smooth > smooth.max() / 2], 75).clip(0.05)
    walls, solid = (
        np.clip((cover[box] - 0.6) / 0.4, 0, 1) * (1 - scene.backdrop.fish[box])
        for cover in (school.hidden[-1], school.lintels)
    )
    painted = np.clip(2 * share - 1, 0, 1)
    on, gap = (painted * walls).sum(), ((cv2.morphologyEx(share, cv2.MORPH_CLOSE, BRIDGE) - share) * walls).sum()
    if on > gap:  # only paint on the cardboard itself says that the pawn is above it
        on = max((painted * solid).sum(), gap)
    odds = SUREST * (on - gap) / (on + gap + SPECKS_MM2 / PITCH_MM**2)  # paint and gaps both at once are noise
    # Noise puts specks into a faint streak, and still more often gaps.
    return float(odds * min(smooth.max() * (2 if odds > 0 else 1), 1))
