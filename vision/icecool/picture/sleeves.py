"""A sleeve as pale as the ice shows only beyond the boxes. It runs from there to a hand that seems to have no arm."""

from itertools import product

import cv2
import numpy as np

from vision.icecool.picture.backdrop import Backdrop
from vision.icecool.picture.pixels import HALF_MM, difference
from vision.icecool.school import Pixels

WRIST_MM = 60.0  # so much of a hand, on the side of its arm, is wrist
COVERED = 2 / 3  # of the print under a sleeve, at least so much looks otherwise


def pale_sleeves(half: Pixels, backdrop: Backdrop, outlines: list[Pixels], skin: Pixels) -> list[Pixels]:
    """Masks at half size, given the outlines of all the large things in sight."""
    if len(outlines) < 2:
        return []
    hands = [outline for outline in outlines if _is_bare(outline, skin) and not reaches_in(outline, skin.shape)]
    shoulders = [outline for outline in outlines if not _is_bare(outline, skin)]
    if not hands or not shoulders:
        return []
    sleeves, changed = [], (difference(half, backdrop.half) > backdrop.soft_tolerance).view(np.uint8)
    for hand, shoulder in product(hands, shoulders):
        gaps_mm = np.linalg.norm(hand - shoulder[:, 0], axis=2).min(1) * HALF_MM
        corners = cv2.convexHull(np.concatenate([hand[gaps_mm < gaps_mm.min() + WRIST_MM], shoulder]))
        between = cv2.fillConvexPoly(np.zeros_like(skin), corners, 255)
        unseen = cv2.drawContours(between.copy(), outlines, -1, 0, cv2.FILLED)
        if cv2.mean(changed, unseen)[0] > COVERED:
            sleeves.append(between)
    return sleeves


def reaches_in(outline: Pixels, shape: tuple[int, ...]) -> bool:
    """Whether something touches the edge of the plan."""
    x, y, width, height = cv2.boundingRect(outline)
    return min(x, y, shape[1] - x - width, shape[0] - y - height) == 0


def _is_bare(outline: Pixels, skin: Pixels) -> bool:
    x, y, width, height = cv2.boundingRect(outline)
    return cv2.countNonZero(skin[y : y + height, x : x + width]) > cv2.contourArea(outline) / 2
