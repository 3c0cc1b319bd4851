"""Hands and arms in one frame, as masks at half size."""

import math
from functools import cached_property

import cv2
import numpy as np

from calibration.camera import Floats
from vision.icecool.picture.backdrop import Backdrop
from vision.icecool.picture.pixels import HALF_MM, difference, grown, halved_box, lighting, relit, shrunk
from vision.icecool.picture.sleeves import pale_sleeves, reaches_in
from vision.icecool.school import RADIUS_MM, Pixels

FAR_MM = 60.0  # a hand farther from a pawn has nothing to do with it
HAND_MM2 = 2400  # more than four pawns in a heap
THICK = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9))  # wider than any pawn
AROUND_THICK = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (11, 11))
SKIN = np.array([0.53, 0.65, 0.85])  # against white, until some is seen


class Hands:
    def __init__(self, half: Pixels, backdrop: Backdrop) -> None:
        self._half, self._white, self._plan = half, backdrop.white, backdrop.school.plan
        unexplained = difference(half, relit(backdrop.half, lighting(half, backdrop.half)))
        solid: Pixels = cv2.inRange(unexplained, (23 + 3 * backdrop.noise,), (255,))  # no shadow does this
        hued: Pixels = solid & backdrop.skin_hued(half)
        self.outlines = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]  # of pawns too
        fingers: Pixels = grown(shrunk(hued), 3) & hued  # all that shows of dark skin on wood
        large = [outline for outline in self.outlines if _is_hand(outline, solid.shape)]
        self.mask: Pixels = solid & cv2.drawContours(fingers, large, -1, 255, cv2.FILLED)  # with whatever they touch
        self.skin: Pixels = hued & self.mask
        for sleeve in pale_sleeves(half, backdrop, large, self.skin):
            self.mask |= sleeve
        self.in_sight = cv2.hasNonZero(self.mask)

    @cached_property
    def arms(self) -> Pixels:
        """What is too thick to be a pawn, whatever its colour."""
        if not self.in_sight:
            return self.mask
        sleeves = shrunk(grown(self.mask & ~grown(self.skin), 2), 2)  # one as pale as the ice shows in patches
        return _thick((sleeves | self.mask) & ~self.skin) | (_thick(self.mask) & grown(self.skin))

    @cached_property
    def around(self) -> Pixels:
        return grown(self.mask, 2)

    @cached_property
    def colour(self) -> Floats:
        """Of the fingers, as a sleeve may have the hue of skin."""
        fingers = cv2.subtract(shrunk(self.skin), self.arms) if self.in_sight else self.mask
        return np.array(cv2.mean(self._half, fingers)[:3]) if cv2.hasNonZero(fingers) else SKIN * self._white

    def gap_mm(self, place_mm: Floats) -> float:
        """From a place to the nearest hand, up to `FAR_MM`."""
        box = halved_box(self._plan.box(place_mm, FAR_MM))
        if not self.in_sight or not cv2.hasNonZero(self._themselves[box]):
            return FAR_MM
        rows, columns = np.nonzero(self._themselves[box])
        x, y = (self._plan.to_px(place_mm) - 0.5) / 2 - (box[1].start, box[0].start)
        gap = min(float(np.hypot(columns - x, rows - y).min()) * HALF_MM, FAR_MM)
        # A fingertip may pass for a shadow, but it still joins the pawn to the hand.
        joined = gap < FAR_MM / 2 and self.mask[halved_box(self._plan.box(place_mm, 0))].all()
        return min(gap, 1.5 * RADIUS_MM) if joined else gap

    def depth_mm(self, place_mm: Floats) -> float:
        """From a place to the middle of the hand that is by it: of two pawns, a finger reaches the nearer first."""
        box = halved_box(self._plan.box(place_mm, 3 * FAR_MM))
        if self.gap_mm(place_mm) == FAR_MM:
            return math.inf
        moments = cv2.moments(self._themselves[box], binaryImage=True)
        middle = np.array([moments["m10"], moments["m01"]]) / moments["m00"] + (box[1].start, box[0].start)
        return math.dist(self._plan.to_mm(middle * 2 + 0.5), place_mm)

    def cover(self, place_mm: Floats) -> bool:
        return self.gap_mm(place_mm) < 0.6 * RADIUS_MM

    @cached_property
    def _themselves(self) -> Pixels:
        """Without the pawns and shadows that they touch."""
        return self.skin | shrunk(self.arms, 2)


def _is_hand(outline: Pixels, shape: tuple[int, ...]) -> bool:
    """Anything large, or a part of one that reaches in over the edge of the plan."""
    area_mm2 = cv2.contourArea(outline) * HALF_MM**2
    if not HAND_MM2 / 8 < area_mm2 < HAND_MM2:
        return area_mm2 >= HAND_MM2
    return reaches_in(outline, shape)


def _thick(mask: Pixels) -> Pixels:
    x, y, width, height = cv2.boundingRect(mask)
    box, thick = (slice(max(y - 3, 0), y + height + 3), slice(max(x - 3, 0), x + width + 3)), np.zeros_like(mask)
    thick[box] = cv2.dilate(cv2.erode(shrunk(grown(mask[box])), THICK), AROUND_THICK)
    return thick
