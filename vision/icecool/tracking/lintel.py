"""A pawn caught at a door either hides the lintel or is cut in two by it."""

import cv2
import numpy as np

from calibration.camera import Floats
from vision.icecool.picture.scene import Scene

REACH_MM = 40.0  # a streak whose middle is farther from a doorway does not touch it
BRIDGE = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9))


def odds_on_top(scene: Scene, paint: int, place_mm: Floats) -> float:
    """Log odds that the pawn is above the wall: its paint on the lintel, against the gap that the lintel cuts."""
    school = scene.school
    if school.doorway_gap_mm(place_mm) >= REACH_MM:
        return 0.0
    box = school.plan.box(place_mm, REACH_MM)
    share = scene.sharp_paint(box)[paint]
    smooth = cv2.GaussianBlur(share, (0, 0), 2)
    if smooth.max() < 0.05:
        return 0.0
    share = share / np.percentile(share[smooth > smooth.max() / 2], 75).clip(0.05)
    lintel = np.clip((school.hidden[-1][box] - 0.6) / 0.4, 0, 1) * (1 - scene.backdrop.fish[box])
    on = (np.clip(2 * share - 1, 0, 1) * lintel).sum()
    gap = ((cv2.morphologyEx(share, cv2.MORPH_CLOSE, BRIDGE) - share) * lintel).sum()
    odds = 9 * (on - gap) / (on + gap + 8)  # paint and gaps both at once are noise
    # Noise puts specks into a faint streak, and still more often gaps.
    return float(odds * min(smooth.max() * (2 if odds > 0 else 1), 1))
