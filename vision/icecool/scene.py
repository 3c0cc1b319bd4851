"""One frame against the empty board: where the hands are, and where each pawn's paint is.

The whole plan is looked at softly, at half size, where even the faintest streak rises above the noise. Only round
a pawn is it looked at sharply.
"""

from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.camera import Floats, Picture
from vision.icecool.backdrop import NEAR, Backdrop, difference, doubled, halved, halved_box, softened
from vision.icecool.paint import SKIN, unmix
from vision.icecool.school import PITCH_MM, RADIUS_MM, Box, Map, Mask

THICK = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9))  # at half size, wider than any pawn
AROUND_THICK = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (11, 11))
BROAD = np.ones((11, 11), np.uint8)  # at half size: a shadow or a flicker, and no pawn
SKIN_HUES = np.array(
    [[-0.93, 1, -0.07], [0.36, -1, 0.64], [0, 0, 0]]
)  # both are positive between the red pawn and the yellow
FAR_MM = 60.0
HAND_MM2 = 2400  # more than four pawns in a heap


class Scene:
    def __init__(self, t: float, picture: Picture, backdrop: Backdrop, before: Picture) -> None:
        self.t, self.picture, self.backdrop, self.school = t, picture, backdrop, backdrop.school
        self._half = halved(picture)
        self.soft, self.soft_before = softened(self._half), before

    @cached_property
    def _solid(self) -> Mask:
        """At half size: what has changed in a way that no shadow explains."""
        empty = self.backdrop.half
        shaded = _shaded(empty, _light(self._half, empty))
        unexplained = difference(self._half, shaded)
        return np.asarray(cv2.threshold(unexplained, 22 + 3 * self.backdrop.noise, 255, cv2.THRESH_BINARY)[1])

    @cached_property
    def _skin_hued(self) -> Mask:
        hues = cv2.transform(self._half, SKIN_HUES * 200 / self.backdrop.white)
        return np.asarray(cv2.inRange(hues, (2, 2, 0), (255, 255, 255)) & self._solid, np.uint8)

    @cached_property
    def hands(self) -> Mask:
        """At half size: hands and arms, with whatever they touch. Dark skin on wood shows only as fingers."""
        outlines = cv2.findContours(self._solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        large = [outline for outline in outlines if _is_hand(outline, self._solid.shape)]
        hands = cv2.dilate(cv2.erode(self._skin_hued, NEAR), NEAR, iterations=3) & self._skin_hued
        cv2.drawContours(hands, large, -1, 255, cv2.FILLED)
        return np.asarray(hands & self._solid, np.uint8)

    @cached_property
    def arms(self) -> Mask:
        """At half size: what is too thick to be a pawn, whatever its colour."""
        if not cv2.hasNonZero(self.hands):
            return self.hands
        sleeves = _thick(self.hands & ~self.skin)
        return np.asarray(sleeves | _thick(self.hands) & cv2.dilate(self.skin, NEAR), np.uint8)

    @cached_property
    def _by_hands(self) -> Mask:
        return np.asarray(cv2.dilate(self.hands, NEAR, iterations=2))

    @cached_property
    def skin(self) -> Mask:
        return self._skin_hued & self.hands

    @cached_property
    def _fingers(self) -> Mask:
        """At half size: the hands without the pawns and shadows that they touch."""
        return np.asarray(self.skin | cv2.erode(self.arms, NEAR, iterations=2), np.uint8)

    @cached_property
    def _paints(self) -> Map:
        """The pawns' colours, and last that of the skin in sight."""
        inside = cv2.subtract(cv2.erode(self.skin, NEAR), self.arms)  # fingers, as a sleeve may have the hue of skin
        skin = cv2.mean(self._half, inside)[:3] if cv2.hasNonZero(inside) else SKIN * self.backdrop.white
        return np.vstack([self.backdrop.paints, skin], dtype=np.float32, casting="unsafe")

    def hand_gap_mm(self, place_mm: Floats) -> float:
        """From a place to the nearest hand, up to `FAR_MM`."""
        box = halved_box(self.school.plan.box(place_mm, FAR_MM))
        if not cv2.hasNonZero(self._fingers[box]):
            return FAR_MM
        rows, columns = np.nonzero(self._fingers[box])
        x, y = (self.school.plan.to_px(place_mm) - 0.5) / 2 - (box[1].start, box[0].start)
        gaps = np.hypot(columns - x, rows - y) * 2 * PITCH_MM
        gap = float(gaps.min(initial=FAR_MM))
        # A fingertip may pass for a shadow, but it still joins the pawn to the hand.
        joined = gap < FAR_MM / 2 and self.hands[halved_box(self.school.plan.box(place_mm, 0))].all()
        return min(gap, 1.5 * RADIUS_MM) if joined else gap

    def soft_paint(self, half_box: Box) -> Map:
        """The share of each paint (the last is skin) in each pixel of a box at half size."""
        seen, empty = self.soft[half_box], self.backdrop.soft[half_box]
        light = _light(seen, empty)
        light[self.arms[half_box] > 0] = 0
        broad = cv2.morphologyEx(cv2.morphologyEx(light, cv2.MORPH_CLOSE, BROAD), cv2.MORPH_OPEN, BROAD)
        empty = _shaded(empty, np.asarray(broad))
        changed = _differs(seen, empty, self.backdrop.soft_tolerance[half_box])
        return self._paint(seen, empty, changed > self.arms[half_box], self._by_hands[half_box])

    @cached_property
    def all_soft_paint(self) -> Map:
        return self.soft_paint(halved_box(self.school.plan.whole))

    def sharp_paint(self, box: Box) -> Map:
        """The same at full size; an arm is all skin."""
        seen, empty = self.picture[box], self.backdrop.empty[box]
        arms, by_hands = (doubled(mask, box) for mask in (self.arms, self._by_hands))
        paint = self._paint(seen, empty, _differs(seen, empty, self.backdrop.tolerance[box]) > arms, by_hands)
        paint[-1, arms > 0] = 1
        return paint

    def _paint(self, seen: Picture, empty: Picture, changed: NDArray[np.bool_], by_hands: Mask) -> Map:
        at, paints = np.flatnonzero(changed), self._paints
        shares = np.zeros((len(paints), changed.size), np.float32)
        if len(at):
            allowed = np.ones((len(paints), len(at)), np.float32)
            allowed[-1] = by_hands.ravel()[at] > 0
            now, bare = (
                picture.reshape(-1, 3).take(at, 0).T.astype(np.float32, order="C") for picture in (seen, empty)
            )
            allowed[:-1] = (allowed[-1] == 0) | ((SKIN_HUES[:2] * 200 / self.backdrop.white @ now).min(0) < 2)
            shares[:, at] = unmix(now, bare, paints, 2.5 + self.backdrop.noise, allowed)
        return shares.reshape(-1, *changed.shape)


def _is_hand(outline: cv2.typing.MatLike, shape: tuple[int, ...]) -> bool:
    """Anything large, or a part of one that reaches in over the edge of the plan."""
    area_mm2 = cv2.contourArea(outline) * (2 * PITCH_MM) ** 2
    if not HAND_MM2 / 8 < area_mm2 < HAND_MM2:
        return area_mm2 >= HAND_MM2
    x, y, width, height = cv2.boundingRect(outline)
    return min(x, y, shape[1] - x - width, shape[0] - y - height) == 0


def _thick(mask: Mask) -> Mask:
    core = cv2.erode(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, NEAR), THICK)
    return np.asarray(cv2.dilate(core, AROUND_THICK) if cv2.hasNonZero(core) else core, np.uint8)


def _light(seen: Picture, empty: Picture) -> Mask:
    """How brightly each pixel is lit, where 128 is as in the backdrop."""
    return np.asarray(cv2.divide(*(cv2.cvtColor(p, cv2.COLOR_BGR2GRAY) for p in (seen, empty)), scale=128), np.uint8)


def _shaded(empty: Picture, light: Mask) -> Picture:
    return np.asarray(cv2.multiply(empty, cv2.merge([np.clip(light, 48, 140)] * 3), scale=1 / 128), np.uint8)


def _differs(seen: Picture, empty: Picture, tolerance: Mask) -> Mask:
    return np.asarray(cv2.compare(difference(seen, empty), tolerance, cv2.CMP_GT))
